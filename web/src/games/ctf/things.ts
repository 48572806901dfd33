// The packs, the flag and the shots.

import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  OctahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  type Vector3,
} from "three";
import { box, Crowd, model, painting, part, scatter } from "../../space/shapes";
import { flagOf, type Knowledge, recent } from "./knowledge";
import type { Land } from "./land";
import { chest } from "./troops";
import { colourOf, colours, type Scene, viewOf } from "./types";

const place = new Object3D();
const mostPacks = 2000;

export class Packs extends Group {
  private readonly kinds: Record<string, Crowd | undefined>;

  constructor(private readonly land: Land) {
    super();
    this.name = "packs";
    const cross = [box([1.7, 1.36, 0.55], colours.medic), box([0.55, 1.36, 1.7], colours.medic)];
    const medic = model(box([2.4, 1.3, 2.1], "white"), box([2.44, 0.2, 2.14], "#9aa"), ...cross);
    const rounds = [-0.7, 0, 0.7].map((x) => part(new CylinderGeometry(0.12, 0.27, 1.3, 6), colours.flag, [x, 1.2, 0]));
    const ammo = model(box([2.5, 1.3, 1.6], colours.ammo), box([2.54, 0.35, 1.64], colours.flag), ...rounds);
    this.kinds = { medic: new Crowd("medic packs", medic, mostPacks), ammo: new Crowd("ammo packs", ammo, mostPacks) };
    this.add(...(Object.values(this.kinds) as Crowd[]));
  }

  show({ packs, time }: Knowledge, boost: number): void {
    for (const crowd of Object.values(this.kinds)) crowd?.empty();
    for (const { id, kind, pos } of packs) {
      place.position.copy(this.land.at(pos, boost * (1 + 0.2 * Math.sin(time / 400 + id))));
      place.rotation.set(0, time / 1500 + id, 0);
      place.scale.setScalar(boost);
      place.updateMatrix();
      this.kinds[kind]?.put(place.matrix);
    }
  }
}

export const flagHeight = 13;

export class Flag extends Group {
  private readonly cloth = new PlaneGeometry(7, 4.4, 12, 1).translate(3.5, flagHeight - 2.6, 0);

  constructor(private readonly land: Land) {
    super();
    this.name = "flag";
    const shaft = part(new CylinderGeometry(0.2, 0.2, flagHeight, 6), "#30343c", [0, flagHeight / 2, 0]);
    const pole = model(shaft, part(new SphereGeometry(0.5, 8, 6), colours.flag, [0, flagHeight, 0]));
    const map = painting(112, 70, (pen) => {
      pen.fillStyle = colours.flag;
      pen.fillRect(0, 0, 112, 70);
      pen.fillStyle = colours.ink;
      pen.fill(new Path2D("M56 10l6 18h19l-15 11 6 19-16-12-16 12 6-19-15-11h19z"));
    });
    const plain = new Color(colours.flag);
    const silk = new MeshLambertMaterial({
      map,
      side: DoubleSide,
      emissive: "#887",
      emissiveMap: map,
      userData: { plain },
    });
    this.add(new Mesh(pole, new MeshLambertMaterial({ vertexColors: true })), new Mesh(this.cloth, silk));
    for (const child of this.children) child.castShadow = true;
  }

  show(known: Knowledge, boost: number): void {
    const flag = flagOf(known);
    this.visible = flag !== undefined;
    if (!flag) return;
    const { carrier } = flag;
    this.position.copy(this.land.at(flag, carrier ? 2 * boost : 0));
    this.rotation.set(0, carrier ? Math.PI - carrier.heading : -0.3, carrier ? -0.15 : 0);
    this.scale.setScalar(boost * (carrier ? 0.75 : 1));
    if (carrier) this.translateX(boost);
    const points = this.cloth.getAttribute("position");
    for (let i = 0; i < points.count; i++) {
      const out = points.getX(i);
      points.setZ(i, 0.13 * out * Math.sin(1.1 * out - known.time / 170 + 0.2 * points.getY(i)));
    }
    points.needsUpdate = true;
    this.cloth.computeVertexNormals();
  }
}

/** A round arrives at once, but is drawn flying for this long so that the eye can follow it. */
const flight = 200; // ms
const mostShots = 4000;

export class Shots extends Group {
  private readonly streaks = new Crowd(
    "tracers",
    new BoxGeometry().translate(0, 0, 0.5),
    mostShots,
    new MeshBasicMaterial(),
  );
  private readonly sparks = new Crowd("sparks", new OctahedronGeometry(), mostShots, new MeshBasicMaterial());
  private readonly tints: Map<string, Color>;

  constructor(
    private readonly land: Land,
    private readonly scene: Scene,
  ) {
    super();
    this.name = "shots";
    this.tints = new Map(scene.troops.map(({ id, team }) => [id, new Color(colourOf(team))]));
    this.add(this.streaks, this.sparks);
  }

  show({ moment, time }: Knowledge, boost: number): void {
    for (const crowd of [this.streaks, this.sparks]) crowd.empty();
    for (const frame of recent(moment, flight, this.scene)) {
      const age = (time - frame.time) / flight;
      for (const [i, shot] of age < 1 ? viewOf(frame).shots.entries() : []) {
        const [from, to] = [this.land.at(shot.from, chest * boost), this.land.at(shot.to, chest * boost)];
        const length = from.distanceTo(to);
        const along = (distance: number) => from.clone().lerp(to, Math.min(distance / (length || 1), 1));
        const muzzle = 4 * boost;
        const tail = muzzle + age * Math.max(length - muzzle, 0);
        this.streak(along(tail), along(tail + 5 * boost), 0.32 * boost, this.tints.get(shot.by));
        if (frame === moment.from) {
          this.streak(along(muzzle), to, 0.09 * boost, glow);
          this.spark(along(muzzle), boost * (0.6 + 0.4 * scatter(frame.tick, i)), glow);
        }
        for (let n = 0; n < (shot.hit ? 3 : 1); n++) {
          const way = (axis: number) => 6 * age * boost * (scatter(frame.tick * 9 + n * 3 + axis, i) - 0.5);
          const at = along(length - (shot.hit ? 1.2 : 0.3)).add({ x: way(0), y: way(1), z: way(2) });
          this.spark(at, 0.6 * boost * (1 - age), shot.hit ? glow : dust);
        }
      }
    }
  }

  private streak(from: Vector3, to: Vector3, width: number, tint?: Color): void {
    if (from.equals(to)) return;
    place.position.copy(from);
    place.lookAt(to);
    place.scale.set(width, width, from.distanceTo(to));
    place.updateMatrix();
    this.streaks.put(place.matrix, tint);
  }

  private spark(at: Vector3, size: number, tint: Color): void {
    place.position.copy(at);
    place.scale.setScalar(size);
    place.updateMatrix();
    this.sparks.put(place.matrix, tint);
  }
}

const glow = new Color("#fff6b8");
const dust = new Color("#d9d4c7");
