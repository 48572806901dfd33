// A person is one mesh on a dozen bones. A pose is an angle for each joint.

import {
  Bone,
  Color,
  Float32BufferAttribute,
  Group,
  LatheGeometry,
  Skeleton,
  SkinnedMesh,
  Sphere,
  SphereGeometry,
  Uint16BufferAttribute,
  Vector2,
  Vector3,
} from "three";
import { ease } from "../../../space/rig";
import { model, scatter, type Triple } from "../../../space/shapes";
import { accentOf, colourOf } from "../colours";
import { radians } from "../geometry";
import type { Look } from "../types";
import { type Colour, type Doing, finishes, Kit, lightness, type Mover, tone } from "./kit";

const hipHeight = 0.93;

/** Each joint's parent, and where it is on someone who stands. */
const joints = {
  hips: ["", [0, hipHeight, 0]],
  back: ["hips", [0, 1, 0]],
  head: ["back", [0, 1.5, 0]],
  armR: ["back", [0, 1.4, 0.2]],
  armL: ["back", [0, 1.4, -0.2]],
  elbowR: ["armR", [0, 1.13, 0.22]],
  elbowL: ["armL", [0, 1.13, -0.22]],
  legR: ["hips", [0, 0.9, 0.088]],
  legL: ["hips", [0, 0.9, -0.088]],
  kneeR: ["legR", [0, 0.5, 0.092]],
  kneeL: ["legL", [0, 0.5, -0.092]],
} satisfies Record<string, [string, Triple]>;

type Joint = keyof typeof joints;
const names = Object.keys(joints) as Joint[];

/** In degrees, by which a limb swings forwards, or the back leans back. `out` lifts an arm sideways, and `drop` is in metres. */
type Pose = Partial<Record<Joint | "outR" | "outL" | "drop", number>>;

const standing: Pose = { elbowR: 12, elbowL: 12, outR: 4, outL: 4, armR: -3, armL: -3 };
const lying: Pose = { hips: 90, drop: 0.81, outR: 22, outL: 10, elbowL: 25, legL: 24, kneeL: -48, head: -8 };

const poses: Record<string, ((t: number) => Pose) | undefined> = {
  sit: () => ({
    drop: 0.8,
    back: -12,
    legR: 125,
    legL: 112,
    kneeR: -85,
    kneeL: -52,
    armR: 50,
    armL: 40,
    elbowR: 35,
    elbowL: 50,
    head: -12,
  }),
  lie: () => lying,
  writhe: (t) => ({
    ...lying,
    legR: 35 + 22 * Math.sin(2 * t),
    kneeR: -70 - 40 * Math.sin(2 * t),
    armR: 30,
    outR: 0,
    elbowR: 70 + 25 * Math.sin(3 * t),
    back: -9 - 7 * Math.sin(1.4 * t),
  }),
  kneel: () => ({
    drop: 0.44,
    back: -24,
    head: -14,
    legR: 88,
    kneeR: -92,
    legL: 4,
    kneeL: -96,
    armR: 58,
    armL: 42,
    elbowR: 22,
    elbowL: 40,
  }),
  wave: (t) => ({ ...standing, outR: 148 + 18 * Math.sin(8 * t), elbowR: 20 }),
  point: () => ({ ...standing, armR: 82, elbowR: 6 }),
  talk: (t) => ({
    ...standing,
    armR: 14,
    elbowR: 72 + 18 * Math.sin(5 * t),
    armL: 6,
    elbowL: 45 + 14 * Math.sin(3.3 * t),
    outR: 12,
    head: 4 * Math.sin(6 * t),
  }),
  cough: (t) => ({
    ...standing,
    back: -16 - 12 * Math.max(Math.sin(9 * t) * Math.sin(1.5 * t), 0),
    head: -12,
    armR: 62,
    outR: -16,
    elbowR: 128,
  }),
};

function striding(phase: number, vigour: number): Pose {
  const [swing, lift] = [vigour * Math.sin(phase), vigour * Math.cos(phase)];
  return {
    ...{
      legR: 6 + 30 * swing,
      legL: 6 - 30 * swing,
      kneeR: -8 - 55 * Math.max(lift, 0),
      kneeL: -8 - 55 * Math.max(-lift, 0),
    },
    ...{
      armR: -28 * swing,
      armL: 28 * swing,
      elbowR: 28,
      elbowL: 28,
      outR: 5,
      outL: 5,
      back: -4,
      drop: 0.05 * swing ** 2,
    },
  };
}

const skins = ["#e9bd9c", "#d19e76", "#a9744d", "#7c5035", "#dfae88"];
const hairs = ["#1d1714", "#3b2819", "#63421f", "#26201d", "#8a8681"];

/** A bright accent is worn as a reflective vest. Any other is the colour of the trousers. */
function body(look: Look) {
  const [top, accent = top] = [colourOf(look), accentOf(look)];
  const vest = lightness(accent) > 0.25 && new Color(accent).getHSL({ h: 0, s: 0, l: 0 }).s > 0.8;
  const [chest, trousers] = vest ? [accent, tone(top, 0.7)] : [top, accent];
  const seed = new Color(top).getHex();
  const pick = (from: string[], n: number) => from[Math.floor(scatter(seed, n) * from.length)] as string;
  const [skin, hair] = [pick(skins, 1), pick(hairs, 2)];

  const kit = new Kit();
  const bind = (joint: Joint) => {
    for (const solid of kit.solids.filter((made) => !made.hasAttribute("skinIndex"))) {
      const each = (first: number) => {
        const fours = new Uint16Array(4 * solid.getAttribute("position").count);
        for (let i = 0; i < fours.length; i += 4) fours[i] = first;
        return fours;
      };
      solid.setAttribute("skinIndex", new Uint16BufferAttribute(each(names.indexOf(joint)), 4));
      solid.setAttribute("skinWeight", new Float32BufferAttribute(each(1), 4));
    }
  };
  const trunk = (colour: Colour, ...outline: Array<[radius: number, y: number]>) =>
    kit.add(
      new LatheGeometry(
        outline.map((point) => new Vector2(...point)),
        14,
      ).scale(0.66, 1, 1),
      colour,
    );

  trunk(trousers, [0, 0.8], [0.15, 0.83], [0.176, 0.92], [0.16, 1.03]);
  bind("hips");
  trunk(chest, [0.15, 0.95], [0.178, 0.96], [0.168, 1.1], [0.192, 1.3], [0.19, 1.4], [0.15, 1.455], [0.06, 1.49]);
  if (vest) {
    trunk("#e6eaee", [0.175, 1.06], [0.174, 1.11]);
    trunk("#e6eaee", [0.183, 1.19], [0.189, 1.24]);
  }
  kit.post(0.068, 0.06, 0.04, tone(top, 0.8), [0, 1.465, 0]);
  bind("back");

  kit.post(0.048, 0.044, 0.1, skin, [0, 1.47, 0]);
  kit.ball([0.098, 0.118, 0.083], skin, [0.008, 1.635, 0]);
  kit.ball([0.02, 0.024, 0.014], tone(skin, 0.92), [0.102, 1.622, 0]);
  kit.box([0.01, 0.007, 0.038], tone(skin, 0.4), [0.088, 1.578, 0]);
  kit.add(
    new SphereGeometry(1, 12, 6, 0, 2 * Math.PI, 0, 1.6).rotateZ(0.55).scale(0.108, 0.122, 0.092),
    hair,
    [0.003, 1.642, 0],
  );
  if (scatter(seed, 3) < 0.4) kit.ball([0.07, 0.125, 0.09], hair, [-0.045, 1.59, 0]);
  for (const z of [0.034, -0.034]) {
    kit.ball([0.008, 0.009, 0.012], "#1d1a1a", [0.092, 1.648, z]);
    kit.box([0.01, 0.006, 0.03], hair, [0.09, 1.668, z]);
    kit.ball([0.014, 0.024, 0.01], skin, [0, 1.63, 2.45 * z]);
  }
  bind("head");

  for (const [side, way] of [
    ["R", 1],
    ["L", -1],
  ] as const) {
    const at = (joint: "arm" | "elbow" | "leg" | "knee") => joints[`${joint}${side}`][1];
    kit.ball([0.058, 0.058, 0.058], top, at("arm"));
    kit.rod(at("arm"), at("elbow"), 0.056, top, 0.045);
    bind(`arm${side}`);
    kit.ball([0.045, 0.045, 0.045], top, at("elbow"));
    kit.rod(at("elbow"), [0, 0.89, way * 0.225], 0.045, top, 0.035);
    kit.ball([0.04, 0.068, 0.024], skin, [0.004, 0.84, way * 0.225]);
    bind(`elbow${side}`);
    kit.ball([0.088, 0.088, 0.086], trousers, at("leg"));
    kit.rod(at("leg"), at("knee"), 0.088, trousers, 0.064);
    bind(`leg${side}`);
    kit.ball([0.064, 0.064, 0.064], trousers, at("knee"));
    kit.rod(at("knee"), [-0.01, 0.07, way * 0.095], 0.064, trousers, 0.048);
    kit.rounded([0.26, 0.085, 0.1], 0.035, "#1c1a19", [0.045, 0, way * 0.095]);
    bind(`knee${side}`);
  }
  return model(...kit.solids);
}

export function person(kit: Kit, look: Look): void {
  const geometry = body(look);
  kit.shade(0.75, 0.8);
  kit.move = (): Mover => {
    const bones = Object.fromEntries(names.map((name) => [name, new Bone()])) as Record<Joint, Bone>;
    const mesh = new SkinnedMesh(geometry, finishes().matt);
    for (const name of names) {
      const [parent, at] = joints[name] as [Joint, Triple];
      bones[name].position.set(...at).sub(new Vector3(...(joints[parent]?.[1] ?? [])));
      (bones[parent] ?? mesh).add(bones[name]);
    }
    mesh.updateMatrixWorld();
    mesh.bind(new Skeleton(Object.values(bones)));
    Object.assign(mesh, { castShadow: true, boundingSphere: new Sphere(new Vector3(0, 0.9, 0), 1.5) });

    const held: Pose = {};
    let [phase, fresh] = [0, true];
    const update = ({ animation = "", seconds, step, pace, gaze }: Doing) => {
      const walking = animation === "walk" || (pace > 0.2 && !/^(lie|writhe|sit)$/.test(animation));
      phase += step * (4 + 2.2 * Math.min(pace || 1.4, 4));
      const wanted = walking
        ? striding(phase, Math.min(0.5 + pace / 4, 1.2))
        : (poses[animation]?.(seconds) ?? standing);
      const share = fresh || step > 1 ? 1 : ease(step, walking ? 22 : 9);
      let moved = fresh;
      for (const key of [...names, "outR", "outL", "drop"] as const) {
        const change = share * ((wanted[key] ?? 0) + (key === "head" ? gaze / 2 : 0) - (held[key] ?? 0));
        held[key] = (held[key] ?? 0) + change;
        moved ||= Math.abs(change) > (key === "drop" ? 0.001 : 0.05);
      }
      for (const name of names) bones[name].rotation.z = radians(held[name] ?? 0);
      bones.armR.rotation.x = -radians(held.outR ?? 0);
      bones.armL.rotation.x = radians(held.outL ?? 0);
      bones.hips.position.y = hipHeight - (held.drop ?? 0);
      fresh = false;
      return moved;
    };
    return { object: new Group().add(mesh), update, dispose: () => mesh.skeleton.dispose() };
  };
  kit.stretch(look.size, [0.5, 0.5, 1.75]);
}
