// Colyseus as a careful lab would set it up for timing: absolute deadlines, staggered between rooms, and one JSON
// frame for both players. It has no game logic to speak of, and records nothing.
//
// Its argument is the size of a frame in bytes. It prints its port, and when its input closes, each room's log.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const period = 46;
const frameBytes = Number(process.argv[2]);
const logs = {};
let made = 0;

const round = (x) => Math.round(x * 100) / 100;
const spawn = (i) => ({ x: round(100.11 + i * 37), y: round(200.23 + i * 53), angle: 100 + i });
const encode = (tick, things) => JSON.stringify({ frame: { tick, time: tick * period, view: things } });

// As many things as fit, so that any rounding is in Colyseus's favour.
const things = [spawn(0)];
while (encode(100, [...things, spawn(things.length)]).length <= frameBytes) things.push(spawn(things.length));

class Trial extends Room {
  maxClients = 2;
  patchRate = null;
  things = structuredClone(things);
  inputs = [];
  log = { late: [], applied: {} };

  onCreate() {
    logs[this.roomId] = this.log;
    this.phase = (made++ * 0.618033988749895) % 1;
    this.onMessageBytes(0, (client, bytes) => this.inputs.push([client.sessionId, JSON.parse(bytes.toString()).input]));
  }

  onJoin(client) {
    this.log.applied[client.sessionId] = [];
    if (this.clients.length < this.maxClients) return;
    this.start = (Math.floor((performance.now() + 3000) / period) + this.phase) * period;
    this.schedule(1);
  }

  onDispose() {
    clearTimeout(this.timer);
  }

  schedule(tick) {
    const due = this.start + tick * period;
    // Node's timers count whole milliseconds, and can fire early.
    const wake = () => {
      const early = due - performance.now();
      if (early > 0) this.timer = setTimeout(wake, Math.ceil(early));
      else this.step(tick, -early);
    };
    this.timer = setTimeout(wake, Math.max(0, Math.ceil(due - performance.now())));
  }

  step(tick, late) {
    this.log.late.push(late);
    for (const [player, input] of this.inputs.splice(0)) {
      this.log.applied[player].push(tick);
      this.things[0].angle = (this.things[0].angle + input.value) % 360;
    }
    for (const thing of this.things) {
      thing.x = round((thing.x + 1.37) % 700);
      thing.y = round((thing.y + 0.91) % 600);
    }
    this.broadcastBytes(0, Buffer.from(encode(tick, this.things)), {});
    this.schedule(tick + 1);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("trial", Trial);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);

process.stdin.resume().on("end", () => {
  for (const log of Object.values(logs)) log.due = log.late.map((_, i) => (i + 1) * period);
  process.stdout.write(JSON.stringify(logs), () => process.exit());
});
