import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Incident } from "../wire.gen";
import { clock } from "../words/format";

const kinds: Record<string, string> = {
  deed: "Deeds",
  talk: "Talk",
  mark: "Marks",
  inject: "Injects",
  rule: "Rules",
  bookmark: "Bookmarks",
  problem: "Problems",
};

interface Props {
  incidents: Incident[];
  time: number;
  seek(time: number): void;
}

/** The timeline. It keeps in step with the replay, and each line moves that. */
export function Chronicle({ incidents, time, seek }: Props) {
  const [hidden, setHidden] = useState<string[]>([]);
  const shown = useMemo(() => incidents.filter(({ kind }) => !hidden.includes(kind)), [incidents, hidden]);
  const present = useMemo(() => new Set(incidents.map(({ kind }) => kind)), [incidents]);
  const now = shown.findLastIndex((incident) => incident.time <= time);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.children[now]?.scrollIntoView({ block: "nearest" }), [now]);
  const lines = useMemo(
    () =>
      shown.map(({ time, kind, who, text, why }, i) => (
        <li key={i} data-kind={kind} class={i > now ? "to-come" : undefined}>
          <button type="button" aria-current={i === now} onClick={() => seek(time)}>
            <span class="countdown">{clock(time)}</span>
            <span>
              <strong>{kind === "deed" || kind === "talk" ? who || "Narration" : kinds[kind]?.slice(0, -1)}:</strong>{" "}
              <bdi>{kind === "talk" ? `“${text}”` : text}</bdi> {why && <span class="quiet">{why}</span>}
            </span>
          </button>
        </li>
      )),
    [shown, now, seek],
  );
  const toggle = (kind: string) =>
    setHidden(hidden.includes(kind) ? hidden.filter((k) => k !== kind) : [...hidden, kind]);
  return (
    <>
      <div class="kinds">
        {Object.entries(kinds)
          .filter(([kind]) => present.has(kind))
          .map(([kind, name]) => (
            <label key={kind} data-kind={kind}>
              <input type="checkbox" checked={!hidden.includes(kind)} onChange={() => toggle(kind)} /> {name}
            </label>
          ))}
      </div>
      {incidents.length === 0 && <p class="empty">Nothing happened in this run.</p>}
      <ol class="chronicle" aria-label="Timeline" ref={list}>
        {lines}
      </ol>
    </>
  );
}
