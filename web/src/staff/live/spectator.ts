import { Socket } from "../../net/socket";
import { Timeline } from "../../play/timeline";
import type { End, Frame, FromTrial, Muster, Seat, ToTrial, Welcome } from "../../wire.gen";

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
  private readonly socket: Socket<FromTrial, ToTrial>;
  private readonly timer: number;
  private answered = true;

  constructor(
    seat: Seat,
    private readonly changed: () => void,
  ) {
    this.socket = new Socket({
      target: () => ({ url: seat.url, token: seat.ticket }),
      message: (message, arrived) => this.receive(message, arrived),
      lost: () => this.update({ lost: true, moving: false }),
    });
    this.timer = setInterval(() => {
      if (this.answered) this.socket.send({ ping: { client: performance.now() } });
      else this.socket.reconnect();
      this.answered = !this.answered;
    }, pingEvery);
  }

  close(): void {
    clearInterval(this.timer);
    this.socket.close();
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
      this.update({ welcome, timeline: new Timeline(welcome), lost: false });
    } else if (muster) {
      this.update({ muster });
    } else if (pause) {
      this.update({ moving: false });
    } else if (end || error) {
      this.close();
      const over = end ?? (error?.code === "over" ? { status: "ended" } : undefined);
      this.update({ end: over, problem: over ? undefined : error?.message, lost: false });
    }
  }

  private take(frame: Frame, arrived: number): void {
    const { welcome, moving } = this.seen;
    // A pause moves the trial's clock against ours, so what was learnt of the lag no longer holds.
    if (welcome && !moving) this.update({ timeline: new Timeline({ ...welcome, frame }), moving: true });
    this.seen.timeline?.add(frame, arrived - frame.time);
  }
}
