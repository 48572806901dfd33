import { useEffect, useRef, useState } from "preact/hooks";
import type { Verdicts } from "../games/view";
import { address } from "../net/http";
import { call, path } from "../staff/api";
import { AskButton, Modal } from "../staff/Modal";
import { useMay } from "../staff/me";
import { Tag } from "../staff/parts";
import { usePoll } from "../staff/poll";
import { go, href } from "../staff/route";
import { useTask } from "../staff/task";
import { when } from "../staff/words";
import { Spectacle, useSpectator } from "../stand/Spectacle";
import { Copyable } from "../ui/Copyable";
import { Heading, Notice, Wait } from "../ui/parts";
import { MicrophoneCheck } from "../voice/Check";
import type { Exercise, Player, Run, Seat } from "../wire.gen";
import { clock } from "../words/format";
import { runsOf } from "./lineage";
import { RewindButton, Runs, useVerdicts } from "./Runs";
import { Seated } from "./Seated";

const noKeys: never[] = [];

/** The trainer's page. */
export function Lead({ id }: { id: string }) {
  const route = path("exercises", id);
  const { value: x, report } = usePoll<Exercise>(route, 1000);
  const task = useTask();
  const manages = useMay()("manage");
  const [linking, setLinking] = useState(false);
  const run = x && runsOf(x).at(-1);
  const latest = x?.runs.at(-1);
  const live = x?.state === "running" || x?.state === "paused";

  // The debrief opens the moment that an exercise ends under the trainer's eyes.
  const watched = useRef(false);
  useEffect(() => {
    if (watched.current && run && x?.state === "completed") go("exercises", id, "debrief", run.id);
    watched.current ||= live;
  }, [x?.state]);
  if (!x) return report;

  const order = (label: string, doing: string, end: string, method: string) => (
    <button
      type="button"
      class="primary"
      aria-disabled={task.busy}
      onClick={() => task.run(doing, () => call(`${route}/${end}`, method))}
    >
      {label}
    </button>
  );
  return (
    <div class={live ? "leading" : "modest"} data-state={x.state}>
      <div class="bar">
        <Heading>{x.title}</Heading>
        <Tag is={x.state ?? ""} />
        <span class="grows quiet">
          {live && run?.parent && `Run ${run.number}, from ${clock(run.from ?? 0)}. `}
          {x.state === "paused" && "You can type, bookmark and mark. Resume to inject or end it."}
        </span>
        {live && (
          <ul class="bare present" aria-label="Who is here">
            {x.people.map((p) => (
              <li key={p.token}>
                <bdi>{p.name || partsOf(x, p)}</bdi> <Presence of={p} />
              </li>
            ))}
          </ul>
        )}
        {live && (
          <button type="button" onClick={() => setLinking(true)}>
            Links
          </button>
        )}
        {run && <RewindButton exercise={x} run={run} />}
        {x.state === "waiting" && !x.unled && order("Start", "Starting…", "start", "POST")}
        {x.state === "interrupted" && order("Carry on", "Catching up…", "start", "POST")}
        {x.state === "running" && order("Pause", "Pausing…", "pause", "PUT")}
        {x.state === "paused" && order("Resume", "Resuming…", "pause", "DELETE")}
      </div>
      {report}
      {(!live || !task.busy) && task.report}
      {live && latest ? (
        <InPlay key={latest.id} exercise={x} part={latest} />
      ) : (
        <>
          <p class="quiet">
            {x.flat ? "On the plan" : "In 3D"}, {x.guided ? "guided" : "assessed"}. Set up by {x.by}, {when(x.made)}.
          </p>
          {x.state === "interrupted" && (
            <Notice>
              {x.rewound
                ? `It was rewound to ${clock(x.rewound.time)}, and stopped before play went on. You can carry on from there.`
                : `It stopped at ${clock(run?.length ?? 0)}: ${run?.reason}. Nothing that was recorded is lost, and you can carry on with the same run.`}
            </Notice>
          )}
          {x.state === "waiting" && (
            <Wait>
              {x.unled
                ? "Send the trainee their link. They start when they like."
                : "Send each person their link, and start when enough are ready. The rest can join late."}
            </Wait>
          )}
          {run && <Runs exercise={x} />}
          {x.voice && x.state !== "completed" && <MicrophoneCheck recorded={x.voice} oversees />}
          <h2>People</h2>
          <Links exercise={x} />
          <div class="actions">
            <a class="grows" href={href("exercises", "new", x.scenario)}>
              Set up another from this scenario
            </a>
            {manages && (
              <AskButton
                action="Delete the exercise"
                title="Delete this exercise?"
                yes="Delete"
                danger
                act={() => call(route, "DELETE").then(() => go("exercises"))}
              >
                <p>
                  Its recordings, marks, names and links are deleted for good, with all that was typed or said in it.
                </p>
                <p>Improvised answers stay with the scenario, and backups that have been made keep their copies.</p>
              </AskButton>
            )}
          </div>
        </>
      )}
      {linking && (
        <Modal title="Links" look="broad" onClose={() => setLinking(false)}>
          {() => <Links exercise={x} />}
        </Modal>
      )}
    </div>
  );
}

const partsOf = (x: Exercise, p: Player) =>
  x.parts.flatMap((part) => (p.roles.includes(part.id) ? part.label : [])).join(" and ");

function Presence({ of: { presence } }: { of: Player }) {
  const [is, words] = presence ? (presence === "ready" ? ["active", "Ready"] : ["waiting", "Reading"]) : ["", "Away"];
  return (
    <span class="badge" data-is={is}>
      {words}
    </span>
  );
}

function Links({ exercise: x }: { exercise: Exercise }) {
  const left = x.parts.filter((part) => !x.people.some((p) => p.roles.includes(part.id)));
  return (
    <div class="passes">
      {x.people.map((p) => (
        <Copyable
          key={p.token}
          label={partsOf(x, p) + (p.name ? `: ${p.name}` : "")}
          text={address(`exercise/${p.token}`)}
        >
          <Presence of={p} />
        </Copyable>
      ))}
      {/^(localhost|127\.|\[::1\])/.test(location.host) && (
        <p class="quiet">
          These links work only on this computer. For others, serve with <code>--listen :8080</code> and open the
          console by the server’s name.
        </p>
      )}
      {left.length > 0 && <p class="quiet">Stand-ins play: {left.map((part) => part.label).join(", ")}.</p>}
    </div>
  );
}

/** The run itself, which the trainer leads, or else only watches. */
function InPlay({ exercise: x, part }: { exercise: Exercise; part: Run }) {
  const { value: verdicts, problem, report } = useVerdicts(x.id, part);
  const askForSeat = () => call<Seat>(path("exercises", x.id, "seat"), "POST");
  return (
    <>
      {problem && report}
      {x.unled ? (
        <Watching askForSeat={askForSeat} verdicts={verdicts} />
      ) : (
        <Seated assignments={noKeys} askForSeat={askForSeat} verdicts={verdicts} />
      )}
    </>
  );
}

function Watching({ askForSeat, verdicts }: { askForSeat(): Promise<Seat>; verdicts?: Verdicts }) {
  return (
    <div class="stand">
      <Spectacle spectator={useSpectator(askForSeat)} verdicts={verdicts} />
    </div>
  );
}
