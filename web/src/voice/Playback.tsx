import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Playhead } from "../play/playhead";
import { useAnswer } from "../replay/answer";
import { routeOf, type Shelf } from "../replay/shelf";
import { capitalise, Notice } from "../ui/parts";
import type { Conversation, Replay, Soundtrack, Turn } from "../wire.gen";
import { nameOfChannel } from "./names";

/** Seconds by which a voice may stray from the picture. Short of that, its pace brings it back. */
const slack = 0.25;

/** Beyond these speeds, speech cannot be followed. */
const [slowest, fastest] = [0.5, 2];

interface Props {
  shelf: Shelf;
  replay: Replay;
  head: Playhead;
  /** The picture is waiting for frames. */
  waiting: boolean;
}

/** What people said in a recording, in step with its playhead. It must be drawn whenever that moves. */
export function Playback({ shelf, replay, head, waiting }: Props) {
  const said = useAnswer(replay.id, async () =>
    replay.side ? undefined : shelf.ask<Conversation>(`${routeOf(replay.id)}/voice`),
  );
  const [silenced, setSilenced] = useState<string[]>([]);
  const [broken, setBroken] = useState(false);
  const id = useId();
  const { turns = [], tracks = [] } = said.value ?? {};
  if (turns.length === 0) return said.problem ? <Notice>{said.problem}</Notice> : null;

  const audible = head.speed >= slowest && head.speed <= fastest;
  const nameOf = (turn: Turn) => capitalise(turn.label ?? turn.player);
  const speakers = [...new Map(turns.map((turn) => [turn.player, nameOf(turn)]))];
  const past = turns.filter((turn) => turn.from_ms <= head.time);
  const next = turns.find((turn) => turn.from_ms > head.time + 500);
  const toggle = (player: string, on: boolean) =>
    setSilenced(on ? silenced.filter((other) => other !== player) : [...silenced, player]);
  return (
    <section class="voice voice-playback" aria-labelledby={id}>
      <h2 id={id}>Voices</h2>
      <ul class="bare talkers">
        {speakers.map(([player, name]) => {
          const now = past.findLast((turn) => turn.player === player && turn.kind === "spoke");
          const speaking = now && head.time <= now.to_ms + 300;
          const recorded = tracks.some((track) => track.player === player);
          return (
            <li key={player} data-speaking={speaking ? "" : undefined}>
              <label>
                <input
                  type="checkbox"
                  disabled={!recorded}
                  checked={recorded && !silenced.includes(player)}
                  onChange={(e) => toggle(player, e.currentTarget.checked)}
                />{" "}
                {name}
              </label>{" "}
              <span class="quiet">
                {[
                  speaking && `speaking: ${nameOfChannel(now.channel ?? "")}`,
                  !(speaking ? now.recorded : recorded) && "not recorded",
                ]
                  .filter(Boolean)
                  .join(", ")}
              </span>
            </li>
          );
        })}
      </ul>
      {past
        .filter((turn) => turn.kind === "typed")
        .slice(-3)
        .map((turn) => (
          <p key={turn}>
            <span class="quiet">{nameOf(turn)}</span> <bdi>{turn.text}</bdi>
          </p>
        ))}
      {!audible && tracks.length > 0 && <p class="quiet">Voices play at half to twice the usual speed.</p>}
      {broken && <Notice>A voice cannot be played. Its file is damaged, or this browser lacks Ogg Opus.</Notice>}
      <button type="button" disabled={!next} onClick={() => next && head.seek(next.from_ms - 300)}>
        Next thing said
      </button>
      {tracks.map((track) => (
        <Player
          key={track}
          track={track}
          src={shelf.address(`${routeOf(track.recording)}/voice/${track.seat}`)}
          head={head}
          on={head.playing && !waiting && audible && !silenced.includes(track.player)}
          onError={() => setBroken(true)}
        />
      ))}
    </section>
  );
}

interface PlayerProps {
  track: Soundtrack;
  src: string;
  head: Playhead;
  on: boolean;
  onError(): void;
}

function Player({ track, src, head, on, onError }: PlayerProps) {
  const ref = useRef<HTMLAudioElement>(null);
  useLayoutEffect(() => {
    const [audio, time] = [ref.current, head.time / 1000];
    if (!audio || audio.readyState === audio.HAVE_NOTHING) return;
    const due = on && !document.hidden && head.time >= track.from && head.time < track.until && time < audio.duration;
    if (!due) return audio.pause();
    const behind = time - audio.currentTime;
    if (!audio.seeking && (audio.paused || Math.abs(behind) > slack * head.speed)) audio.currentTime = time;
    audio.playbackRate = head.speed * (Math.abs(behind) < 0.05 ? 1 : 1 + 0.08 * Math.sign(behind));
    if (audio.paused) audio.play().catch(() => {}); // it was paused again meanwhile
  });
  // A hidden page is not drawn, and its playhead waits.
  useEffect(() => {
    const stop = () => ref.current?.pause();
    document.addEventListener("visibilitychange", stop);
    return () => document.removeEventListener("visibilitychange", stop);
  }, []);
  // biome-ignore lint/a11y/useMediaCaption: there is no transcript of speech
  return <audio ref={ref} src={src} preload="metadata" data-player={track.player} onError={onError} />;
}
