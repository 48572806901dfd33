import { useMemo } from "preact/hooks";
import { clock } from "../../../words/format";
import type { Seat } from "../Pictures";
import type { Desk } from "../types";
import { say } from "../words";
import { Group } from "./parts";

type Task = Desk["checklist"][number]["tasks"][number];

/** The marks as they stand, which the trainer can give or withhold. */
export function Checklist({ sitting }: Seat) {
  const { checklist, marks } = sitting.view.desk as Desk;
  const { verdicts } = sitting;
  return useMemo(() => {
    const verdictOn = (id: string) => {
      const verdict = verdicts?.[id];
      return verdict && (marks?.[id]?.time ?? 0) <= verdict.until ? verdict : undefined;
    };
    const isEarned = ({ id }: Task) => Boolean((verdictOn(id) ?? marks?.[id])?.earned);
    const sum = (tasks: Task[]) => tasks.reduce((total, task) => total + task.marks, 0);
    const tally = (tasks: Task[]) =>
      say("scenario.marks.tally", { earned: sum(tasks.filter(isEarned)), possible: sum(tasks) });

    const origin = ({ id, manual }: Task) => {
      const mark = marks?.[id];
      if (verdictOn(id)) return [say("scenario.marks.break")];
      if (mark) return [clock(mark.time), mark.hand ? say("scenario.marks.hand") : mark.by && sitting.labelOf(mark.by)];
      return [manual && say("scenario.marks.manual")];
    };
    const toggle = (task: Task) => {
      const [item, earned] = [task.id, !isEarned(task)];
      // The game ignores a mark that it has already, so it must first hear that a verdict withheld it.
      if (earned && marks?.[item]?.earned) sitting.give("mark", { item, earned: false });
      sitting.give("mark", { item, earned });
    };
    return (
      <>
        <p class="total">{tally(checklist.flatMap(({ tasks }) => tasks))}</p>
        {checklist.map(({ id, label, tasks }) => (
          <Group key={id} title={label} aside={tally(tasks)}>
            {tasks.map((task) => {
              const notes = [...origin(task), task.marks > 1 && say("scenario.marks.worth", { worth: task.marks })];
              // The box is ticked only when the game says so.
              const onClick = (event: Event) => {
                event.preventDefault();
                toggle(task);
              };
              return (
                <label key={task.id} class="mark">
                  <input type="checkbox" checked={isEarned(task)} disabled={!sitting.able} onClick={onClick} />
                  <span>
                    {task.text} <small>{notes.filter(Boolean).join(" · ")}</small>
                  </span>
                </label>
              );
            })}
          </Group>
        ))}
      </>
    );
  }, [checklist, marks, verdicts]);
}
