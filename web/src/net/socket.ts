import { protocol } from "../wire.gen";
import { address } from "./http";

interface Handlers<In> {
  /** Gives the address and the token, afresh for each connection. */
  target(): { url: string; token: string };
  /** `arrived` is on the clock of `performance.now()`. */
  message(message: In, arrived: number): void;
  lost(): void;
}

const firstRetry = 300;
const slowestRetry = 3000;

/** A WebSocket that says hello, and reconnects until it is closed. */
export class Socket<In, Out> {
  /** Counts the messages that this connection has carried, after its hello. */
  sent = 0;
  private ws?: WebSocket;
  private retry = firstRetry;
  private timer = 0;

  constructor(private readonly handlers: Handlers<In>) {
    this.connect();
  }

  private connect(): void {
    const { url, token } = this.handlers.target();
    const ws = new WebSocket(address(url).replace(/^http/, "ws"));
    ws.onopen = () => ws.send(JSON.stringify({ hello: { protocol, token } }));
    ws.onclose = () => this.reconnect();
    ws.onmessage = (event) => {
      const arrived = performance.now();
      const message = JSON.parse(event.data);
      if (!message.error) this.retry = firstRetry;
      this.handlers.message(message, arrived);
    };
    this.ws = ws;
    this.sent = 0;
  }

  /** Sends a message, or drops it if there is no connection. */
  send(message: Out): void {
    if (this.ws?.readyState !== WebSocket.OPEN) return;
    this.ws.send(JSON.stringify(message));
    this.sent++;
  }

  /** Gives up on this connection, which may be dead without having closed, and makes another. */
  reconnect(): void {
    this.close();
    this.timer = setTimeout(() => this.connect(), this.retry);
    this.retry = Math.min(2 * this.retry, slowestRetry);
    this.handlers.lost();
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.ws) return;
    this.ws.onopen = this.ws.onclose = this.ws.onmessage = null;
    this.ws.close();
    this.ws = undefined;
  }
}
