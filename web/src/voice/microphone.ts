// The page's one microphone, which is open only while something on it needs one.

import { useEffect } from "preact/hooks";
import { recall, remember } from "../storage";
import { useRedraw } from "../ui/hooks";

type Fault = "insecure" | "refused" | "missing" | "busy";

/** What a person has chosen. It outlasts a game, and a reload. */
interface Choices {
  device?: string;
  pushToTalk?: boolean;
  muted?: boolean;
}

/** Choices belong to a link, so that a lab's next participant does not begin muted. */
const key = () => `microphone:${location.pathname}`;

/** Keeps it open from one screen to the next. */
const linger = 1000;

const faults: Record<string, Fault> = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
};

class Microphone {
  choices = recall<Choices>(key()) ?? {};
  track?: MediaStreamTrack;
  fault?: Fault;
  devices: MediaDeviceInfo[] = [];

  private readonly users = new Set<() => void>();
  private request?: object;
  private timer = 0;

  choose(change: Choices): void {
    this.choices = { ...this.choices, ...change };
    remember(key(), this.choices);
    if (change.device) void this.open();
    this.changed();
  }

  async open(): Promise<void> {
    const request = {};
    this.close();
    this.request = request;
    try {
      if (!navigator.mediaDevices) throw new Error("insecure");
      const [track] = (await this.ask()).getAudioTracks();
      if (this.request !== request) return track?.stop();
      track?.addEventListener("ended", () => this.open()); // it was unplugged, or taken away
      this.track = track;
      this.devices = (await navigator.mediaDevices.enumerateDevices()).filter((d) => d.kind === "audioinput");
    } catch (error) {
      if (this.request === request)
        this.fault = isSecureContext ? (faults[(error as Error).name] ?? "busy") : "insecure";
    }
    this.changed();
  }

  /** Falls back on the usual device if the chosen one has gone. The page shows which it has. */
  private ask(): Promise<MediaStream> {
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
    const usual = () => navigator.mediaDevices.getUserMedia({ audio });
    const exact = this.choices.device;
    return exact
      ? navigator.mediaDevices.getUserMedia({ audio: { ...audio, deviceId: { exact } } }).catch(usual)
      : usual();
  }

  use(changed: () => void): () => void {
    clearTimeout(this.timer);
    this.users.add(changed);
    if (!this.request) void this.open();
    changed();
    return () => {
      this.users.delete(changed);
      if (this.users.size === 0) this.timer = setTimeout(() => this.close(), linger);
    };
  }

  private close(): void {
    this.track?.stop();
    this.track = this.fault = this.request = undefined;
  }

  private changed(): void {
    for (const user of this.users) user();
  }
}

const microphone = new Microphone();

export function useMicrophone(): Microphone {
  const redraw = useRedraw();
  useEffect(() => microphone.use(redraw), [redraw]);
  return microphone;
}
