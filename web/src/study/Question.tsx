import { useId } from "preact/hooks";
import { LinkButton } from "../ui/parts";
import { type Answer, type Question as Asked, maxText, type Range } from "../wire.gen";
import { exactFigure } from "../words/format";
import { fill, say } from "../words/say";

interface Props {
  question: Asked;
  answer: Answer;
  onAnswer(answer: Answer): void;
}

/** The `id` is that of the question's words. */
type InputProps = Props & { id: string };

export function Question({ fault, ...props }: Props & { fault?: string }) {
  const { question, answer, onAnswer } = props;
  const id = useId();
  // A radio button or a slider cannot be unset by itself.
  const stuck = answer.number !== undefined || (answer.chosen && !question.multiple);
  return (
    <fieldset class={fault ? "card question faulty" : "card question"} aria-describedby={fault && `${id}-fault`}>
      <legend id={id}>
        <bdi>{question.text}</bdi> {question.optional && <span class="tag">{say("form.optional")}</span>}
      </legend>
      {fault && (
        <p id={`${id}-fault`} class="fault">
          {fault}
        </p>
      )}
      {question.options && <Options {...props} id={id} />}
      {question.range && <Slider {...props} id={id} range={question.range} />}
      {question.kind === "text" && <Text {...props} id={id} />}
      {question.optional && stuck && <LinkButton onClick={() => onAnswer({})}>{say("form.clear")}</LinkButton>}
    </fieldset>
  );
}

function Options({ id, question: { kind, options = [], multiple }, answer: { chosen = [] }, onAnswer }: InputProps) {
  const positions = options.map((_, i) => i + 1);
  const choose = (picked: number) =>
    onAnswer({ chosen: multiple ? positions.filter((p) => chosen.includes(p) !== (p === picked)) : [picked] });
  return (
    <>
      {multiple && <p class="quiet">{say("form.several")}</p>}
      <div class={kind === "likert" ? "options likert" : "options"}>
        {positions.map((position) => (
          <label key={position}>
            <input
              type={multiple ? "checkbox" : "radio"}
              name={id}
              checked={chosen.includes(position)}
              onChange={() => choose(position)}
            />
            <bdi>{options[position - 1]}</bdi>
          </label>
        ))}
      </div>
    </>
  );
}

/** It has no thumb until it is touched, since a starting value would anchor the answer. */
function Slider({ id, range, answer: { number }, onAnswer }: InputProps & { range: Range }) {
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    onAnswer({ number: currentTarget.valueAsNumber });
  const unset = number === undefined;
  return (
    <div class="slider">
      <p class={unset ? "quiet" : "value"}>{unset ? say("form.slider") : <bdi>{exactFigure(number)}</bdi>}</p>
      <input
        type="range"
        class={unset ? "unset" : ""}
        min={range.from}
        max={range.to}
        step={range.step}
        value={number ?? (range.from + range.to) / 2}
        onInput={take}
        onClick={take} // on the hidden thumb, a click changes nothing
        aria-labelledby={id}
        aria-describedby={`${id}-ends`}
        aria-valuetext={unset ? say("form.slider_unset") : undefined}
      />
      <div id={`${id}-ends`} class="ends quiet">
        <bdi>{range.low ?? exactFigure(range.from)}</bdi> <bdi>{range.high ?? exactFigure(range.to)}</bdi>
      </div>
    </div>
  );
}

function Text({ id, question, answer: { text = "" }, onAnswer }: InputProps) {
  const common = {
    value: text,
    maxLength: maxText,
    "aria-labelledby": id,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onAnswer({ text: currentTarget.value }),
  };
  const left = maxText - text.length;
  return (
    <>
      {question.long ? <textarea rows={4} {...common} /> : <input type="text" autocomplete="off" {...common} />}
      {left < maxText / 10 && <p class="quiet">{fill("form.characters", { count: left })}</p>}
    </>
  );
}
