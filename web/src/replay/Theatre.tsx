import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { views } from "../games";
import { Playhead } from "../play/playhead";
import { Modal } from "../staff/Modal";
import { Copyable } from "../ui/Copyable";
import { everyFrame } from "../ui/frames";
import { useLatest, useRedraw } from "../ui/hooks";
import { Heading } from "../ui/parts";
import { Playback } from "../voice/Playback";
import { type Annex, mostPanes, type Replay } from "../wire.gen";
import { useAnswer } from "./answer";
import { Bookmarks } from "./Bookmarks";
import { Branches } from "./Branches";
import { Pane } from "./Pane";
import { Picker } from "./Picker";
import { link, readSpot, routeOf, type Shelf } from "./shelf";
import { Transport } from "./Transport";
import { lastTick, Tape, tickAt, timeOf } from "./tape";

/** Recordings side by side, on one clock. Ticks, events, bookmarks and branches are the first one's. */
export function Theatre({ shelf, replays }: { shelf: Shelf; replays: [Replay, ...Replay[]] }) {
  const [lead] = replays;
  const [head] = useState(() => new Playhead(Math.max(...replays.map((r) => timeOf(r, lastTick(r))))));
  const tapesFor = (chosen?: string[]) => replays.map((r, i) => new Tape(shelf, r, viewOf(r, chosen?.[i])));
  const [tapes, setTapes] = useState(() => {
    head.seek(timeOf(lead, readSpot().tick ?? 0));
    return tapesFor(readSpot().views);
  });
  const picksFor = (asked?: string[]) => replays.map((_, i) => asked?.[i] ?? "");
  const [picks, setPicks] = useState(() => picksFor(readSpot().picks));
  const pick = (pane: number, id = "") => setPicks((all) => all.with(pane, id));
  const [dialog, setDialog] = useState<"link" | "compare">();
  const annex = useAnswer("", async () => (lead.view_only ? undefined : shelf.ask<Annex>(`${routeOf(lead.id)}/annex`)));
  const waiting = useProjector(head, tapes);

  const tick = tickAt(lead, head.time);
  const ids = replays.map((r) => r.id);
  const chosen = tapes.map((tape) => tape.view);
  const address = link(shelf, ids, {
    tick,
    views: chosen.some((view) => view !== "0") ? chosen : undefined,
    picks: picks.some(Boolean) ? picks : undefined,
  });
  useAddress(head.playing ? undefined : address, () => {
    head.seek(timeOf(lead, readSpot().tick ?? 0));
    setTapes(tapesFor(readSpot().views));
    setPicks(picksFor(readSpot().picks));
  });

  /** The address that shows some of these panes, in any order, at the same moment. */
  const arranged = (order: number[]) => {
    const kept = order.flatMap((i) => tapes[i] ?? []);
    const spot = { tick: tickAt(kept[0]?.replay ?? lead, head.time), views: kept.map((tape) => tape.view) };
    const keptIds = kept.map((tape) => tape.replay.id);
    return link(shelf, keptIds, spot);
  };
  const open = (which: typeof dialog) => {
    head.playing = false;
    setDialog(which);
  };
  const voices = <Playback shelf={shelf} replay={lead} head={head} waiting={waiting} />;
  const side = { shelf, lead, head, tick };
  return (
    <div class="theatre" data-panes={tapes.length}>
      <div class="bar">
        <Heading>Replay</Heading>
        <a class="grows" href={shelf.href([])}>
          All recordings
        </a>
        {views[lead.game]?.debriefed && shelf.debrief && <a href={shelf.debrief(lead.id)}>Debrief and mark it</a>}
        <button type="button" disabled={tapes.length >= mostPanes} onClick={() => open("compare")}>
          Compare with…
        </button>
        <button type="button" onClick={() => open("link")}>
          Link to this tick
        </button>
      </div>
      <div class="panes">
        {tapes.map((tape, i) => {
          const others = [...tapes.keys()].filter((j) => j !== i);
          return (
            <Pane
              key={i}
              tape={tape}
              head={head}
              onView={(view) => {
                setTapes(tapes.with(i, new Tape(shelf, tape.replay, view)));
                pick(i);
              }}
              picked={picks[i]}
              onPick={(id) => pick(i, id)}
              toFront={i > 0 ? arranged([i, ...others]) : undefined}
              toClose={others.length > 0 ? arranged(others) : undefined}
            />
          );
        })}
      </div>
      <Transport lead={lead} head={head} tick={tick} bookmarks={annex.value?.bookmarks} />
      {lead.view_only ? (
        voices
      ) : (
        <aside aria-label="Bookmarks and branches">
          {voices}
          {annex.report}
          {annex.value && <Bookmarks {...side} bookmarks={annex.value.bookmarks} onChanged={annex.again} />}
          {annex.value && <Branches {...side} branches={annex.value.branches} />}
        </aside>
      )}
      {dialog && (
        <Modal
          title={dialog === "link" ? `Link to tick ${tick}` : "Compare with"}
          look="broad"
          onClose={() => setDialog(undefined)}
        >
          {() =>
            dialog === "link" ? (
              <Copyable
                label={`It opens ${ids.length > 1 ? "these recordings" : "this recording"} at this moment, with the same view${picks.some(Boolean) ? " and selection" : ""}`}
                text={new URL(address, location.href).href}
              />
            ) : (
              <Picker shelf={shelf} to={(id) => link(shelf, [...ids, id], { tick, views: chosen })} />
            )
          }
        </Modal>
      )}
    </div>
  );
}

/** Only the table can show a game that this page cannot draw. */
function viewOf(replay: Replay, asked = "0"): string {
  if ((asked === "table" && !replay.side) || replay.scene === undefined || !views[replay.game]) return "table";
  return replay.viewpoints[Number(asked)] ? asked : "0";
}

/** Moves the tapes with the playhead, which waits for any that is behind. It says whether one is. */
export function useProjector(head: Playhead, tapes: Tape[]): boolean {
  const redraw = useRedraw();
  const [waiting, setWaiting] = useState(true);
  useEffect(() => {
    let [behind, seen] = [true, ""];
    return everyFrame((now) => {
      head.advance(now, behind);
      behind = tapes.map((tape) => tape.show(head.time)).includes(false);
      setWaiting(behind);
      const state = [head.time, head.playing, head.speed, ...tapes.flatMap((t) => [t.shown?.tick, t.problem])].join();
      if (state !== seen) redraw();
      seen = state;
    });
  }, [head, tapes, redraw]);
  return waiting;
}

/** Keeps the address up to date, so that Reload keeps the place, and follows one that is typed in. */
function useAddress(address: string | undefined, follow: () => void): void {
  useLayoutEffect(() => {
    const before = location.hash; // and any other has yet to be followed
    const timer = setTimeout(() => address && location.hash === before && history.replaceState(null, "", address), 300);
    return () => clearTimeout(timer);
  }, [address]);
  const latest = useLatest(follow);
  useLayoutEffect(() => {
    const changed = () => latest.current();
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, [latest]);
}
