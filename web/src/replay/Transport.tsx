import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Playhead } from "../play/playhead";
import { allowSound, silence } from "../play/sound";
import type { Bookmark, Replay } from "../wire.gen";
import { clock } from "../words/format";
import { useKeys } from "./keys";
import { lastTick, tickAt, timeOf } from "./tape";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const stride = 5000; // ms, with Shift

/** Writes a time on the trial's clock to a tenth of a second, such as 1:05.3. */
export const fineClock = (ms: number) => `${clock(ms)}.${Math.floor(ms / 100) % 10}`;

interface Props {
  lead: Replay;
  head: Playhead;
  tick: number;
  bookmarks?: Bookmark[];
  /** Takes the place of the tools for ticks and events, and of the list of keys. */
  children?: ComponentChildren;
}

/** The controls that move the playhead. */
export function Transport({ lead, head, tick, bookmarks, children }: Props) {
  const [event, setEvent] = useState("");
  const [sound, setSound] = useState(false);
  useEffect(() => (sound ? allowSound() : silence()), [sound]);
  const all = useMemo(() => [...new Set(Object.values(lead.events).flat())].sort((a, b) => a - b), [lead]);
  const stops = lead.events[event] ?? all;

  // These read the playhead afresh, since keys can come faster than pictures.
  const now = () => tickAt(lead, head.time);
  const stopAt = (to?: number) => {
    head.playing = false;
    if (to !== undefined) head.seek(timeOf(lead, to));
  };
  const step = (by: number) => (far?: boolean) => (far ? head.seek(head.time + by * stride) : stopAt(now() + by));
  const previous = () => stopAt(stops.findLast((stop) => stop < now()));
  const next = () => stopAt(stops.find((stop) => stop > now()));
  const hurry = (by: number) => () => {
    head.speed = speeds[speeds.indexOf(head.speed) + by] ?? head.speed;
  };
  useKeys({
    " ": () => head.toggle(),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    PageUp: () => step(-1)(true),
    PageDown: () => step(1)(true),
    Home: () => head.seek(0),
    End: () => head.seek(head.length),
    ",": previous,
    ".": next,
    "-": hurry(-1),
    "+": hurry(1),
    "=": hurry(1),
  });

  const button = (label: string, key: string, face: string, onClick: () => void) => (
    <button type="button" aria-label={label} title={`${label} (${key})`} onClick={onClick}>
      {face}
    </button>
  );
  const marks = (ticks: number[]) => ticks.map((t) => `M${(1000 * timeOf(lead, t)) / (head.length || 1)} 0v1`).join("");
  const eventMarks = useMemo(() => (event ? marks(stops) : ""), [event]);
  return (
    <section class="transport" aria-label="Playback">
      <div class="track">
        <svg viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={eventMarks} />
          <path class="fork" d={marks(lead.parent ? [lead.parent.tick] : [])} />
          <path class="bookmarks" d={marks(bookmarks?.map((b) => b.tick) ?? [])} />
        </svg>
        <input
          type="range"
          max={head.length}
          step="any"
          value={head.time}
          onInput={(e) => head.seek(e.currentTarget.valueAsNumber)}
          aria-label="Position"
          aria-valuetext={`${fineClock(head.time)}, tick ${tick}`}
        />
      </div>
      <div class="buttons">
        <button type="button" class="primary" title="Space" onClick={() => head.toggle()}>
          {head.playing ? "Pause" : "Play"}
        </button>
        <span class="group">
          {button("Back one tick", "←", "‹", () => step(-1)())}
          {button("Forward one tick", "→", "›", () => step(1)())}
        </span>
        <select
          aria-label="Speed"
          value={head.speed}
          onChange={(e) => {
            head.speed = Number(e.currentTarget.value);
          }}
        >
          {speeds.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
        <span class="countdown grows">
          {fineClock(head.time)} <span class="quiet">of {fineClock(head.length)}</span>
        </span>
        {children ?? (
          <>
            <TickField tick={tick} last={lastTick(lead)} onChange={stopAt} />
            <span class="group">
              {button("Previous event", ",", "«", previous)}
              <select aria-label="Event to jump by" value={event} onChange={(e) => setEvent(e.currentTarget.value)}>
                <option value="">Any event</option>
                {Object.entries(lead.events).map(([name, ticks]) => (
                  <option key={name} value={name}>
                    {name} ({ticks.length})
                  </option>
                ))}
              </select>
              {button("Next event", ".", "»", next)}
            </span>
          </>
        )}
        <label>
          <input type="checkbox" checked={sound} onChange={() => setSound(!sound)} /> Sound
        </label>
      </div>
      <p class="quiet" hidden={Boolean(children)}>
        Space plays · ← → step a tick, or 5 s with Shift · comma and full stop jump by event · − + change speed
        {!lead.view_only && " · B bookmarks"}
      </p>
    </section>
  );
}

/** Shows the tick, except while another is being typed. */
function TickField({ tick, last, onChange }: { tick: number; last: number; onChange(tick?: number): void }) {
  const [typed, setTyped] = useState<string>();
  return (
    <label>
      Tick{" "}
      <input
        type="number"
        min={0}
        max={last}
        value={typed ?? tick}
        onFocus={() => onChange()}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget: { value, valueAsNumber } }) => {
          setTyped(value);
          if (Number.isInteger(valueAsNumber)) onChange(valueAsNumber);
        }}
      />
    </label>
  );
}
