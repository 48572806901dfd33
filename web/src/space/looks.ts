import {
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PointsMaterial,
} from "three";

export const fills = ["solid", "wireframe", "dots"] as const;

/** The ways to draw solid things, for showing a class how a scene is made. */
export interface Look {
  fill: (typeof fills)[number];
  lighting: boolean;
  texture: boolean;
  culling: boolean;
}

export const usualLook: Readonly<Look> = { fill: "solid", lighting: true, texture: true, culling: true };

const originals = new WeakMap<Mesh, MeshLambertMaterial>();

/**
 * Gives a look to each mesh that began with a lit material. Without its texture, one has the colour
 * in its material's `userData.plain`.
 */
export function dress(root: Object3D, look: Look): void {
  root.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const original = originals.get(mesh) ?? mesh.material;
    if (!(original instanceof MeshLambertMaterial)) return;
    originals.set(mesh, original);
    if (mesh.material !== original) mesh.material.dispose();
    mesh.material = vary(original, look);
    // The renderer goes by these flags, and has no other way to draw a mesh's instances as points.
    Object.assign(mesh, { isMesh: look.fill !== "dots", isPoints: look.fill === "dots" });
  });
}

function vary(original: MeshLambertMaterial, { fill, lighting, texture, culling }: Look): Material {
  if (fill === "solid" && lighting && texture && culling) return original;
  const { vertexColors, flatShading } = original;
  const map = texture && fill !== "dots" ? original.map : null;
  const color = map ? original.color : (original.userData.plain ?? original.color);
  if (fill === "dots") return new PointsMaterial({ color, vertexColors, size: 2.5, sizeAttenuation: false });
  const common = {
    color,
    map,
    vertexColors,
    wireframe: fill === "wireframe",
    side: culling ? original.side : DoubleSide,
  };
  return lighting && fill === "solid"
    ? new MeshLambertMaterial({ ...common, flatShading })
    : new MeshBasicMaterial(common);
}
