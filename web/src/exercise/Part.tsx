import { useEffect, useState } from "preact/hooks";
import { views } from "../games";
import { Controls } from "../input/Controls";
import type { Assignment } from "../input/devices";
import { useKit } from "../input/kit";
import { address, type RequestError, requestJSON } from "../net/http";
import { allowSound } from "../play/sound";
import { useTask } from "../staff/task";
import { recall, remember } from "../storage";
import { useLatest } from "../ui/hooks";
import { Heading, Notice, Page, Primary, Wait } from "../ui/parts";
import { MicrophoneCheck } from "../voice/Check";
import type { Visit, Welcome } from "../wire.gen";
import { list } from "../words/format";
import { say } from "../words/say";
import { Seated } from "./Seated";

const route = () => `api/exercise/${location.pathname.split("/").findLast(Boolean)}`;

/** Asks every second how the exercise stands, which also tells the trainer that this person is here. */
function useVisit(ready: boolean) {
  const [state, setState] = useState<{ visit?: Visit; problem?: RequestError }>({});
  const latest = useLatest({ ready, ...state });
  useEffect(() => {
    let timer = 0;
    const ask = async () => {
      const { ready, visit: known } = latest.current;
      const query = known ? (ready ? "?ready" : "") : "?briefing";
      await requestJSON<Visit>(route() + query, "POST").then(
        (visit) => setState({ visit: { briefing: known?.briefing, ...visit } }),
        (problem: RequestError) => setState({ visit: problem.code === "denied" ? undefined : known, problem }),
      );
      timer = setTimeout(ask, 1000);
    };
    ask();
    return () => clearTimeout(timer);
  }, [latest]);
  return state;
}

/** The page of a trainee or a role player. It follows the exercise from each run to the next, and across a reload. */
export function Part() {
  const [assignments, setAssignments] = useState(() => recall<Assignment[]>(route(), "sessionStorage"));
  const { visit, problem } = useVisit(Boolean(assignments));
  const task = useTask();
  const start = () => task.run("Starting…", () => requestJSON(`${route()}/start`, "POST"));
  const ready = (chosen: Assignment[]) => {
    allowSound();
    remember(route(), chosen, "sessionStorage");
    setAssignments(chosen);
    if (visit?.unled) start();
  };
  const askForSeat = async () => {
    const { seat } = await requestJSON<Visit>(`${route()}?ready`, "POST");
    if (!seat || seat.attempt !== visit?.seat?.attempt) throw new Error("This run has ended.");
    return seat;
  };
  const parts = visit && list(visit.parts.map((part) => part.label));
  return (
    <Page title={visit?.title ?? "drillhall"} layout="stage" aside={parts}>
      {!visit?.briefing ? (
        <div class="centre">
          <Heading>Exercise</Heading>
          {problem ? <Notice>{problem.message}</Notice> : <Wait>Loading…</Wait>}
        </div>
      ) : visit.state === "completed" ? (
        <div class="centre" key="over">
          <Heading>The exercise is over</Heading>
          {visit.unled ? (
            <a class="button primary" href={address(`${route()}/report`)}>
              See your report
            </a>
          ) : (
            <p>
              Keep this page open for the debrief. If your trainer rewinds the exercise,{" "}
              {assignments ? "you are taken back in" : "you can read your brief here and join"}.
            </p>
          )}
        </div>
      ) : !assignments ? (
        <Brief visit={visit} briefing={visit.briefing} parts={parts} onReady={ready} />
      ) : visit.seat ? (
        <Seated
          key={visit.seat.attempt}
          assignments={assignments}
          askForSeat={askForSeat}
          whyStopped={problem && say("trial.server_away")}
        />
      ) : (
        <div class="centre" key="waiting">
          <Heading>{visit.state === "interrupted" ? "The exercise has stopped for now" : "You are ready"}</Heading>
          {problem && <Notice>{problem.message} The page keeps trying.</Notice>}
          {task.report}
          {!visit.unled ? (
            <Wait>Waiting for your trainer. This page takes you in by itself.</Wait>
          ) : (
            !task.busy && <Primary onPress={start}>{visit.state === "waiting" ? "Start" : "Carry on"}</Primary>
          )}
        </div>
      )}
    </Page>
  );
}

interface BriefProps {
  visit: Visit;
  briefing: Welcome;
  parts?: string;
  onReady(chosen: Assignment[]): void;
}

function Brief({ visit, briefing: { game: name, scene, frame, controls }, parts, onReady }: BriefProps) {
  const kit = useKit("exercise", controls);
  const game = views[name];
  const waiting = visit.state === "waiting";
  return (
    <div class="columns modest">
      <div>
        <Heading>Your part: {parts}</Heading>
        {game && <game.Briefing scene={scene} view={frame.view} />}
        <p class="quiet">This link is yours alone. If you are cut off, open it again to carry on.</p>
      </div>
      <div class="sticky">
        {visit.parts.length === 1 && <Controls kit={kit} />}
        {visit.voice && <MicrophoneCheck recorded={visit.voice} />}
        <Primary onPress={() => onReady(kit.assignments)} disabled={!kit.complete}>
          {waiting ? (visit.unled ? "Start" : "I am ready") : visit.unled ? "Carry on" : "Join the exercise"}
        </Primary>
      </div>
    </div>
  );
}
