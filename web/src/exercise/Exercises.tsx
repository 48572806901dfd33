import { useMemo } from "preact/hooks";
import { Replays } from "../replay/Replays";
import { Table, Tag } from "../staff/parts";
import { usePoll } from "../staff/poll";
import { href } from "../staff/route";
import { when } from "../staff/words";
import { Heading } from "../ui/parts";
import type { Exercise } from "../wire.gen";
import { Lead } from "./Lead";
import { Review } from "./Runs";
import { SetUp } from "./SetUp";
import { shelfOfExercise } from "./shelf";
import "./style.css";

/** The pages under #/exercises. */
export function Exercises({ id, rest: [page, ...runs] }: { id?: string; rest: string[] }) {
  const shelf = useMemo(() => shelfOfExercise(id ?? ""), [id]);
  if (!id) return <List />;
  if (id === "new") return <SetUp key={page} scenario={page} />;
  if (page === "replay" && runs.length > 0) return <Replays shelf={shelf} ids={runs} />;
  if (page === "debrief" && runs[0]) return <Review key={id} id={id} run={runs[0]} />;
  return <Lead key={id} id={id} />;
}

function List() {
  const { value: all, report } = usePoll<Exercise[]>("exercises");
  return (
    <div class="modest">
      <div class="bar">
        <Heading>Exercises</Heading>
        <a class="button primary" href={href("exercises", "new")}>
          Set up an exercise
        </a>
      </div>
      {report}
      {all && (
        <Table
          label="Exercises"
          columns={["Scenario", "Trainees", "Set up", "Runs", "State"]}
          empty="There is no exercise yet. Set one up, and you get a link for each person."
        >
          {all.map((x) => (
            <tr key={x.id}>
              <td>
                <a href={href("exercises", x.id)}>{x.title}</a>
              </td>
              <td dir="auto">
                {x.parts
                  .filter((part) => part.trainee)
                  .map((part) => x.people.find((p) => p.roles.includes(part.id))?.name || part.label)
                  .join(", ")}
              </td>
              <td>
                {when(x.made)} <span class="quiet">by {x.by}</span>
              </td>
              <td>{x.runs.at(-1)?.number ?? 0}</td>
              <td>
                <Tag is={x.state ?? ""} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}
