// Where the person at this page hears from, and where each thing that they hear is.

import { ahead } from "../geometry";
import type { Eye } from "../picture";
import type { Things } from "../types";

export class Listener {
  readonly context = new AudioContext();
  private readonly sources = new Map<PannerNode, string>();

  /** Gives a node whose input is heard from a thing or a figure: fully within `min` metres, and not beyond `max`. */
  attach(id: string, min: number, max: number): PannerNode {
    const panner = new PannerNode(this.context, { distanceModel: "linear", refDistance: min, maxDistance: max });
    this.sources.set(panner, id);
    panner.connect(this.context.destination);
    return panner;
  }

  detach(panner: PannerNode): void {
    panner.disconnect();
    this.sources.delete(panner);
  }

  /** Call it for each frame of the display. */
  move(ear: Eye, things: Things): void {
    // Firefox's listener has no parameters, so these older calls are the ones that work everywhere.
    const forward = ahead({ x: 0, z: 0 }, ear.heading, 1);
    this.context.listener.setPosition(ear.x, ear.y, ear.z);
    this.context.listener.setOrientation(forward.x, 0, forward.z, 0, 1, 0);
    for (const [{ positionX, positionY, positionZ }, id] of this.sources) {
      const thing = things[id];
      if (thing) [positionX.value, positionY.value, positionZ.value] = [thing.x, (thing.y ?? 0) + 1, thing.z];
    }
  }

  close(): void {
    void this.context.close();
  }
}
