// How the ground and the things on it are drawn on a plan. The unit is the metre.

import type { JSX } from "preact";
import { accentOf, colourOf, inks } from "./colours";
import { isLying, isOverhead } from "./geometry";
import type { Ground, Surface, Thing } from "./types";

const washes: Record<string, string> = {
  grass: "#d5e5c3",
  sand: "#efe3bd",
  gravel: "#ded7c8",
  asphalt: "#a4aab3",
  concrete: "#e2e1dc",
  paving: "#ebe7df",
  water: "#b3d7ec",
  paint: "#ffffff",
};

export const washOf = (material: string) => washes[material] ?? "#eee";

const pale = (colour: string, share: number) => `color-mix(in srgb, ${colour} ${share}%, white)`;

export const placed = (x: number, z: number, heading = 0) => `translate(${x} ${z}) rotate(${heading})`;

export const Block = ({ l, w, x = 0, ...rest }: { l: number; w: number; x?: number; [other: string]: unknown }) => (
  <rect x={x - l / 2} y={-w / 2} width={l} height={w} {...rest} />
);

function Patch({ at, size: [l, w], heading, material, colour, dashes, round }: Surface) {
  const fill = colour ? pale(colour, material === "paint" ? 90 : 45) : washOf(material);
  const transform = placed(...at, heading);
  if (round) return <ellipse transform={transform} rx={l / 2} ry={w / 2} style={{ fill }} />;
  const line = { stroke: fill, strokeWidth: String(w), strokeDasharray: dashes?.join(" ") };
  return <path transform={transform} d={`M${-l / 2} 0H${l / 2}`} style={line} />;
}

export function Site({ ground }: { ground: Ground }) {
  return (
    <>
      {ground.surfaces.map((surface, i) => (
        <Patch key={i} {...surface} />
      ))}
      <g class="inked scenery">
        {ground.scenery.map((thing, i) => !isOverhead(thing) && <Sketch key={i} thing={thing} least={0} />)}
      </g>
    </>
  );
}

/** Whatever is smaller than `least` from its middle to its edge is drawn that large, so that it can be seen. */
export function Sketch({ thing, least }: { thing: Thing; least: number }) {
  return (
    <g transform={placed(thing.x, thing.z, thing.heading)} fill={colourOf(thing)}>
      {outline(thing, least)}
    </g>
  );
}

function outline(thing: Thing, least: number): JSX.Element {
  const [l, w, h] = thing.size;
  const r = Math.max(l / 2, w / 2, least);
  const colour = colourOf(thing);
  switch (thing.model) {
    case "car":
    case "van":
    case "truck":
    case "forklift":
      return <Vehicle {...thing} />;
    case "person": {
      const head = Math.max(l * 0.7, 1.5 * least);
      return (
        <>
          {isLying(thing) && <Block l={h} w={w} rx={w / 2} />}
          {!isLying(thing) && <path d={`M${1.75 * head} 0L0 ${0.9 * head}V${-0.9 * head}z`} fill={inks.pen} />}
          <circle r={head} />
          <circle r={head / 2.4} fill={accentOf(thing)} stroke="white" />
        </>
      );
    }
    case "tree":
      return <circle r={0.32 * h} style={{ fill: pale(colour, 55) }} fill-opacity={0.8} />;
    case "bush":
      return <Block l={l} w={w} rx={w / 2} style={{ fill: pale(colour, 55) }} />;
    case "building":
      return (
        <g style={{ fill: pale(colour, 50) }}>
          <Block l={l} w={w} />
          <Block l={0.9 * l} w={w - 0.1 * l > 0 ? w - 0.1 * l : 0.9 * w} stroke-opacity={0.3} />
        </g>
      );
    case "tracks":
      return (
        <g stroke="none" fill-opacity={0.7}>
          <Block l={l} w={w} fill="transparent" />
          <Block l={l} w={0.14 * w} transform={placed(0, 0.43 * w)} />
          <Block l={l} w={0.14 * w} transform={placed(0, -0.43 * w)} />
        </g>
      );
    case "debris":
      return (
        <>
          <ellipse rx={l / 2} ry={w / 2} fill="transparent" stroke-dasharray="2 3" />
          {[1, 2, 3, 4, 5, 6, 7, 8, 9].map((i) => (
            <path
              key={i}
              d="M-.12-.08L.14 0L-.04.12z"
              transform={placed(0.045 * i * l * Math.cos(2.4 * i), 0.045 * i * w * Math.sin(2.4 * i), 70 * i)}
            />
          ))}
        </>
      );
    case "stain":
    case "smoke":
      return <ellipse rx={l / 2} ry={w / 2} fill-opacity={0.55} stroke="none" />;
    case "fire":
      return <path transform={`scale(${r})`} d="M0-1L.3-.4L.9-.5L.5.1L.8.7L.1.5L-.3 1L-.4.3L-1 0L-.4-.3z" />;
    case "cone":
    case "triangle":
    case "marker":
      return <path transform={`scale(${1.3 * r})`} d="M1 0L-.7.85V-.85z" />;
    case "door":
      return <Block l={l} w={w} transform={thing.animation ? `rotate(-85 0 ${-w / 2})` : undefined} />;
    case "barrel":
    case "cylinder":
    case "sphere":
    case "extinguisher":
    case "lamp":
    case "signal":
    case "camera":
      return <ellipse rx={Math.max(l / 2, least)} ry={Math.max(w / 2, least)} />;
    default:
      return <Block l={Math.max(l, 1.2 * least)} w={Math.max(w, 1.2 * least)} />;
  }
}

const crumples: Record<string, string> = {
  front: "M.5-.45L.38-.25L.48-.1L.36.1L.48.25L.4.45",
  back: "M-.5-.45L-.38-.25L-.48-.1L-.36.1L-.48.25L-.4.45",
  left: "M-.2-.5L-.12-.25L-.04-.45L.04-.2L.12-.45L.2-.3",
  right: "M-.2.5L-.12.25L-.04.45L.04.2L.12.45L.2.3",
};

function Vehicle({ model, size: [l, w], accent, dents, animation }: Thing) {
  const screen = model === "car" ? 0.08 : 0.26;
  return (
    <g transform={`scale(${l} ${w})`}>
      <Block l={1} w={1} rx={0.07} ry={0.2} />
      <path
        d={`M${screen} -.36L${screen + 0.13} -.42Q${screen + 0.18} 0 ${screen + 0.13} .42L${screen} .36z`}
        fill="#cfe3ee"
      />
      {model === "car" && <path d="M-.26-.36L-.35-.4V.4L-.26.36z" fill="#cfe3ee" />}
      {accent && <Block x={screen - 0.12} l={0.07} w={0.7} fill={animation ? "#27b4ff" : accent} />}
      {dents?.map((side) => (
        <path key={side} d={crumples[side]} fill="none" stroke-width={2.5} />
      ))}
    </g>
  );
}
