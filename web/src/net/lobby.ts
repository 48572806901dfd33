import type { FromLobby, Error as Refusal, Status, ToLobby } from "../wire.gen";
import { Socket } from "./socket";

// A refresh keeps the ticket fresh, and its answer shows that the connection lives.
const refreshEvery = 15_000;

interface LobbyState {
  status?: Status;
  /** The connection has dropped, and is being made again. */
  lost?: boolean;
  /** A commitment died with a connection, and has not been made again. */
  uncommitted?: boolean;
  /** A request has yet to be answered. Sending it twice could cost a try. */
  pending?: boolean;
  /** Why the hub will not have this page back. */
  refused?: Refusal;
  /** Why the latest request did not work. */
  problem?: Refusal;
}

/** One participant's side of the lobby socket, for as long as the page is open. */
export class Lobby {
  state: LobbyState = {};
  private readonly socket: Socket<FromLobby, ToLobby>;
  private readonly heartbeat = setInterval(() => this.beat(), refreshEvery);
  private answered = true;
  /** Which of the connection's messages is the pending one. */
  private asked = 0;
  /** The hub's clock less this computer's, which may be set wrongly. */
  private offset = 0;

  constructor(
    token: string,
    private readonly changed: () => void,
  ) {
    this.socket = new Socket({
      target: () => ({ url: "ws/lobby", token }),
      message: (message) => this.receive(message),
      lost: () => {
        const { phase, step } = this.state.status ?? {};
        const committed = phase === "waiting" && step?.id !== 0;
        this.update({ lost: true, pending: false, uncommitted: committed || this.state.uncommitted });
      },
    });
  }

  /** Tells how long it is until a time, by the hub's clock. */
  until(time: string): number {
    return Date.parse(time) - Date.now() - this.offset;
  }

  /** Whether a request can be made now. */
  get free(): boolean {
    return !this.state.lost && !this.state.pending;
  }

  send(message: ToLobby): void {
    if (!this.free) return;
    this.socket.send(message);
    this.asked = this.socket.sent;
    this.update({ pending: true, problem: undefined, uncommitted: false });
  }

  /** Dismisses the messages up to this one. To say so twice does no harm. */
  read(message: number): void {
    this.socket.send({ read: { message } });
  }

  refresh(): void {
    this.socket.send({ refresh: {} });
  }

  private beat(): void {
    if (this.answered) this.refresh();
    else this.socket.reconnect();
    this.answered = false;
  }

  private update(change: LobbyState): void {
    this.state = { ...this.state, ...change };
    this.changed();
  }

  private receive({ status, error }: FromLobby): void {
    this.answered = true;
    if (status) {
      const before = this.state;
      this.offset = Date.parse(status.now) - Date.now();
      const problem = before.lost || before.status?.phase !== status.phase ? undefined : before.problem;
      const uncommitted = before.uncommitted && status.phase === "reading";
      // A status that was sent for some other reason may have crossed with the request.
      const pending = before.pending && (status.heard ?? 0) < this.asked;
      this.update({ status, problem, uncommitted, pending, lost: false });
    } else if (error?.code === "denied" || error?.code === "replaced") {
      clearInterval(this.heartbeat);
      this.socket.close();
      this.update({ refused: error, status: undefined });
    } else if (error) {
      // A message that is out of turn has crossed with a status, which tells more than the error.
      this.update({ problem: error.code === "bad_message" ? undefined : error, pending: false });
    }
  }
}
