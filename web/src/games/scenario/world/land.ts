// The ground with its surfaces, and the country beyond.

import {
  CircleGeometry,
  Color,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Object3D,
  PlaneGeometry,
  RingGeometry,
} from "three";
import { rolling } from "../../../space/outdoors";
import { Crowd, model, scatter } from "../../../space/shapes";
import { ahead, gap, radians } from "../geometry";
import type { Ground, Surface } from "../types";
import { Kit } from "./kit";
import { tree } from "./landmarks";
import { grains, mottle } from "./textures";

const colours: Record<string, string> = {
  grass: "#739a4c",
  sand: "#d9c592",
  gravel: "#b0a592",
  asphalt: "#64666b",
  concrete: "#b3b2ac",
  paving: "#bcb6ab",
  water: "#4a86a6",
  paint: "#f6f6f0",
};

const mostDashes = 2000;

function finish({ material, colour }: Surface): Material {
  const look = { color: colour ?? colours[material], map: grains[material]?.() };
  const made =
    material === "water"
      ? new MeshPhongMaterial({ ...look, shininess: 90, specular: "#666" })
      : new MeshLambertMaterial(look);
  made.onBeforeCompile = (shader) => {
    shader.uniforms.mottle = { value: mottle() };
    shader.fragmentShader = `uniform sampler2D mottle;\n${shader.fragmentShader}`.replace(
      "#include <map_fragment>",
      "#include <map_fragment>\ndiffuseColor.rgb *= 0.84 + 0.7 * texture2D(mottle, vMapUv * 0.047).r;",
    );
  };
  return made;
}

function shape({ at: [x, z], size: [l, w], heading = 0, dashes, round }: Surface) {
  const [dash, space] = dashes ?? [l, 0];
  const pieces = round
    ? [new CircleGeometry(0.5, 48).scale(l, w, 1)]
    : Array.from({ length: Math.min(Math.ceil(l / (dash + space)), mostDashes) }, (_, i) => {
        const [from, to] = [i * (dash + space), Math.min(i * (dash + space) + dash, l)];
        // A very long triangle is textured unevenly.
        return new PlaneGeometry(to - from, w, Math.ceil((to - from) / 80), Math.ceil(w / 80)).translate(
          (from + to - l) / 2,
          0,
          0,
        );
      });
  const whole = model(...pieces);
  const [points, uv] = [whole.getAttribute("position"), whole.getAttribute("uv")];
  for (let i = 0; i < points.count; i++) uv.setXY(i, points.getX(i), points.getY(i));
  return whole
    .rotateX(-Math.PI / 2)
    .rotateY(-radians(heading))
    .translate(x, 0, z);
}

/** Asphalt that is laid over paving gets a kerb, and water a bank. Roads that meet share theirs. */
function edged(surfaces: Surface[]): Surface[] {
  const wider = (s: Surface, by: number, material: string, colour?: string): Surface => ({
    ...s,
    size: [s.size[0] + by, s.size[1] + by],
    material,
    colour,
  });
  return surfaces.flatMap((surface, i) => {
    if (surface.material === "water") return [wider(surface, 1.2, "gravel"), surface];
    if (surface.material !== "asphalt" || surfaces[i - 1]?.material !== "paving") return [surface];
    const end = surfaces.findIndex((other, j) => j > i && other.material !== "asphalt");
    const roads = surfaces.slice(i, end < 0 ? undefined : end);
    return [
      ...roads.map((road) => wider(road, 0.5, "paint", "#d3d0c8")),
      ...roads.map((road) => wider(road, 0.12, "paint", "#3f4043")),
      surface,
    ];
  });
}

export function land(ground: Ground): Group {
  const [wide, deep] = ground.size;
  const base: Surface = { at: [wide / 2, deep / 2], size: [1600, 1600], material: ground.material };
  const layers = [base, ...edged(ground.surfaces)].map((surface, i, all) => {
    // Each is painted over the last, before anything else, so that none flickers through another.
    const mesh = new Mesh(shape(surface), Object.assign(finish(surface), { depthTest: i === 0 }));
    if (i === 0) mesh.position.y = -0.02;
    return Object.assign(mesh, { renderOrder: i - all.length, receiveShadow: true });
  });
  return new Group().add(...layers, hills(ground), ...woods(ground));
}

function hills({ size: [wide, deep] }: Ground): Mesh {
  const [inner, outer] = [420, 800];
  const ring = new RingGeometry(inner, outer, 96, 5).rotateX(-Math.PI / 2);
  const points = ring.getAttribute("position");
  for (let i = 0; i < points.count; i++) {
    const [x, z] = [points.getX(i), points.getZ(i)];
    points.setY(
      i,
      48 * Math.sin((Math.PI * (Math.hypot(x, z) - inner)) / (outer - inner)) * (0.9 + rolling(x / 330, z / 330)) - 0.5,
    );
  }
  ring.computeVertexNormals();
  return new Mesh(ring.translate(wide / 2, 0, deep / 2), new MeshLambertMaterial({ color: "#4f7356" }));
}

/** Clumps of trees on the grass outside the layout, clear of its roads and scenery. */
function woods({ size: [wide, deep], material, surfaces, scenery }: Ground): Crowd[] {
  const tries = material === "grass" ? 900 : 0;
  const kit = new Kit();
  tree(kit, { model: "tree", size: [0.7, 0.7, 11] }, 18);
  const crowds = [...kit.done().pieces]
    .filter(([{ transparent }]) => !transparent)
    .map(([material, geometry]) => new Crowd("woods", geometry, tries, material));
  const middle = { x: wide / 2, z: deep / 2 };
  const taken = [
    { ...middle, heading: 0, size: [wide, deep] as [number, number] },
    ...surfaces
      .filter((s) => s.material !== "grass")
      .map(({ at: [x, z], size, heading = 0 }) => ({ x, z, size, heading })),
    ...scenery.filter(({ size }) => size[0] > 5),
  ];
  const place = new Object3D();
  for (let i = 0; i < tries; i++) {
    const spot = ahead(middle, 360 * scatter(i, 1), 0.5 * Math.min(wide, deep) + 15 + 230 * scatter(i, 2) ** 1.4);
    if (rolling(spot.x / 70, spot.z / 70) < 0.5 * scatter(i, 3) - 0.15 || taken.some((area) => gap(area, spot) < 7))
      continue;
    place.position.set(spot.x, 0, spot.z);
    place.rotation.y = i;
    place.scale.setScalar(0.7 + 0.7 * scatter(i, 4));
    place.updateMatrix();
    const tint = new Color(0.6 + 0.5 * scatter(i, 5), 0.7 + 0.3 * scatter(i, 5), 0.8);
    for (const crowd of crowds) crowd.put(place.matrix, tint);
  }
  return crowds.map((crowd) => Object.assign(crowd, { castShadow: false, receiveShadow: false }));
}
