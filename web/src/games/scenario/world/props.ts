// Keeps the scene in step with the things that are in it. Whatever stands still is merged with its neighbours.

import {
  BoxGeometry,
  EdgesGeometry,
  Frustum,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type PerspectiveCamera,
  type PointLight,
  Sphere,
  Sprite,
} from "three";
import { distance, isOverhead, radians } from "../geometry";
import type { Figure, Look, Things } from "../types";
import { imported } from "./imported";
import type { Model, Mover } from "./kit";
import { build, isBuiltIn, meshesOf } from "./models";
import { type Copy, welded } from "./weld";

const cellSide = 40; // metres
const ghostly = new MeshLambertMaterial({
  color: "#d9c2ff",
  emissive: "#5a35a8",
  transparent: true,
  opacity: 0.2,
});
const ghostlyWire = new LineBasicMaterial({ color: "#d9c2ff", transparent: true, opacity: 0.45 });
const cubeEdges = new EdgesGeometry(new BoxGeometry().translate(0, 0.5, 0));
const wire = new LineBasicMaterial({ color: "#ffe14a" });

interface Prop {
  thing: Figure;
  /** All that it would have to be made again for. */
  key: string;
  model: Model;
  group: Group;
  mover?: Mover;
  cell?: Cell;
  /** It has moved, so it is likely to again. */
  restless?: boolean;
  /** Where it was in the last picture. */
  was: Figure;
}

interface Cell {
  members: Set<Prop>;
  group: Group;
  stale?: boolean;
}

const lookKey = ({ model, size, colour, accent, text, dents }: Look) =>
  JSON.stringify([model, size, colour, accent, text, dents]);

const poseKeys = ["x", "y", "z", "heading", "pitch", "roll"] as const;

export class Props {
  readonly group = new Group();
  private readonly props = new Map<string, Prop>();
  private readonly models = new Map<string, Model>();
  private readonly cells = new Map<string, Cell>();
  private things: Things = {};
  /** A file has come, so some things have a better model. */
  private arrived = false;

  constructor(private readonly onProblem: (problem: string) => void) {}

  /** Says whether anything has changed. It skips whatever is the same object as before. */
  show(things: Things): boolean {
    if (things === this.things && !this.arrived) return false;
    let changed = false;
    for (const id of this.props.keys()) if (!things[id]) changed = this.remove(id);
    for (const id in things) {
      const thing = things[id] as Figure;
      if (this.arrived || this.props.get(id)?.thing !== thing) changed = this.put(id, thing) || changed;
    }
    for (const cell of this.cells.values()) if (cell.stale) weld(cell);
    [this.things, this.arrived] = [things, false];
    return changed;
  }

  private put(id: string, thing: Figure): boolean {
    const [old, model] = [this.props.get(id), this.modelFor(thing)];
    const key = `${thing.hidden} ${thing.box}`;
    const moved = old !== undefined && poseKeys.some((name) => old.thing[name] !== thing[name]);
    if (old?.key === key && old.model === model && !(moved && old.cell)) {
      old.thing = thing;
      if (moved) pose(old);
      return moved;
    }
    this.remove(id);
    const prop: Prop = { thing, key, model, group: new Group(), mover: model.move?.(), was: thing };
    prop.restless = old?.restless || moved || thing.model === "person";
    if (prop.mover) prop.group.add(prop.mover.object);
    if (prop.restless || thing.hidden) for (const mesh of meshesOf(model.pieces)) prop.group.add(mesh);
    else this.join(prop);
    if (thing.hidden) haunt(prop);
    if (thing.box) prop.group.add(sized(new LineSegments(cubeEdges, wire), thing));
    pose(prop);
    if (prop.group.children.length > 0) this.group.add(prop.group);
    this.props.set(id, prop);
    return true;
  }

  private join(prop: Prop): void {
    const { x, y, z } = prop.thing;
    const above = isOverhead(prop.thing) && !prop.thing.label ? y : undefined;
    const name = `${Math.floor(x / cellSide)} ${Math.floor(z / cellSide)} ${above}`;
    prop.cell = this.cells.get(name) ?? {
      members: new Set(),
      group: Object.assign(new Group(), { userData: { above } }),
    };
    prop.cell.members.add(prop);
    prop.cell.stale = true;
    this.cells.set(name, prop.cell);
    this.group.add(prop.cell.group);
  }

  private remove(id: string): true {
    const prop = this.props.get(id);
    prop?.group.removeFromParent();
    prop?.mover?.dispose?.();
    if (prop?.cell?.members.delete(prop)) prop.cell.stale = true;
    this.props.delete(id);
    return true;
  }

  /** A box stands in for a file until it has come, and for good if it cannot be drawn. */
  private modelFor(look: Look): Model {
    const key = lookKey(look);
    let model = this.models.get(key);
    if (model) return model;
    model = build(isBuiltIn(look) ? look : { model: "box", size: look.size, colour: look.colour, text: "?" });
    this.models.set(key, model);
    if (isBuiltIn(look)) return model;
    imported(look).then(
      (real) => {
        this.models.set(key, real);
        this.arrived = true;
      },
      (error) => this.onProblem(error instanceof Error ? error.message : String(error)),
    );
    return model;
  }

  /** Moves what moves, and says whether the camera can see a difference. `within` is the figure that it looks out of. */
  animate(seconds: number, step: number, camera: PerspectiveCamera, within?: string): boolean {
    const sight = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    let changed = false;
    for (const [id, prop] of this.props) {
      const { thing, mover, group, was } = prop;
      if (!mover || (thing.hidden && thing.model !== "person")) continue;
      // Anything faster than a sprint was a jump.
      const pace = step > 0 && distance(was, thing) / step < 12 ? distance(was, thing) / step : 0;
      const moved = mover.update({
        animation: thing.animation ?? thing.gesture,
        seconds,
        step,
        pace,
        gaze: thing.gaze ?? 0,
      });
      [prop.was, group.visible] = [thing, id !== within];
      changed ||=
        moved && group.visible && sight.intersectsSphere(new Sphere(group.position, 2 * Math.max(...thing.size)));
    }
    return changed;
  }

  /** Lifts any roof that the camera is above, and gives the lamps to the nearest things that shine. */
  prepare({ position }: PerspectiveCamera, lamps: PointLight[]): void {
    for (const { group } of this.cells.values()) group.visible = !(position.y > group.userData.above);
    const shining = [...this.props.values()].filter(({ mover, thing }) => mover?.light?.power && !thing.hidden);
    shining.sort((a, b) => distance(a.thing, position) - distance(b.thing, position));
    for (const [i, lamp] of lamps.entries()) {
      const { mover, group } = shining[i] ?? {};
      lamp.intensity = mover?.light?.power ?? 0;
      if (!mover?.light || !group) continue;
      lamp.color.copy(mover.light.colour);
      lamp.position.copy(group.position).y += mover.light.height;
    }
  }

  clear(): void {
    this.show({});
    for (const { pieces } of this.models.values()) for (const geometry of pieces.values()) geometry.dispose();
    for (const all of [this.models, this.cells, this.group]) all.clear();
  }
}

function sized(object: LineSegments, { size: [l, w, h] }: Look): LineSegments {
  object.scale.set(l, h, w);
  return object;
}

function pose({ group, thing: { model, x, y = 0, z, heading, pitch = 0, roll = 0 } }: Prop): void {
  const own = model === "tree" ? 7 * x + 3 * z : 0; // so that no two in a row look alike
  group.position.set(x, y, z);
  group.rotation.set(radians(roll), own - radians(heading), radians(pitch), "YZX");
  group.updateMatrix();
}

function haunt({ group, thing }: Prop): void {
  let solid = false;
  group.traverse((part) => {
    if (part instanceof Sprite || (part instanceof Mesh && part.material.transparent)) part.visible = false;
    else if (part instanceof Mesh)
      solid = Boolean(Object.assign(part, { material: ghostly, castShadow: false, renderOrder: 2 }));
  });
  if (!solid) group.add(sized(new LineSegments(cubeEdges, ghostlyWire), thing));
}

function weld(cell: Cell): void {
  for (const mesh of cell.group.children) (mesh as Mesh).geometry.dispose();
  const copies = new Map<Material, Copy[]>();
  for (const { model, group } of cell.members) {
    for (const [material, geometry] of model.pieces) {
      const copy = { geometry, place: group.matrix };
      if (!copies.get(material)?.push(copy)) copies.set(material, [copy]);
    }
  }
  cell.group.clear();
  for (const mesh of meshesOf(new Map([...copies].map(([material, all]) => [material, welded(all)])))) {
    mesh.castShadow &&= cell.group.userData.above === undefined; // or a room would be dark
    cell.group.add(mesh);
  }
  cell.stale = false;
}
