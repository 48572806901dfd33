// The built-in sounds, under the names that games/scenario/models.go gives them.

/** Gives each sample in turn, from its time in seconds. */
type Wave = (t: number) => number;

const rate = 22_050;
const { sin, exp, PI, random, tanh } = Math;
const noise = () => 2 * random() - 1;

/** A tone whose pitch can change. The higher its `edge`, the harsher it is. */
function tone(pitch: Wave, edge = 1): Wave {
  let phase = 0;
  return (t) => {
    phase += (2 * PI * pitch(t)) / rate;
    return tanh(edge * (sin(phase) + 0.3 * sin(2 * phase)));
  };
}

/** Takes off what is above a pitch. */
function muffled(wave: Wave, pitch: number): Wave {
  let level = 0;
  return (t) => (level += (wave(t) - level) * (1 - exp((-2 * PI * pitch) / rate)));
}

/** It is open between two times, and does not click. */
const gate = (t: number, from: number, to: number) => Math.max(Math.min(1, 80 * (t - from), 80 * (to - t)), 0);

function mixed(...parts: Array<[wave: Wave, level: Wave]>): Wave {
  return (t) => parts.reduce((sum, [wave, level]) => sum + wave(t) * level(t), 0);
}

function pops(perSecond: number): Wave {
  let level = 0;
  return () => (level = random() < perSecond / rate ? random() : 0.99 * level);
}

// biome-ignore format: a table
const recipes: Record<string, [seconds: number, make: () => Wave] | undefined> = {
  alarm: [1, () => mixed([tone((t) => (t < 0.5 ? 970 : 800), 3), (t) => 0.16 * gate(t, 0, 1)])],
  beep: [0.3, () => mixed([tone(() => 1200), (t) => 0.25 * gate(t, 0, 0.25)])],
  crackle: [4, () => mixed([muffled(noise, 160), () => 0.9], [muffled(noise, 4000), pops(22)])],
  crash: [2, () => mixed([muffled(noise, 900), (t) => 1.6 * exp(-5 * t)], [tone((t) => 40 + 60 * exp(-9 * t), 2), (t) => 0.6 * exp(-7 * t)], [tone((t) => 3000 + 2500 * sin(Math.floor(31 * t) ** 2)), (t) => 0.12 * exp(-2.5 * t) * exp(-4 * ((31 * t) % 1))])],
  engine: [2, () => mixed([muffled(tone(() => 42, 5), 300), (t) => 0.3 + 0.08 * sin(42 * PI * t)], [muffled(noise, 400), () => 0.2])],
  groan: [4, () => mixed([muffled(tone((t) => 165 - 35 * t + 4 * sin(38 * t), 5), 650), (t) => (t < 1.5 ? 0.35 * sin((PI * t) / 1.5) ** 2 : 0)], [muffled(noise, 1200), (t) => (t > 2.5 ? 0.05 * sin((PI * (t - 2.5)) / 1.5) ** 2 : 0)])],
  hiss: [2, () => mixed([noise, () => 0.09])],
  horn: [0.8, () => mixed([tone(() => 415, 4), (t) => 0.16 * gate(t, 0, 0.75)], [tone(() => 520, 4), (t) => 0.16 * gate(t, 0, 0.75)])],
  ring: [3, () => mixed([tone((t) => (sin(40 * PI * t) > 0 ? 1300 : 1650)), (t) => 0.18 * (gate(t, 0, 0.4) + gate(t, 0.6, 1))])],
  siren: [4, () => mixed([tone((t) => 950 - 350 * Math.cos((PI * t) / 2), 2.5), () => 0.2])],
};

/** Makes a built-in sound, or fetches one of the user's. */
export async function soundOf(source: string, context: BaseAudioContext): Promise<AudioBuffer> {
  const [seconds, make] = recipes[source] ?? [];
  if (!seconds || !make) return context.decodeAudioData(await (await fetch(source)).arrayBuffer());
  const [buffer, wave] = [context.createBuffer(1, seconds * rate, rate), make()];
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, (_, i) => wave(i / rate)),
    0,
  );
  return buffer;
}
