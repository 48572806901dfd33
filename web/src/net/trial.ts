import { Timeline } from "../play/timeline";
import type {
  Advice,
  End,
  Frame,
  FromTrial,
  FromVoice,
  Hindered,
  Muster,
  Pong,
  Ready,
  Remark,
  Review,
  Seat,
  Start,
  ToTrial,
  ToVoice,
  Welcome,
} from "../wire.gen";
import { completeView } from "./change";
import { Clock } from "./clock";
import { Socket } from "./socket";

const roundEvery = 3000;
const probeLimit = 4000;
const remarksKept = 100;

interface TrialState {
  /** These two outlive a lost connection, so that the picture stays. */
  welcome?: Welcome;
  timeline?: Timeline;

  /** The clocks agree, so the seat can be taken. */
  connected?: boolean;
  seated?: boolean;
  lost?: boolean;
  muster?: Muster;
  start?: Start;
  /** The trial's clock has stopped, until the next start. */
  paused?: boolean;
  /** All that this page has been shown, oldest first. */
  advice?: Advice[];
  /** What people have typed in place of speaking, oldest first. */
  remarks?: Remark[];
  /** The game is over, and the coach is summing up. */
  review?: Review;
  end?: End;
  problem?: string;
}

interface Owner {
  /** Gives the seat, with its latest ticket. */
  seat(): Seat;
  needTicket(): void;
  changed(): void;
}

/** One player's side of the trial socket. */
export class TrialClient {
  state: TrialState = {};
  /** Takes the messages about a call, while there is one. */
  onVoice?: (message: FromVoice) => void;
  private readonly clock = new Clock();
  private timer = 0;
  private latest?: Frame;
  private readonly socket: Socket<FromTrial, ToTrial>;

  constructor(private readonly owner: Owner) {
    this.socket = new Socket({
      target: () => ({ url: owner.seat().url, token: owner.seat().ticket }),
      message: (message, arrived) => this.receive(message, arrived),
      lost: () => {
        clearTimeout(this.timer);
        owner.needTicket();
        this.update({ lost: true, connected: false, seated: false });
      },
    });
  }

  /** Reads the worker's clock. */
  now(): number {
    return this.clock.toWorker(performance.now());
  }

  /** Converts a reading of `performance.now()` to the trial's clock, which is negative until play begins. */
  trialTime(local: number): number {
    return this.clock.toWorker(local) - (this.state.start?.at ?? Number.POSITIVE_INFINITY);
  }

  ready(ready: Ready): void {
    if (!this.state.connected || this.state.seated) return;
    this.socket.send({ ready });
    this.update({ seated: true });
  }

  /** Sends a change of a control that happened at `local`, a reading of `performance.now()`. */
  input(control: string, value: number, local: number): void {
    this.socket.send({ input: { control, value, at: this.clock.toWorker(local), seen: this.state.timeline?.shown } });
  }

  command(control: string, args: object): void {
    this.socket.send({ input: { control, args, at: this.now(), seen: this.state.timeline?.shown } });
  }

  advise(args: Advice): void {
    this.socket.send({ input: { control: "coach.advise", args } });
  }

  /** Ends the coach's time after the game. */
  done(): void {
    this.socket.send({ done: { tick: this.state.timeline?.shown ?? 0 } });
  }

  voice(voice: ToVoice): void {
    this.socket.send({ voice });
  }

  hindered(by: Hindered["by"]): void {
    this.socket.send({ hindered: { by } });
  }

  close(): void {
    clearTimeout(this.timer);
    this.socket.close();
  }

  private update(change: TrialState): void {
    this.state = { ...this.state, ...change };
    this.owner.changed();
  }

  private receive(message: FromTrial, arrived: number): void {
    const { welcome, pong, muster, start, pause, frame, advice, review, voice, end, error } = message;
    if (frame) {
      completeView(frame, this.latest);
      this.latest = frame;
      const known = this.clock.synchronised && this.state.start !== undefined && !this.state.paused;
      this.state.timeline?.add(frame, known ? this.trialTime(arrived) - frame.time : undefined);
    } else if (pong) {
      this.takePong(pong, arrived);
    } else if (welcome) {
      this.latest = welcome.frame;
      this.update({ welcome, timeline: new Timeline(welcome), lost: false });
      this.probe();
    } else if (muster) {
      this.update({ muster });
    } else if (start) {
      this.update({ start, paused: false });
    } else if (pause) {
      this.update({ paused: true });
    } else if (advice) {
      this.update({ advice: [...(this.state.advice ?? []), advice], problem: undefined });
    } else if (voice?.text) {
      this.update({ remarks: [...(this.state.remarks ?? []).slice(-remarksKept), voice.text] });
    } else if (voice) {
      this.onVoice?.(voice);
    } else if (review) {
      this.update({ review });
    } else if (end || error?.code === "over" || error?.code === "replaced") {
      this.close();
      this.update({ end: end ?? { status: "unknown" }, lost: false });
    } else if (error && error.code !== "denied") {
      this.update({ problem: error.message }); // a stale ticket is replaced on reconnecting
    }
  }

  private probe(): void {
    this.timer = setTimeout(() => this.socket.reconnect(), probeLimit);
    this.socket.send({ ping: { client: performance.now() } });
  }

  private takePong(pong: Pong, arrived: number): void {
    clearTimeout(this.timer);
    const best = this.clock.add(pong, arrived);
    if (!best) {
      this.probe();
      return;
    }
    this.socket.send({ clock: best });
    this.timer = setTimeout(() => this.probe(), roundEvery);
    if (!this.state.connected) this.update({ connected: true });
  }
}
