import { useState } from "preact/hooks";
import { Heading, Notice } from "../ui/parts";
import type { Answer, Form as Questionnaire } from "../wire.gen";
import { fill, say } from "../words/say";
import { Prose } from "./Prose";
import type { Person } from "./person";
import { Question } from "./Question";

const isGiven = (answer?: Answer) =>
  Boolean(answer?.chosen?.length || answer?.number !== undefined || answer?.text?.trim());

/** A questionnaire or a quiz. The answers are the person's draft until the hub has taken them. */
export function Form({ person, form }: { person: Person; form: Questionnaire }) {
  const { step, questions, tries, wrong = [] } = form;
  const answers = new Map(Object.entries(person.draft?.step === step ? person.draft.to : {}));
  const [tried, setTried] = useState(false);
  const unanswered = questions.filter(({ name, optional }) => !optional && !isGiven(answers.get(name)));

  const submit = (event: Event) => {
    event.preventDefault();
    setTried(true);
    if (unanswered[0]) {
      const first = (event.currentTarget as HTMLFormElement).querySelectorAll("fieldset")[
        questions.indexOf(unanswered[0])
      ];
      first?.querySelector<HTMLElement>("input, textarea")?.focus({ preventScroll: true });
      first?.scrollIntoView({ block: "center" });
      return;
    }
    const to = Object.fromEntries([...answers].filter(([, answer]) => isGiven(answer)));
    person.lobby.send({ answers: { step, to } });
  };
  // Enter in a field would send the whole form, which cannot be taken back.
  const holdEnter = (event: KeyboardEvent) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  };
  return (
    <div class="sheet">
      <Heading key={tries}>{form.title ?? say(tries ? "quiz.title" : "form.title")}</Heading>
      {wrong.length > 0 && (
        <Notice key={`after ${tries}`}>
          {say("quiz.failed")} {fill("quiz.tries", { count: tries })}
        </Notice>
      )}
      {form.instructions.map((html) => (
        <Prose key={html} html={html} />
      ))}
      <form noValidate onSubmit={submit} onKeyDown={holdEnter}>
        {questions.map((question) => (
          <Question
            key={question.name}
            question={question}
            answer={answers.get(question.name) ?? {}}
            onAnswer={(answer) =>
              person.write({ step, to: { ...Object.fromEntries(answers), [question.name]: answer } })
            }
            fault={
              tried && unanswered.includes(question)
                ? say("form.unanswered")
                : wrong.includes(question.name)
                  ? say("quiz.wrong")
                  : undefined
            }
          />
        ))}
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={!person.lobby.free}>
            {say("form.submit")}
          </button>
          {tries && (
            <span class="quiet">
              {say("quiz.rule")} {fill("quiz.tries", { count: tries })}
            </span>
          )}
        </div>
        {person.lobby.state.lost && <p class="quiet wait">{say("lobby.lost")}</p>}
      </form>
    </div>
  );
}
