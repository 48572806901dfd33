import { useState } from "preact/hooks";
import type { Playhead } from "../play/playhead";
import { Ask, type Form } from "../staff/Modal";
import { capitalise } from "../ui/parts";
import type { Branching, Fork, Link, Replay } from "../wire.gen";
import { link, routeOf, type Shelf } from "./shelf";
import { lastTick } from "./tape";

interface Props {
  shelf: Shelf;
  lead: Replay;
  head: Playhead;
  tick: number;
  branches: Link[];
}

/** Where a recording came from and what has come of it, with the way to play on from the tick on the screen. */
export function Branches({ shelf, lead, head, tick, branches }: Props) {
  const [asking, setAsking] = useState(false);
  const { id, parent, parts, agents } = lead;
  const over = lead.status === "completed" && tick === lastTick(lead);

  const start = async (form: Form) => {
    const holders = Object.fromEntries(parts.map(({ name }) => [name, form.text(name)]));
    const made = await shelf.ask<Branching>(`${routeOf(id)}/branches`, "POST", { tick, holders } satisfies Fork);
    const [seat, ...others] = Object.values(made.people);
    location.assign(link(shelf, [id, made.id], { tick, seat, others }));
  };
  const ask = () => {
    head.playing = false;
    setAsking(true);
  };

  return (
    <section>
      <div class="bar">
        <h2>Branches</h2>
        <button type="button" disabled={parts.length === 0 || over} onClick={ask}>
          Play on from here
        </button>
      </div>
      {parent && (
        <p>
          This is a branch of{" "}
          {parent.id ? <a href={link(shelf, [parent.id, id], { tick: parent.tick })}>{parent.id}</a> : parent.detail},
          from tick {parent.tick}.
        </p>
      )}
      {over && <p class="quiet">The game is over at this tick. Go back to play on.</p>}
      {branches.length === 0 && !over && (
        <p class="quiet">None yet. A person or an agent can take any role from any tick.</p>
      )}
      <ul class="bare entries">
        {branches.map((branch) => (
          <li key={branch.id}>
            <a href={link(shelf, [id, branch.id ?? ""], { tick: branch.tick })}>
              Branch {branch.id?.match(/\d+$/)}, from tick {branch.tick}
            </a>
            <div class="quiet">{branch.detail}</div>
          </li>
        ))}
      </ul>
      {asking && (
        <Ask title={`Play on from tick ${tick}`} yes="Play on" act={start} onClose={() => setAsking(false)}>
          <p>
            This makes a new recording, linked to this one, which stays as it is. It is no part of any study’s data.
          </p>
          {parts.map(({ name, holder }, i) => (
            <label key={name} class="entry">
              {capitalise(name)}
              <select name={name}>
                <option value="recorded">The recorded inputs ({holder})</option>
                {parts.slice(0, 9).map((_, n) => (
                  <option key={n} value={`person-${n + 1}`} selected={i === 0 && n === 0 ? true : undefined}>
                    {n === 0 ? "You" : `Person ${n + 1}, in another browser`}
                  </option>
                ))}
                {agents.map((agent) => (
                  <option key={agent} value={agent}>
                    The agent {agent}
                  </option>
                ))}
              </select>
            </label>
          ))}
          <p class="quiet">Recorded inputs are repeated tick for tick, and take no notice of what has changed.</p>
        </Ask>
      )}
    </section>
  );
}
