import type { Object3D } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { clamp } from "../maths";
import { save } from "../ui/save";
import { type Cameras, kinds } from "./cameras";
import { dress, fills, type Look, usualLook } from "./looks";
import { CameraPath } from "./path";
import { stereoModes, type Viewport } from "./viewport";

/** Something that a spectator can do, by a key or from the help. */
export interface Action {
  /** As `KeyboardEvent.key` has it. */
  key: string;
  /** Another, which works only where the page has no use for it. */
  spare?: string;
  label: string;
  /** It may return what to tell the spectator. */
  run(): string | undefined | Promise<string>;
}

/** A picture, as far as a studio works it. */
export interface Subject {
  viewport: Viewport;
  cameras: Cameras;
  /** All that is worth saving. */
  model: Object3D;
  /** A canvas that lies over the viewport's. */
  overlay: HTMLCanvasElement;
  look: Look;
}

const next = <T>(all: readonly T[], now: T) => all[(all.indexOf(now) + 1) % all.length] ?? now;

/** The actions that suit any picture. Their keys are those of the JGOMAS viewer, unless a replay needs them. */
export function actionsOn(subject: Subject): Action[] {
  const { viewport, cameras, model } = subject;
  const restyle = (change: Partial<Look>) => {
    subject.look = { ...subject.look, ...change };
    dress(model, subject.look);
  };
  const toggle = (key: string, what: "lighting" | "texture" | "culling", label: string): Action => ({
    key,
    label,
    run() {
      restyle({ [what]: !subject.look[what] });
      return `${label} ${subject.look[what] ? "on" : "off"}`;
    },
  });
  const fuse = (by: number) => () => {
    cameras.fusion = clamp(cameras.fusion * by, 0.1, 10);
    const distance = `Fusion distance ${Math.round(cameras.fusion * cameras.rig.range)}`;
    return viewport.stereo === "off" ? `${distance}, once e turns stereo on` : distance;
  };
  const play = () => {
    if (!cameras.path) return "There is no camera path yet. Press z to record one.";
    cameras.play();
    return "Playing the camera path. Any camera's key stops it.";
  };
  return [
    { key: "H", spare: " ", label: "Send the camera home", run: () => void cameras.home() },
    {
      key: "w",
      label: "Solid, wireframe or dots",
      run() {
        restyle({ fill: next(fills, subject.look.fill) });
        return `Fill: ${subject.look.fill}`;
      },
    },
    toggle("l", "lighting", "Lighting"),
    toggle("t", "texture", "Textures"),
    { ...toggle("c", "culling", "Backface culling"), spare: "b" },
    {
      key: "e",
      label: "Stereo",
      run() {
        viewport.stereo = next(stereoModes, viewport.stereo);
        return `Stereo: ${viewport.stereo}`;
      },
    },
    { key: "[", spare: "-", label: "Fuse stereo nearer", run: fuse(1 / 1.15) },
    { key: "]", spare: "+", label: "Fuse stereo further", run: fuse(1.15) },
    { key: "z", label: "Record a camera path", run: () => void cameras.record() },
    {
      key: "Z",
      label: "Stop, save and play it",
      run() {
        if (cameras.reel?.is === "recording") keep("saved_animation.path", new Blob([String(cameras.path)]));
        return play();
      },
    },
    { key: "p", label: "Play the path again", run: play },
    { key: "P", label: "Open a saved path", run: () => openPath(cameras).then(play) },
    { key: "O", label: "Save a screenshot", run: async () => keep("saved_image.jpg", await photograph(subject)) },
    { key: "o", label: "Save the scene as glTF", run: async () => keep("saved_model.glb", await cast(subject)) },
  ];
}

/** The actions that choose a camera, which a page shows apart from the rest. */
export const cameraActions = (cameras: Cameras): Action[] =>
  kinds.map((kind, i) => ({
    key: String(i + 1),
    label: kind.name,
    run() {
      cameras.choose(kind);
      return kind.mouse;
    },
  }));

function keep(name: string, content: Blob): string {
  save(content, name);
  return `Saved ${name}`;
}

async function openPath(cameras: Cameras): Promise<void> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".path" });
  await new Promise((onchange) => Object.assign(input, { onchange }).click());
  const file = input.files?.[0];
  try {
    if (file && file.size > 16 << 20) throw new Error("it is larger than 16 MB");
    if (file) cameras.path = CameraPath.parse(await file.text());
  } catch (error) {
    throw new Error(`${file?.name} is not a camera path: ${(error as Error).message}.`);
  }
}

function photograph({ viewport, overlay }: Subject): Promise<Blob> {
  const print = new OffscreenCanvas(overlay.width, overlay.height);
  viewport.draw(); // since the browser keeps no picture that it has shown
  for (const layer of [viewport.canvas, overlay])
    print.getContext("2d")?.drawImage(layer, 0, 0, print.width, print.height);
  return print.convertToBlob({ type: "image/jpeg", quality: 0.95 });
}

async function cast(subject: Subject): Promise<Blob> {
  dress(subject.model, usualLook);
  try {
    return new Blob([(await new GLTFExporter().parseAsync(subject.model, { binary: true })) as ArrayBuffer]);
  } finally {
    dress(subject.model, subject.look);
  }
}
