/** A sound that is made on the spot: a sweep of pitch, or of a filter over noise, that fades out. */
export interface Sound {
  wave: OscillatorType | "noise";
  from: number; // Hz
  to: number;
  seconds: number;
  gain: number;
}

let context: AudioContext | undefined;

/** Browsers allow sound only after a press, so call this from one. */
export function allowSound(): void {
  context ??= new AudioContext({ latencyHint: "interactive" });
  void context.resume();
}

export const isAudible = () => context?.state === "running";

export const silence = (): void => void context?.suspend();

export function play({ wave, from, to, seconds, gain }: Sound): void {
  if (context?.state !== "running") return;
  const start = context.currentTime;
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + seconds);
  volume.connect(context.destination);

  const filter = new BiquadFilterNode(context);
  const source = wave === "noise" ? noise(context, seconds) : new OscillatorNode(context, { type: wave });
  const swept = source instanceof OscillatorNode ? source.frequency : filter.frequency;
  filter.frequency.value = 6000;
  swept.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  source.connect(filter).connect(volume);
  source.start(start);
  source.stop(start + seconds);
}

function noise(audio: AudioContext, seconds: number): AudioBufferSourceNode {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
