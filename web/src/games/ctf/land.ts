// The ground and the walls.

import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  Vector3,
} from "three";
import { address } from "../../net/http";
import { rolling } from "../../space/outdoors";
import { box, Crowd, model, painting, part, scatter } from "../../space/shapes";
import { isWall } from "./knowledge";
import { colourOf, colours, type Field, type Point, type Scene } from "./types";

/** The pictures that a map came with, as far as they could be had. */
export interface Art {
  ground?: ImageBitmap;
  heights?: ImageBitmap;
}

export async function fetchArt({ pictures }: Field): Promise<Art> {
  const get = async (path?: string) => {
    if (!path) return undefined;
    const response = await fetch(address(path), { signal: AbortSignal.timeout(5000) });
    return createImageBitmap(await response.blob());
  };
  const [ground, heights] = await Promise.all([pictures.ground, pictures.heights].map((p) => get(p).catch(() => {})));
  return { ground: ground ?? undefined, heights: heights ?? undefined };
}

const wallHeight = 5.5;

/** From black to white in a heightmap. Play is flat, so hills must hide nothing that a troop could see. */
const relief = 12;

export class Land extends Group {
  readonly width: number;
  readonly depth: number;
  /** At each corner of a cell, row by row. */
  private readonly heights: number[];

  constructor(
    private readonly scene: Scene,
    art: Art,
  ) {
    super();
    this.name = "land";
    [this.width, this.depth] = [scene.map.width * scene.cell, scene.map.height * scene.cell];
    this.heights = heightsOf(scene.map, art.heights);
    this.add(this.makeGround(art.ground), ...this.makeWalls(), this.makePosts());
  }

  heightAt(x: number, z: number): number {
    const { map, cell } = this.scene;
    const [u, v] = [MathUtils.clamp(x / cell, 0, map.width), MathUtils.clamp(z / cell, 0, map.height)];
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const corner = (i: number, j: number) => this.heights[(row + j) * (map.width + 1) + column + i] ?? 0;
    const edge = (j: number) => MathUtils.lerp(corner(0, j), corner(1, j), u - column);
    return MathUtils.lerp(edge(0), edge(1), v - row);
  }

  /** A place on the ground, or so far above it. */
  at({ x, z }: Point, above = 0): Vector3 {
    return new Vector3(x, this.heightAt(x, z) + above, z);
  }

  private makeGround(picture?: ImageBitmap): Mesh {
    const { width, depth, scene } = this;
    const sheet = new PlaneGeometry(width, depth, scene.map.width, scene.map.height);
    const points = sheet
      .rotateX(-Math.PI / 2)
      .translate(width / 2, 0, depth / 2)
      .getAttribute("position");
    for (const [i, height] of this.heights.entries()) points.setY(i, height);
    sheet.computeVertexNormals();
    // Such gentle slopes would hardly show by the sun's light alone.
    const normals = sheet.getAttribute("normal");
    const shade = (i: number) => MathUtils.clamp(1 + 1.6 * (normals.getZ(i) * 0.6 - normals.getX(i)), 0.5, 1.3);
    const shades = this.heights.flatMap((_, i) => new Array(3).fill(shade(i)));
    sheet.setAttribute("color", new Float32BufferAttribute(shades, 3));
    const scale = Math.min(2048 / Math.max(width, depth), 8);
    const map = painting(width * scale, depth * scale, (pen) => {
      pen.scale(scale, scale);
      if (picture) pen.drawImage(picture, 0, 0, width, depth);
      else paintTurf(pen, width, depth);
      paintMarks(pen, scene);
    });
    const material = new MeshLambertMaterial({ map, vertexColors: true, userData: { plain: new Color("#a9b588") } });
    return Object.assign(new Mesh(sheet, material), { name: "ground", receiveShadow: true });
  }

  private makeWalls(): Crowd[] {
    const { map, cell } = this.scene;
    const cells = map.rows.flatMap((row, z) => [...row].flatMap((_, x) => (isWall(map, x, z) ? [{ x, z }] : [])));
    const [footing, cap] = [2.5, 0.7];
    const body = new BoxGeometry(cell, wallHeight - cap + footing, cell).translate(
      0,
      (wallHeight - cap - footing) / 2,
      0,
    );
    const stone = new MeshLambertMaterial({
      map: painting(256, 256, paintStone),
      userData: { plain: new Color("#8b8f96") },
    });
    const walls = new Crowd("walls", body, cells.length, stone);
    const slab = new CylinderGeometry((cell - 0.9) * Math.SQRT1_2, cell * Math.SQRT1_2, cap, 4).rotateY(Math.PI / 4);
    const coping = part(slab, "#727b8a", [0, wallHeight - cap / 2, 0]);
    coping.computeVertexNormals(); // for flat faces
    const copings = new Crowd("copings", coping, cells.length);
    const place = new Object3D();
    for (const { x, z } of cells) {
      place.position.copy(this.at({ x: (x + 0.5) * cell, z: (z + 0.5) * cell }));
      place.updateMatrix();
      const tint = new Color().setScalar(0.88 + 0.2 * scatter(x, z));
      for (const crowd of [walls, copings]) crowd.put(place.matrix, tint);
    }
    return [walls, copings];
  }

  /** A pennant stands at each corner of a base. */
  private makePosts(): Crowd {
    const pennant = model(box([0.3, 8, 0.3], "#444", [0, 4, 0]), box([2.6, 1.7, 0.15], "white", [1.4, 7, 0]));
    const [posts, place] = [new Crowd("pennants", pennant, 8), new Object3D()];
    for (const side of ["allied", "axis"] as const) {
      const { min, max, hidden } = this.scene.map[side];
      for (const corner of hidden ? [] : [min, max, { x: min.x, z: max.z }, { x: max.x, z: min.z }]) {
        place.position.copy(this.at(corner));
        place.updateMatrix();
        posts.put(place.matrix, new Color(colourOf(side)));
      }
    }
    return posts;
  }
}

/** The lowest is zero, as are the edges, where the country begins. */
function heightsOf({ width, height }: Field, picture?: ImageBitmap): number[] {
  const [columns, rows] = [width + 1, height + 1];
  const pen = new OffscreenCanvas(columns, rows).getContext("2d");
  if (!picture || !pen) return new Array(columns * rows).fill(0);
  pen.drawImage(picture, 0, 0, columns, rows);
  const greys = pen.getImageData(0, 0, columns, rows).data.filter((_, i) => i % 4 === 1);
  const lowest = greys.reduce((a, b) => Math.min(a, b));
  const onEdge = (i: number) => (i % columns) % width === 0 || Math.floor(i / columns) % height === 0;
  return Array.from(greys, (grey, i) => (onEdge(i) ? 0 : ((grey - lowest) / 255) * relief));
}

type Pen = CanvasRenderingContext2D;

/** It is pale and dull, so that the sides' colours stand out on a washed-out projector. */
function paintTurf(pen: Pen, width: number, depth: number): void {
  const side = 192;
  const patches = new ImageData(side, side);
  const [lush, dry, bare] = [
    [146, 170, 112],
    [181, 189, 134],
    [205, 192, 152],
  ] as const;
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [((i % side) / side) * width, (i / side / side) * depth];
    const dryness = 0.5 + 0.6 * rolling(x / 70, z / 70);
    const wear = MathUtils.smoothstep(rolling(x / 55 + 40, z / 55) + 0.1 * scatter(i, 0), 0.3, 0.6);
    const mix = (c: 0 | 1 | 2) => MathUtils.lerp(MathUtils.lerp(lush[c], dry[c], dryness), bare[c], wear);
    patches.data.set([mix(0), mix(1), mix(2), 255], 4 * i);
  }
  const small = new OffscreenCanvas(side, side);
  small.getContext("2d", { willReadFrequently: true })?.putImageData(patches, 0, 0);
  pen.drawImage(small, 0, 0, width, depth);
  for (let i = 0; i < 30_000; i++) {
    pen.fillStyle = i % 3 ? "#3c5a2820" : "#ffffff26";
    pen.fillRect(
      scatter(i, 11) * width,
      scatter(i, 12) * depth,
      0.2 + 0.3 * scatter(i, 13),
      0.2 + 0.4 * scatter(i, 14),
    );
  }
}

function paintMarks(pen: Pen, { map, cell }: Scene): void {
  // The ground is darker at the foot of a wall.
  pen.fillStyle = "#23281812";
  for (const spread of [0.4, 0.8, 1.3, 1.9]) {
    pen.beginPath();
    for (const [z, row] of map.rows.entries()) {
      for (const { index, 0: run } of row.matchAll(/[^ ]+/g)) {
        pen.roundRect(
          index * cell - spread,
          z * cell - spread,
          run.length * cell + 2 * spread,
          cell + 2 * spread,
          spread,
        );
      }
    }
    pen.fill();
  }
  pen.lineWidth = 0.9;
  for (const side of ["allied", "axis"] as const) {
    const { min, max, hidden } = map[side];
    if (hidden) continue;
    const area = [min.x, min.z, max.x - min.x, max.z - min.z] as const;
    pen.fillStyle = "#ffffff70";
    pen.fillRect(...area);
    [pen.fillStyle, pen.strokeStyle] = [`${colourOf(side)}50`, colourOf(side)];
    pen.fillRect(...area);
    pen.strokeRect(...area);
  }
  [pen.fillStyle, pen.strokeStyle] = ["#e4dfd0", colours.flag];
  pen.beginPath();
  pen.arc(map.flag.x, map.flag.z, 5, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

function paintStone(pen: Pen): void {
  const [side, courses, across] = [256, 6, 3];
  const [long, high] = [side / across, side / courses];
  pen.fillStyle = "#6d6a66";
  pen.fillRect(0, 0, side, side);
  for (let course = 0; course < courses; course++) {
    for (let i = -1; i < across; i++) {
      pen.fillStyle = `hsl(38 9% ${58 + 14 * scatter(course, (i + across) % across)}%)`;
      pen.beginPath();
      pen.roundRect((i + (course % 2) / 2) * long + 2, course * high + 2, long - 4, high - 4, 5);
      pen.fill();
    }
  }
}
