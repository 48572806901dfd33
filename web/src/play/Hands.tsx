import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ControlList } from "../input/Controls";
import { padOf } from "../input/devices";
import { listen } from "../input/listen";
import { useLatest } from "../ui/hooks";
import { Notice } from "../ui/parts";
import { list } from "../words/format";
import { fill, nameOf, say } from "../words/say";
import { useHindrances } from "./hindrances";
import type { Player } from "./Playing";
import { allowSound } from "./sound";

interface Props {
  player: Player;
  /** Whether inputs count now. */
  live: boolean;
  /** The controls that the stage has no use for just now. */
  resting: string[];
  onChange(held: Record<string, number>): void;
}

/** One player's controls, wired to their own seat. */
export function Hands({ player: { name, client, welcome, assignments }, live, resting, onChange }: Props) {
  const held = useRef(Object.fromEntries(assignments.map((a) => [a.control.name, 0]))).current;
  const sent = useRef<Record<string, number>>({}).current;
  const send = (control: string, at: number) => {
    sent[control] = held[control] ?? 0;
    client.input(control, sent[control], at);
  };
  const latest = useLatest({ live, send, onChange });

  useEffect(() => {
    const changed = (control: string, value: number, at: number) => {
      allowSound(); // after a reload, this is the first press
      held[control] = value;
      if (latest.current.live) latest.current.send(control, at);
      latest.current.onChange(held);
    };
    latest.current.onChange(held);
    for (const control of resting) if (held[control]) changed(control, 0, performance.now());
    const working = assignments.filter((a) => !resting.includes(a.control.name));
    return listen(working, changed, { surface: window });
  }, [assignments, resting, held, latest]);

  // What is held when play begins or resumes counts from then, and what was let go meanwhile does not.
  useLayoutEffect(() => {
    if (!live) return;
    for (const control in held) if (held[control] || sent[control]) latest.current.send(control, performance.now());
  }, [live, held, sent, latest]);

  const { seated, problem } = client.state;
  const hindrances = useHindrances(padOf(assignments));
  useLayoutEffect(() => {
    if (seated) client.hindered(hindrances);
  }, [client, seated, hindrances]);

  return (
    <div data-player={name}>
      <h2>
        {name && <bdi class="name">{name}</bdi>}{" "}
        {fill("trial.role", { roles: list(welcome.roles.map((role) => nameOf("role", role) ?? role)) })}
      </h2>
      <ControlList assignments={assignments} values={{ ...held }} />
      {hindrances.includes("unfocused") && <Notice>{say("trial.unfocused")}</Notice>}
      {hindrances.includes("unplugged") && <Notice>{say("trial.unplugged")}</Notice>}
      {problem && <Notice>{problem}</Notice>}
    </div>
  );
}
