import { useRef, useState } from "preact/hooks";
import { count, when } from "../staff/words";
import { LinkButton, Notice } from "../ui/parts";
import type { Criterion, Debrief } from "../wire.gen";
import { clock } from "../words/format";

interface Props {
  debrief: Debrief;
  seek(time: number): void;
  mark(task: string, earned: boolean): Promise<void>;
}

export const unjudged = ({ sections }: Debrief) => sections.flatMap(({ tasks }) => tasks.filter((t) => t.unjudged));

/** The marks, as they were recorded and as staff have given them since. */
export function Checklist({ debrief, seek, mark }: Props) {
  const [problem, setProblem] = useState<string>();
  // Verdicts go one at a time, so that none is dropped and the last answer has them all.
  const [queue] = useState({ last: Promise.resolve() });
  const give = (task: Criterion, earned: boolean) => {
    setProblem(undefined);
    const failed = (error: Error) => setProblem(`The mark for “${task.text}” was not saved. ${error.message}`);
    queue.last = queue.last.then(() => mark(task.id, earned)).catch(failed);
  };
  const marking = useRef<HTMLDivElement>(null);
  const showNext = () => {
    const task = marking.current?.querySelector("[data-unjudged]");
    task?.scrollIntoView({ block: "center" });
    task?.querySelector("button")?.focus();
  };
  const left = unjudged(debrief).length;
  return (
    <>
      {problem && <Notice>{problem}</Notice>}
      {left > 0 && (
        <div class="bar">
          <span class="grows">{count(left, "task")} left for you to judge</span>
          <LinkButton onClick={showNext}>{left > 1 ? "Show the next" : "Show it"}</LinkButton>
        </div>
      )}
      <div class="marking" ref={marking}>
        {debrief.sections.length === 0 && <p class="empty">This scenario has no checklist.</p>}
        {debrief.sections.map((section) => (
          <section key={section.id}>
            <h2>
              {section.label}{" "}
              <span class="quiet">
                {section.earned} of {section.possible}
              </span>
            </h2>
            {section.tasks.map((task) => (
              <fieldset key={task.id} data-unjudged={task.unjudged}>
                <legend>
                  {task.text} <span class="quiet">({task.marks})</span>
                </legend>
                <div class="switch">
                  {[true, false].map((earned) => (
                    <button
                      key={earned}
                      type="button"
                      data-earned={earned}
                      aria-pressed={!task.unjudged && task.earned === earned}
                      onClick={() => give(task, earned)}
                    >
                      {earned ? "Done" : "Missed"}
                    </button>
                  ))}
                </div>
                <div class="quiet">
                  {task.recorded && (
                    <LinkButton onClick={() => seek(task.recorded?.time ?? 0)}>
                      {task.recorded.earned ? "Earned" : "Withheld"} at {clock(task.recorded.time)}
                      {task.recorded.hand && ", by hand"}
                    </LinkButton>
                  )}
                  {task.reviews?.map(({ earned, by, at, until }, i) => (
                    <div key={i}>
                      {earned ? "Given" : "Withheld"} by {by}, {when(at)}
                      {until !== undefined && `, in the break at ${clock(until)}`}
                    </div>
                  ))}
                </div>
              </fieldset>
            ))}
          </section>
        ))}
      </div>
    </>
  );
}
