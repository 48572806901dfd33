import type { Heard } from "../wire.gen";

/** Seconds over which a voice glides to a new place or loudness. */
const glide = 0.05;

let shared: AudioContext | undefined;

/** Voices have a context of their own, so that they go on when a game is silenced. */
export function audio(): AudioContext {
  if (!shared) {
    shared = new AudioContext({ latencyHint: "interactive" });
    // After a reload, a browser may want a press before it plays anything.
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => shared?.resume(), true);
  }
  void shared.resume();
  return shared;
}

/** Plays one person's voice, as the server says that it sounds from here. */
export class Loudspeaker {
  private readonly element = new Audio();
  private readonly source: AudioNode;
  private readonly filter = new BiquadFilterNode(audio(), { type: "allpass", frequency: 1400, Q: 0.7 });
  private readonly volume = new GainNode(audio(), { gain: 0 });
  private readonly panner = new PannerNode(audio(), { rolloffFactor: 0, positionZ: -1 });

  constructor(track: MediaStreamTrack) {
    const mediaStream = new MediaStream([track]);
    // Chromium decodes a call's track only while an element plays it.
    Object.assign(this.element, { srcObject: mediaStream, muted: true });
    this.element.play().catch(() => {});
    this.source = new MediaStreamAudioSourceNode(audio(), { mediaStream });
    this.source.connect(this.filter).connect(this.volume).connect(this.panner).connect(audio().destination);
  }

  /** One that is out of the mix needs no silencing, since nothing of it is sent. */
  place({ channel, gain, bearing = 0 }: Heard): void {
    const [now, angle] = [this.panner.context.currentTime, (bearing * Math.PI) / 180];
    this.filter.type = channel === "radio" ? "bandpass" : "allpass";
    this.panner.panningModel = channel === "near" ? "HRTF" : "equalpower";
    this.volume.gain.setTargetAtTime(gain, now, glide);
    this.panner.positionX.setTargetAtTime(Math.sin(angle), now, glide);
    this.panner.positionZ.setTargetAtTime(-Math.cos(angle), now, glide);
  }

  close(): void {
    this.source.disconnect();
    this.panner.disconnect();
    this.element.srcObject = null;
  }
}

/** Sounds a note on the left, and then a higher one on the right. */
export function chime(): void {
  const context = audio();
  for (const [i, pan] of [-1, 1].entries()) {
    const at = context.currentTime + 0.6 * i;
    const note = new OscillatorNode(context, { frequency: 440 + 220 * i });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.6);
    note.connect(volume).connect(new StereoPannerNode(context, { pan })).connect(context.destination);
    note.start(at);
    note.stop(at + 0.6);
  }
}
