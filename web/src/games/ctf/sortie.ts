import { Vector2, Vector3 } from "three";
import { ease } from "../../space/rig";
import type { Figure, Knowledge } from "./knowledge";
import { chest } from "./troops";
import type { Point } from "./types";
import { say } from "./words";
import type { World } from "./world";

/** Gives a command of the player's troop. */
export type Order = (operation: string, args: object) => void;

interface Player {
  learn(now: number): Knowledge;
  /** In milliseconds. */
  tick: number;
  self(known: Knowledge): Figure | undefined;
  order: Order;
  /** Is told of a press on another troop, and says whether it has a use for it. */
  take(figure: Figure): boolean;
}

const tilt = 0.62; // from the vertical

/** The world as a player sees it: from above their troop, with north up as on the plan. The pointer gives orders. */
export class Sortie {
  private known: Knowledge;
  private readonly pointer = new Vector2();
  private readonly centre = new Vector3();
  /** While a button is held to shoot: at a troop for as long as it is seen, or else at the pointer. */
  private aim?: { target?: string };
  private moved?: number;
  private readonly closed = new AbortController();

  constructor(
    private readonly world: World,
    private readonly player: Player,
  ) {
    this.known = player.learn(performance.now());
    const { canvas } = world.viewport;
    const { signal } = this.closed;
    // By a timer, so that a slow display does not slow the gun.
    const trigger = setInterval(() => this.shoot(), player.tick);
    signal.addEventListener("abort", () => clearInterval(trigger));
    const release = () => {
      this.aim = undefined;
    };
    canvas.addEventListener("pointerdown", (event) => this.press(event), { signal });
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => this.pointer.set(offsetX, offsetY), { signal });
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release, { signal });
  }

  animate(now: number): void {
    this.known = this.player.learn(now);
    const self = this.player.self(this.known);
    if (self) this.follow(self, now);
    this.world.draw(now, this.known, { chosen: self?.id, alias: say("ctf.you"), names: true });
  }

  close(): void {
    this.closed.abort();
  }

  /** The whole of the troop's sight stays in the picture, whichever way it turns. */
  private follow(self: Figure, now: number): void {
    const { camera } = this.world.viewport;
    const lead = 0.2 * self.sight;
    const ahead = this.world.land.at({
      x: self.x + lead * Math.cos(self.heading),
      z: self.z + lead * Math.sin(self.heading),
    });
    this.centre.lerp(ahead, this.moved === undefined ? 1 : ease((now - this.moved) / 1000, 2.5));
    this.moved = now;
    const distance = (2.75 * Math.max(self.sight, 30)) / Math.min(camera.aspect, 1);
    camera.position.setFromSphericalCoords(distance, tilt, 0).add(this.centre);
    camera.lookAt(this.centre);
  }

  private press({ offsetX, offsetY, button, shiftKey, pointerId }: PointerEvent): void {
    const self = this.player.self(this.known);
    if (!self || document.pointerLockElement) return;
    this.world.viewport.canvas.setPointerCapture(pointerId);
    const figure = this.world.labels.pick(this.pointer.set(offsetX, offsetY));
    if (button === 0 && figure && this.player.take(figure)) return;
    const target = figure && figure.team !== self.team ? figure.id : undefined;
    if (button === 2 || shiftKey || target) {
      this.aim = { target };
      this.shoot();
    } else if (button === 0) {
      const place = this.pointed(0);
      if (place) this.player.order("go_to", place);
    }
  }

  private shoot(): void {
    const { aim, known } = this;
    if (!aim) return;
    const place = aim.target ? known.figures.find(({ id }) => id === aim.target) : this.pointed(chest);
    if (place)
      for (const operation of ["look_at", "shoot_at"]) this.player.order(operation, { x: place.x, z: place.z });
  }

  /** Where the pointer is, at some height above the ground. */
  private pointed(above: number): Point | undefined {
    const { viewport, land } = this.world;
    const rough = viewport.unproject(this.pointer, this.centre.y + above);
    const place = rough && viewport.unproject(this.pointer, land.heightAt(rough.x, rough.z) + above);
    return place && { x: place.x, z: place.z };
  }
}
