import type { Pong, Clock as Sample } from "../wire.gen";

const probesPerRound = 8;
const roundsKept = 4;

/**
 * Estimates the worker's clock by Cristian's algorithm. A probe's answer was stamped at some moment
 * of its round trip, so taking the middle is wrong by at most half of it, and the shortest trip of a
 * round is the one to keep. The offset in use is the best of the last few rounds: that follows drift,
 * yet seldom steps between two presses whose interval is being judged.
 */
export class Clock {
  private probes: Sample[] = [];
  private rounds: Sample[] = [];
  private offset = 0;

  get synchronised(): boolean {
    return this.rounds.length > 0;
  }

  /** Converts a reading of `performance.now()`. */
  toWorker(local: number): number {
    return local + this.offset;
  }

  /** Takes a probe's answer. If it ends a round, returns the round's best. */
  add(pong: Pong, arrived: number): Sample | undefined {
    this.probes.push({ offset: pong.worker - (pong.client + arrived) / 2, round_trip: arrived - pong.client });
    if (this.probes.length < probesPerRound) return undefined;
    const best = shortest(this.probes);
    this.probes = [];
    this.rounds = [...this.rounds, best].slice(-roundsKept);
    this.offset = shortest(this.rounds).offset;
    return best;
  }
}

function shortest(samples: Sample[]): Sample {
  return samples.reduce((best, sample) => (sample.round_trip < best.round_trip ? sample : best));
}
