// What staff can do to a person, and how each is put to them before it is done.

import type { ComponentChildren } from "preact";
import type { AttemptSummary, Dossier, Order, Overview } from "../../wire.gen";
import { call, path } from "../api";
import { Ask, type Form } from "../Modal";
import { Note, Option } from "../parts";
import { Mates } from "./Mates";
import { nameOf } from "./Trials";

export const order = (study: string, what: Order) => call(path("studies", study, "interventions"), "POST", what);

/** What an order is about, as it stood when its dialog opened. */
export interface Matter {
  action: keyof typeof orders;
  study: Overview;
  dossier: Dossier;
  attempt?: AttemptSummary;
}

interface Wording {
  /** The words on its buttons. */
  verb: string;
  danger?: boolean;
  explain(matter: Omit<Matter, "action">): ComponentChildren;
}

export const orders = {
  message: {
    verb: "Send a message",
    explain: () => <p>It shows on their screen, even in a game, until they dismiss it. They cannot reply.</p>,
  },
  pause: {
    verb: "Pause",
    explain: () => (
      <p>
        They and their team can start nothing, and no deadline runs, until you resume them. A running game is frozen
        where it stands.
      </p>
    ),
  },
  resume: {
    verb: "Resume",
    explain: () => <p>They and their team can go on. A frozen game resumes after a countdown.</p>,
  },
  stop: {
    verb: "Stop the game",
    danger: true,
    explain: () => <p>The game ends now for everyone in it. The attempt is kept, and the trial is played again.</p>,
  },
  redo: {
    verb: "Redo the trial",
    explain: ({ attempt }) => (
      <p>
        Everyone who played {attempt && nameOf(attempt)} plays it again, with a new seed. The first attempt stays in the
        data, marked as superseded.
      </p>
    ),
  },
  skip: {
    verb: "Skip ahead",
    explain: ({ study, dossier: { next, person } }) => {
      const later = Array.from({ length: study.sessions }, (_, i) => i + 1).filter((n) => n > person.session);
      return (
        <>
          <p>
            What is skipped is never played or answered. One step is skipped for all who are in it, and sessions for the
            whole team.
          </p>
          <fieldset class="long">
            <legend>Skip</legend>
            {next && (
              <Option name="session" value="" label="Only their next step" initially>
                {next}
              </Option>
            )}
            {later.map((n) => (
              <Option key={n} name="session" value={String(n)} label={`Everything before session ${n}`} />
            ))}
          </fieldset>
        </>
      );
    },
  },
  start: {
    verb: "Start now",
    explain: () => (
      <p>
        Their next session opens now, whatever its rest, window or slot says. It opens too for those who play it with
        them.
      </p>
    ),
  },
  move: {
    verb: "Move to a new team",
    explain: ({ study, dossier }) => (
      <>
        <p>They and the people whom you choose leave any teams that they are in, and make a new one.</p>
        <Mates study={study.name} of={dossier.person.participant} />
        <Remedy legend="For any place that this leaves empty" />
      </>
    ),
  },
  remove: {
    verb: "Remove",
    danger: true,
    explain: ({ dossier }) => (
      <>
        <p>Their part in the study ends, and they are told so. Their data stay, and they can be reinstated.</p>
        {dossier.team.length > 0 && <Remedy legend="For their place in the team" />}
      </>
    ),
  },
  reinstate: {
    verb: "Reinstate",
    explain: ({ dossier }) => (
      <>
        <p>They carry on from where they left the study, and so does anyone whom their leaving stranded.</p>
        {dossier.team.length > 0 && <Remedy legend="For any place in their team that is still empty" />}
      </>
    ),
  },
} satisfies Partial<Record<Order["action"], Wording>>;

function Remedy({ legend }: { legend: string }) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <Option name="remedy" value="" label="Follow the study’s own rule" initially />
      <Option name="remedy" value="substitute" label="Substitute an agent">
        The team is told, and the data mark those trials.
      </Option>
      <Option name="remedy" value="re-pair" label="Find another partner">
        Those who are left wait for a new team.
      </Option>
      <Option name="remedy" value="end" label="End the team">
        Those who are left are out too, as stranded.
      </Option>
    </fieldset>
  );
}

export function Instruct({ matter, onDone, onClose }: { matter: Matter; onDone(): void; onClose(): void }) {
  const { action, study, dossier, attempt } = matter;
  const { participant } = dossier.person;
  const { verb, danger, explain }: Wording = orders[action];
  const act = (form: Form) =>
    order(study.name, {
      action,
      participant,
      note: form.text("note"),
      attempt: attempt?.id,
      session: Number(form.text("session")) || undefined,
      with: form.getAll("with").map(String),
      remedy: (form.text("remedy") || undefined) as Order["remedy"],
    }).then(onDone);
  return (
    <Ask title={`${verb}: ${participant}`} yes={verb} danger={danger} act={act} onClose={onClose}>
      {explain(matter)}
      {action === "message" ? <Note label="Message" required /> : <Note />}
    </Ask>
  );
}
