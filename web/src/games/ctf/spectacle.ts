import { Vector2 } from "three";
import { Cameras } from "../../space/cameras";
import { usualLook } from "../../space/looks";
import type { Site } from "../../space/rig";
import type { Subject } from "../../space/studio";
import { type Figure, flagOf, isWall, type Knowledge } from "./knowledge";
import type { Scene } from "./types";
import type { Emphasis, World } from "./world";

/** The world as a spectator moves about it. */
export class Spectacle implements Subject {
  readonly cameras: Cameras;
  look = usualLook;
  emphasis: Emphasis = { names: true };
  private known: Knowledge;
  private followed?: string;
  private readonly closed = new AbortController();

  constructor(
    private readonly world: World,
    private readonly scene: Scene,
    private readonly learn: (now: number) => Knowledge,
    onPick: (id?: string) => void,
  ) {
    this.known = learn(performance.now());
    this.cameras = new Cameras(world.viewport, this.site());
    this.listen(onPick);
  }

  get viewport() {
    return this.world.viewport;
  }

  get model() {
    return this.world.model;
  }

  get overlay() {
    return this.world.overlay;
  }

  emphasise(change: Partial<Emphasis>): void {
    this.emphasis = { ...this.emphasis, ...change };
    this.viewport.invalidate();
  }

  animate(now: number): void {
    this.known = this.learn(now);
    this.cameras.update();
    this.world.draw(now, this.known, { ...this.emphasis, sky: this.look.fill === "solid" });
  }

  close(): void {
    this.closed.abort();
    this.cameras.close();
  }

  /** A press that is not dragged picks a troop, or none. */
  private listen(onPick: (id?: string) => void): void {
    const { canvas } = this.viewport;
    const { signal } = this.closed;
    const at = (event: MouseEvent) => new Vector2(event.offsetX, event.offsetY);
    let pressed = new Vector2();
    const onMove = (event: PointerEvent) => {
      const pointed =
        event.type === "pointermove" && !event.buttons ? this.world.labels.pick(at(event))?.id : undefined;
      if (pointed !== this.emphasis.pointed) this.emphasise({ pointed });
      canvas.style.cursor = pointed ? "pointer" : "";
    };
    const onPress = (event: PointerEvent) => {
      pressed = at(event);
    };
    const onClick = (event: MouseEvent) =>
      at(event).distanceTo(pressed) < 5 && onPick(this.world.labels.pick(at(event))?.id);
    canvas.addEventListener("pointermove", onMove, { signal });
    canvas.addEventListener("pointerleave", onMove, { signal });
    canvas.addEventListener("pointerdown", onPress, { signal });
    canvas.addEventListener("click", onClick, { signal });
  }

  private site(): Site {
    const { land } = this.world;
    const { map, cell } = this.scene;
    const isOpen = (x: number, z: number) => !isWall(map, Math.floor(x / cell), Math.floor(z / cell));
    const base = { x: (map.allied.min.x + map.allied.max.x) / 2, z: (map.allied.min.z + map.allied.max.z) / 2 };
    return {
      ...{ width: land.width, depth: land.depth, eye: 5, isOpen, heightAt: (x, z) => land.heightAt(x, z) },
      entrance: land.at(isOpen(base.x, base.z) ? base : map.flag),
      landmark: land.at(map.flag),
      subject: () => {
        const figure = this.subject();
        return { position: land.at(figure ?? map.flag), heading: figure?.heading ?? 0 };
      },
    };
  }

  /** The chosen troop, or else the flag's carrier, or else the attacker who was nearest to the flag, until it falls. */
  private subject(): Figure | undefined {
    const { figures } = this.known;
    const flag = flagOf(this.known) ?? { ...this.scene.map.flag, carrier: undefined };
    const living = figures.filter(({ health }) => health > 0);
    const far = (f: Figure) => Math.hypot(f.x - flag.x, f.z - flag.z) + (f.team === "allied" ? 0 : 1e6);
    const figure =
      figures.find(({ id }) => id === this.emphasis.chosen) ??
      flag.carrier ??
      living.find(({ id }) => id === this.followed) ??
      living.sort((a, b) => far(a) - far(b))[0];
    this.followed = figure?.id;
    return figure;
  }
}
