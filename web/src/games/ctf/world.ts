import { Group, MathUtils } from "three";
import { Outdoors } from "../../space/outdoors";
import type { Viewport } from "../../space/viewport";
import type { Knowledge } from "./knowledge";
import { type Labelling, Labels } from "./labels";
import { type Art, Land } from "./land";
import { Marks } from "./marks";
import { Flag, Packs, Shots } from "./things";
import { Troops } from "./troops";
import type { Scene } from "./types";

export interface Emphasis extends Labelling {
  /** Whose sight is shown, besides the chosen troop's: everyone's, or by default that of a role with partial sight. */
  allCones?: boolean;
  sky?: boolean;
}

/** The match in three dimensions, for a spectator or a player. It leaves the camera to them. */
export class World {
  readonly model = Object.assign(new Group(), { name: "capture the flag" });
  readonly land: Land;
  readonly labels: Labels;
  private readonly outdoors: Outdoors;
  private readonly marks: Marks;
  private readonly actors: Array<Troops | Packs | Flag | Shots>;
  private shown?: { frame: unknown; time: number };

  constructor(
    readonly viewport: Viewport,
    readonly overlay: HTMLCanvasElement,
    scene: Scene,
    art: Art,
  ) {
    const land = new Land(scene, art);
    this.land = land;
    this.outdoors = new Outdoors(viewport, land.width, land.depth);
    this.labels = new Labels(overlay, viewport, land, scene);
    this.marks = new Marks(land, scene);
    this.actors = [new Troops(land, scene.troops.length), new Packs(land), new Flag(land), new Shots(land, scene)];
    this.model.add(land, this.outdoors.country, ...this.actors);
    viewport.scene.add(this.model, this.marks);
  }

  /** Draws it, if it or the camera has moved. */
  draw(now: number, known: Knowledge, emphasis: Emphasis): void {
    const { viewport, marks } = this;
    if (this.shown?.frame !== known.moment.from || this.shown.time !== known.time) viewport.invalidate();
    this.shown = { frame: known.moment.from, time: known.time };
    if (!viewport.isDue(now)) return;

    // The more of the field is in view, the larger than life its figures are, unless that would make a heap of them.
    const { position, fov } = viewport.camera;
    const span = position.y * Math.tan(MathUtils.degToRad(fov / 2));
    const boost = 1 + MathUtils.smoothstep(span, 15, 90) * (known.figures.length > 60 ? 0.15 : 0.6);
    for (const actor of this.actors) actor.show(known, boost);

    const all = emphasis.allCones || !known.whole;
    const seeing = known.figures.filter(({ id, troop }) => troop?.health && (all || id === emphasis.chosen));
    marks.showSight(seeing, !known.whole);
    marks.showRoute(
      known.figures.find(({ id }) => id === emphasis.chosen),
      boost,
    );
    this.outdoors.update(emphasis.sky, known.whole ? 1 : 0.55);
    viewport.draw();
    this.labels.show(known, boost, emphasis);
  }
}
