import { distance } from "../geometry";
import type { Eye } from "../picture";
import type { Things } from "../types";
import { Listener } from "./listener";
import { soundOf } from "./recipes";

const mostAtOnce = 16; // the nearest
const stillAfter = 400; // ms in which the exercise's clock has not moved

/** Keeps the things' sounds playing, each from as far in as the exercise's clock says. */
export class Sounds {
  readonly listener = new Listener();
  private readonly buffers = new Map<string, AudioBuffer | undefined>();
  private readonly playing = new Map<string, { source: AudioBufferSourceNode; panner: PannerNode }>();
  private clock = { time: 0, moved: Number.NEGATIVE_INFINITY };

  constructor(private readonly onProblem: (problem: string) => void) {}

  update(ear: Eye, things: Things, time: number, now: number): void {
    const { listener, playing } = this;
    const { context } = listener;
    if (context.state === "suspended" && navigator.userActivation?.isActive) void context.resume();
    const ran = time > this.clock.time && time < this.clock.time + 2000;
    if (time !== this.clock.time) this.clock = { time, moved: ran ? now : Number.NEGATIVE_INFINITY };

    const wanted = new Set<string>();
    const audible = Object.entries(now - this.clock.moved < stillAfter ? things : {})
      .filter(([, thing]) => thing.sound?.since && !thing.hidden)
      .sort(([, a], [, b]) => distance(a, ear) - distance(b, ear));
    for (const [id, { sound }] of audible) {
      const buffer = sound && this.bufferOf(sound.source);
      if (!sound || !buffer || wanted.size === mostAtOnce) continue;
      const into = Math.max(time - (sound.since ?? 0), 0) / 1000;
      const key = JSON.stringify([id, sound]);
      if (!sound.loop && into > buffer.duration) continue;
      wanted.add(key);
      if (playing.has(key)) continue;
      const source = new AudioBufferSourceNode(context, { buffer, loop: Boolean(sound.loop) });
      const panner = listener.attach(id, sound.min, sound.max);
      source.connect(panner);
      source.start(0, into < 0.2 ? 0 : into % buffer.duration);
      playing.set(key, { source, panner });
    }
    for (const [key, { source, panner }] of playing) {
      if (wanted.has(key)) continue;
      source.stop();
      listener.detach(panner);
      playing.delete(key);
    }
    listener.move(ear, things);
  }

  private bufferOf(source: string): AudioBuffer | undefined {
    if (!this.buffers.has(source)) {
      this.buffers.set(source, undefined);
      soundOf(source, this.listener.context).then(
        (buffer) => this.buffers.set(source, buffer),
        (error: Error) => this.onProblem(error.message),
      );
    }
    return this.buffers.get(source);
  }
}
