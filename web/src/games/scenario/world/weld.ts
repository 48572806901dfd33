import { BufferAttribute, BufferGeometry, type Matrix4, Sphere, Vector3 } from "three";

/** A geometry with no index, and a place that only moves and turns it. */
export interface Copy {
  geometry: BufferGeometry;
  place: Matrix4;
}

/** Joins copies into one. It does what three.js's merging does, without first making each copy, which is far slower. */
export function welded(copies: Copy[]): BufferGeometry {
  const whole = new BufferGeometry();
  const count = copies.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0);
  for (const [name, size] of Object.entries({ position: 3, normal: 3, color: 3, uv: 2 })) {
    const values = new Float32Array(size * count);
    let end = 0;
    for (const { geometry, place } of copies) {
      const { array } = geometry.getAttribute(name);
      values.set(array, end);
      if (name === "position" || name === "normal")
        move(values.subarray(end, end + array.length), place, Number(name === "position"));
      end += array.length;
    }
    whole.setAttribute(name, new BufferAttribute(values, size));
  }
  whole.boundingSphere = new Sphere(new Vector3(), -1);
  for (const { geometry, place } of copies) {
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    whole.boundingSphere.union((geometry.boundingSphere as Sphere).clone().applyMatrix4(place));
  }
  return whole;
}

/** `w` is 1 for points, and 0 for directions. */
function move(triples: Float32Array, { elements: m }: Matrix4, w: number): void {
  for (let i = 0; i < triples.length; i += 3) {
    const x = triples[i] as number;
    const y = triples[i + 1] as number;
    const z = triples[i + 2] as number;
    triples[i] = m[0] * x + m[4] * y + m[8] * z + m[12] * w;
    triples[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13] * w;
    triples[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14] * w;
  }
}
