import { completeView } from "../net/change";
import type { RequestError } from "../net/http";
import { Socket } from "../net/socket";
import { completeReports } from "../play/reports";
import { Timeline } from "../play/timeline";
import type { End, Frame, FromTrial, Muster, Seat, ToTrial, Welcome } from "../wire.gen";

const pingEvery = 3000;

interface Seen {
  welcome?: Welcome;
  /** It runs on the clock of `performance.now()`. */
  timeline?: Timeline;
  muster?: Muster;
  moving?: boolean;
  lost?: boolean;
  end?: End;
  problem?: string;
}

/**
 * A watcher's side of the trial socket. Nothing that it does is timed, so it needs no agreement of
 * clocks: a timeline takes the difference between them for lag.
 */
export class Spectator {
  seen: Seen = {};
  latest?: Frame;
  private seat?: Seat;
  private socket?: Socket<FromTrial, ToTrial>;
  private answered = true;
  private closed = false;
  private readonly timer = setInterval(() => this.beat(), pingEvery);

  constructor(
    private readonly askForSeat: () => Promise<Seat>,
    private readonly changed: () => void,
  ) {
    this.sit();
  }

  /** Says how things stand, if that is anything but plain play. */
  get caption(): string | undefined {
    const { welcome, end, lost, moving, muster } = this.seen;
    if (end) return ["completed", "unknown"].includes(end.status) ? "The game is over." : "The game was stopped.";
    if (lost) return "Your connection to the game was lost. Trying again…";
    if (!welcome) return "Connecting to the game…";
    if (muster?.held) return "Paused by staff.";
    if (muster?.covered) return "An agent is standing in for someone who lost their connection.";
    if (muster?.absent) return moving ? "Playing, but someone is not connected." : "Waiting for someone to connect.";
    if (muster?.unready) return "Waiting for the players to say that they are ready.";
    return moving ? undefined : "Play is about to start.";
  }

  close(): void {
    this.closed = true;
    clearInterval(this.timer);
    this.socket?.close();
  }

  /** Gets a fresh ticket, since one soon expires. */
  private async sit(): Promise<void> {
    try {
      const seat = await this.askForSeat();
      this.seat = seat;
      if (this.closed) return;
      this.socket ??= new Socket({
        target: () => ({ url: seat.url, token: (this.seat ?? seat).ticket }),
        message: (message, arrived) => this.receive(message, arrived),
        lost: () => {
          this.update({ lost: true, moving: false });
          this.sit();
        },
      });
    } catch (error) {
      const { code, message } = error as RequestError;
      if (code || !this.socket) this.refused(code, message); // or else the socket tries again
    }
  }

  private beat(): void {
    if (this.answered) this.socket?.send({ ping: { client: performance.now() } });
    else this.socket?.reconnect();
    this.answered = !this.answered;
  }

  private refused(code: RequestError["code"], problem: string): void {
    this.close();
    this.update(code === "over" ? { end: { status: "unknown" } } : { problem });
  }

  private update(change: Seen): void {
    this.seen = { ...this.seen, ...change };
    this.changed();
  }

  private receive({ welcome, muster, pause, frame, end, error }: FromTrial, arrived: number): void {
    this.answered = true;
    if (frame) {
      this.take(frame, arrived);
    } else if (welcome) {
      this.latest = welcome.frame;
      this.update({ welcome, timeline: new Timeline(welcome), lost: false });
    } else if (muster) {
      this.update({ muster });
    } else if (pause) {
      this.update({ moving: false });
    } else if (end) {
      this.close();
      this.update({ end });
    } else if (error && error.code !== "denied") {
      this.refused(error.code, error.message); // a stale ticket is replaced on reconnecting
    }
  }

  private take(frame: Frame, arrived: number): void {
    const { welcome, moving } = this.seen;
    completeView(frame, this.latest);
    completeReports(frame, this.latest);
    this.latest = frame;
    // A pause moves the trial's clock against ours, so what was learnt of the lag no longer holds.
    if (welcome && !moving) this.update({ timeline: new Timeline({ ...welcome, frame }), moving: true });
    this.seen.timeline?.add(frame, arrived - frame.time);
  }
}
