import { useMemo, useRef, useState } from "preact/hooks";
import { matching } from "../match";
import type { Seat } from "../Pictures";
import { say } from "../words";
import { Button, Field, Form, Group } from "./parts";

const mostSuggested = 2;

export function Answers({ sitting }: Seat) {
  const { able } = sitting;
  const { pending = [], script = [], otherwise } = sitting.self ?? {};
  const [[search, setSearch], [question, setQuestion], [answer, setAnswer]] = [
    useState(""),
    useState(""),
    useState(""),
  ];
  const form = useRef<HTMLDivElement>(null);
  const found = useMemo(() => (search.trim() ? matching(script, search) : script), [script, search]);
  const reply = (topic: string, words?: string, look?: string) => (
    <Button
      key={topic}
      look={look}
      disabled={!able}
      idle={sitting.stopped}
      onPress={() => sitting.give("answer", { topic })}
    >
      {words}
    </Button>
  );
  const improvise = () => {
    if (!sitting.give("improvise", { question: question.trim(), answer: answer.trim() })) return;
    setQuestion("");
    setAnswer("");
  };
  const takeUp = (text: string) => {
    setQuestion(text);
    form.current?.querySelectorAll("input")[1]?.focus();
  };
  // Of those in a trainee's own words, the game takes an answer to be for the oldest.
  const open = pending.find(({ topic }) => !topic);
  return (
    <>
      <Group title={say("scenario.answer.pending")}>
        <div aria-live="polite">
          {pending.map((enquiry, i) => (
            <div key={i} class="chosen stack">
              <p>
                <b>{sitting.labelOf(enquiry.by)}</b> <bdi>{enquiry.text}</bdi>
              </p>
              {enquiry.topic &&
                reply(enquiry.topic, script.find(({ topic }) => topic === enquiry.topic)?.answer, "primary")}
              {enquiry === open && (
                <>
                  {matching(script, enquiry.text)
                    .slice(0, mostSuggested)
                    .map((entry) => reply(entry.topic, entry.answer))}
                  {reply("", otherwise)}
                  {able && (
                    <Button look="link" onPress={() => takeUp(enquiry.text)}>
                      {say("scenario.answer.improvise")}
                    </Button>
                  )}
                </>
              )}
            </div>
          ))}
        </div>
        {pending.length === 0 && <p class="quiet">{say("scenario.answer.none")}</p>}
      </Group>
      <Group title={say("scenario.answer.script")}>
        <Field label={say("scenario.answer.search")} value={search} onInput={setSearch} terse />
        <ul class="jottings">
          {found.map((entry) => (
            <li key={entry.topic} class="stack">
              <b dir="auto">{entry.ask}</b>
              {reply(entry.topic, entry.answer)}
            </li>
          ))}
        </ul>
        {found.length === 0 && <p class="quiet">{say("scenario.answer.unmatched")}</p>}
      </Group>
      {able && (
        <div ref={form}>
          <Group title={say("scenario.answer.improvise")}>
            <Form look="stack" onSubmit={improvise}>
              <p class="quiet">{say("scenario.answer.kept")}</p>
              <Field label={say("scenario.answer.question")} value={question} onInput={setQuestion} />
              <Field label={say("scenario.answer.answer")} value={answer} onInput={setAnswer} />
              <button type="submit" aria-disabled={sitting.stopped} disabled={!question.trim() || !answer.trim()}>
                {say("scenario.answer.send")}
              </button>
            </Form>
          </Group>
        </div>
      )}
    </>
  );
}
