// How someone with no figure sees: the trainer, a spectator, or a part on the radio.

import { type Eye, type Orbit, overlooking } from "./picture";
import type { Sitting } from "./sitting";
import { eyeOf } from "./walker";

export class Watcher {
  /** The figure that it keeps with, and whether it sees through their eyes. */
  following?: string;
  within = false;
  /** Whether hidden things and zones are drawn. */
  secrets = true;
  onPlan = false;
  private own?: { layout: string; orbit: Orbit };

  constructor(private readonly sitting: Sitting) {}

  get orbit(): Orbit {
    const { ground, objects } = this.sitting.view;
    if (this.own?.layout !== ground.layout) {
      this.own = { layout: ground.layout, orbit: overlooking(Object.values(objects), ground.size) };
    }
    return this.own.orbit;
  }

  get eye(): Eye {
    const { orbit, following = "" } = this;
    const figure = this.sitting.things[following];
    if (figure) orbit.at = figure;
    return figure && this.within ? eyeOf(figure, following) : orbit.eye;
  }

  set(change: Partial<Pick<Watcher, "following" | "within" | "secrets" | "onPlan">>): void {
    const figure = this.following === undefined && this.sitting.things[change.following ?? ""];
    if (figure) Object.assign(this.orbit, { heading: figure.heading, pitch: -20, range: 8 });
    Object.assign(this, change);
    this.sitting.changed();
  }

  fly(forwards: number, right: number): void {
    if (!forwards && !right) return;
    if (this.following) this.set({ following: undefined });
    this.orbit.fly(forwards, right);
  }
}
