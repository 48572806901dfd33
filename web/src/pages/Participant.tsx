import { useEffect, useState } from "preact/hooks";
import type { Assignment } from "../input/devices";
import { type Lobby, useLobby } from "../net/lobby";
import { allowSound } from "../play/sound";
import { Trial } from "../play/Trial";
import { recall, remember } from "../storage";
import { Heading, Notice, Page, Primary, Wait } from "../ui/parts";
import type { Seat, Status } from "../wire.gen";
import { Instructions, WaitingRoom } from "./Instructions";
import { Finished, Scores } from "./Scores";

/** How long the last frame stays, so that a late press does not land on the next screen. */
const linger = 700;

/** A participant's whole way through a study. The hub's status decides what it shows. */
export function Participant({ token }: { token: string }) {
  const lobby = useLobby(token);
  const { status, refused } = lobby;
  if (refused) {
    const replaced = refused.code === "replaced";
    return (
      <Page title="drillhall">
        <Heading key="refused">{replaced ? "Continued elsewhere" : "This link does not work"}</Heading>
        <Notice>{refused.message}</Notice>
        {replaced && <Primary onPress={() => location.reload()}>Continue here instead</Primary>}
      </Page>
    );
  }
  if (!status) {
    return (
      <Page title="drillhall">
        <Heading>One moment</Heading>
        <Wait>{lobby.lost ? "The server cannot be reached. Trying again…" : "Finding your place in the study…"}</Wait>
      </Page>
    );
  }
  return <Study lobby={lobby} status={status} token={token} />;
}

/** The controls that were set up for a step. They are stored, so that a reload keeps the same devices. */
interface Setup {
  step: number;
  assignments: Assignment[];
}

function Study({ lobby, status, token }: { lobby: Lobby; status: Status; token: string }) {
  const { step, last } = status;
  const [setup, setSetup] = useState(() => recall<Setup>(`setup:${token}`));
  // A seat is kept a moment past its attempt's end, and then gives way to the scores.
  const [played, setPlayed] = useState<{ seat: Seat; step: number }>();
  const [reviewing, setReviewing] = useState(false);

  const current = status.seat && step ? { seat: status.seat, step: step.id } : played;
  useEffect(() => {
    if (status.seat && step) setPlayed({ seat: status.seat, step: step.id });
  }, [status.seat, step]);
  const over = played !== undefined && !status.seat;
  useEffect(() => {
    if (!over) return;
    const timer = setTimeout(() => {
      setPlayed(undefined);
      setReviewing(true);
    }, linger);
    return () => clearTimeout(timer);
  }, [over]);

  const assign = (id: number, assignments: Assignment[]) => {
    allowSound();
    remember(`setup:${token}`, { step: id, assignments });
    setSetup({ step: id, assignments });
  };
  const scores = reviewing && last?.scores;
  const place =
    step && !scores && !over && `Session ${step.session} of ${step.sessions} · Game ${step.trial} of ${step.trials} · `;

  function screen() {
    if (current) {
      return (
        <Trial
          key={current.seat.attempt}
          participant={token}
          seat={current.seat}
          needTicket={() => lobby.send({ refresh: {} })}
          assignments={setup?.step === current.step ? setup.assignments : undefined}
          onAssign={(assignments) => assign(current.step, assignments)}
        />
      );
    }
    if (scores) return <Scores scores={scores} onContinue={() => setReviewing(false)} />;
    if (!step) return <Finished history={status.history} />;
    if (status.waiting) return <WaitingRoom waiting={status.waiting} onCancel={() => lobby.send({ cancel: {} })} />;
    const commit = (assignments: Assignment[]) => {
      assign(step.id, assignments);
      lobby.send({ commit: { step: step.id } });
    };
    return <Instructions key={step.id} {...{ step, last }} participant={token} offline={lobby.lost} onReady={commit} />;
  }

  return (
    <Page title={status.title} aside={`${place || ""}${status.participant}`} layout={current ? "stage" : "wide"}>
      {lobby.lost && !current && <Notice>The server cannot be reached. Your progress is safe. Trying again…</Notice>}
      {lobby.problem && <Notice>That did not work: {lobby.problem}. Try again, or tell the researcher.</Notice>}
      {screen()}
    </Page>
  );
}
