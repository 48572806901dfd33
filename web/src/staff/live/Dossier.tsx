import { useState } from "preact/hooks";
import type { AttemptSummary, Dossier as File, Overview } from "../../wire.gen";
import { path } from "../api";
import { Link } from "../data/Links";
import { Modal } from "../Modal";
import { useMay } from "../me";
import { usePoll } from "../poll";
import { deeds, roundTrip, when } from "../words";
import { useFocusKept } from "./focus";
import { Instruct, type Matter, orders } from "./orders";
import { State, Who } from "./People";
import { Trials } from "./Trials";
import { Withdraw } from "./Withdraw";

const everyday = ["message", "pause", "resume", "stop", "skip"] as const;

const repairs = [
  ["start", "if the schedule is what holds them up"],
  ["remove", "if they will not be coming back"],
  ["reinstate", "if they were put out, but can carry on after all"],
  ["move", "if there is someone else for them to play with"],
] as const;

/** All that is known of one person, and all that can be done for them. */
export function Dossier({ study, id, onClose }: { study: Overview; id: string; onClose(): void }) {
  // Turning to a teammate keeps the dialog, which knows where to give the focus back.
  const region = useFocusKept<HTMLDivElement>();
  return (
    <Modal title={id} look="drawer" onClose={onClose}>
      {() => (
        <div ref={region} tabIndex={-1}>
          <Fetched key={id} study={study} id={id} />
        </div>
      )}
    </Modal>
  );
}

function Fetched({ study, id }: { study: Overview; id: string }) {
  const { value: dossier, report } = usePoll<File>(path("studies", study.name, "people", id), 1000);
  return (
    <>
      {report}
      {dossier && <Contents study={study} dossier={dossier} />}
    </>
  );
}

function Contents({ study, dossier }: { study: Overview; dossier: File }) {
  const may = useMay();
  const [matter, setMatter] = useState<Matter>();
  const [done, setDone] = useState<string>();
  const region = useFocusKept<HTMLDivElement>();
  const { person, team, attempts, log } = dossier;
  const can = (action: Matter["action"]) => may("run") && dossier.actions.includes(action);
  const begin = (action: Matter["action"], attempt?: AttemptSummary) => {
    setDone(undefined);
    setMatter({ action, study, dossier, attempt });
  };
  const button = (action: Matter["action"]) => (
    <button key={action} type="button" onClick={() => begin(action)}>
      {orders[action].verb}
    </button>
  );
  const possible = repairs.filter(([action]) => can(action));

  return (
    <div ref={region} tabIndex={-1}>
      <p>
        <State person={person} />
      </p>
      <Facts dossier={dossier} />
      <div class="actions">{everyday.filter(can).map(button)}</div>
      <p class="good" role="status">
        {done}
      </p>

      {team.length > 0 && <h3>Their team</h3>}
      <ul class="bare entries">
        {team.map((mate) => (
          <li key={mate.participant} class="split">
            <div>
              <Who study={study.name} person={mate} />
            </div>
            <div>
              <State person={mate} />
            </div>
          </li>
        ))}
      </ul>

      {possible.length > 0 && (
        <section class="repairs">
          <h3>{team.length > 0 ? "Repair a stuck team" : "If they are stuck"}</h3>
          {possible.map(([action, occasion]) => (
            <div key={action} class="split">
              {button(action)}
              <span class="quiet">{occasion}</span>
            </div>
          ))}
          {team.length > 0 && (
            <p class="quiet">If it is a teammate who has gone, choose them above, and remove them.</p>
          )}
        </section>
      )}

      <h3>Trials</h3>
      <Trials study={study.name} attempts={attempts} onRedo={may("run") ? (a) => begin("redo", a) : undefined} />

      {log.length > 0 && <h3>Log</h3>}
      <ul class="bare entries">
        {log.map(({ at, by, action, detail, note }, i) => (
          <li key={log.length - i}>
            {deeds[action]} <span class="quiet">{[detail, `by ${by}`, when(at)].filter(Boolean).join(" · ")}</span>
            <div class="typed">{note}</div>
          </li>
        ))}
      </ul>

      {may("manage") && <Withdraw study={study.name} dossier={dossier} />}
      {matter && (
        <Instruct
          matter={matter}
          onDone={() => setDone(`${deeds[matter.action]}.`)}
          onClose={() => setMatter(undefined)}
        />
      )}
    </div>
  );
}

function Facts({ dossier: { person: p } }: { dossier: File }) {
  const facts = {
    "Name or ID": p.name && <bdi>{p.name}</bdi>,
    Team: p.team,
    Condition: p.condition,
    Session: p.session,
    Trials: p.planned > 0 && `${p.done} of ${p.planned}`,
    Connection: p.online ? (p.round_trip ? roundTrip(p.round_trip) : "Online") : "Offline",
    Until: p.until && when(p.until),
    "Personal link": p.token && <Link path={`p/${p.token}`} name={`the link of ${p.participant}`} />,
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, fact]) =>
        fact ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}
