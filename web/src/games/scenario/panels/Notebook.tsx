import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clock } from "../../../words/format";
import { ahead, gap } from "../geometry";
import { Site, Sketch, washOf } from "../Symbols";
import { photoKey, type Sitting } from "../sitting";
import type { Entry, Point } from "../types";
import { say, written } from "../words";

/** The latest entry comes first. */
export function Notebook({ sitting, entries }: { sitting: Sitting; entries?: Entry[] }) {
  const list = useMemo(
    () =>
      entries?.toReversed().map((entry) => {
        const [title, text] = written(entry);
        const [from, film] = [entry.kind === "photograph" && entry.ends?.[0], sitting.photographs.get(photoKey(entry))];
        return (
          <li key={`${entry.time} ${title}`}>
            <time>{clock(entry.time)}</time> <b>{title}</b>
            {text && <p>{text}</p>}
            {from &&
              (film ? <Print film={film} /> : <Wedge sitting={sitting} from={from} heading={entry.heading ?? 0} />)}
          </li>
        );
      }),
    [entries, sitting.photographs.size],
  );
  return list ? <ol class="jottings">{list}</ol> : <p class="quiet">{say("scenario.notes.none")}</p>;
}

function Print({ film }: { film: HTMLCanvasElement }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.replaceChildren(film), [film]);
  return <div class="print" role="img" aria-label={say("scenario.notes.photograph")} ref={frame} />;
}

/** On the plan, a photograph is the part of the drawing that the camera took in. */
function Wedge({ sitting: { view, scene }, from, heading }: { sitting: Sitting; from: Point; heading: number }) {
  return useMemo(() => {
    const { angle, range } = scene.lens;
    const near = Object.values({ ...view.objects, ...view.people }).filter(
      (thing) => !thing.hidden && gap(thing, from) < range,
    );
    const ground = { ...view.ground, scenery: view.ground.scenery.filter((thing) => gap(thing, from) < range) };
    const [left, right] = [-1, 1].map((side) => ahead({ x: 0, z: 0 }, -90 + (side * angle) / 2, 2 * range)) as [
      Point,
      Point,
    ];
    return (
      <svg
        class="print"
        role="img"
        aria-label={say("scenario.notes.photograph")}
        viewBox="-12 -15 24 16"
        style={{ background: washOf(ground.material) }}
      >
        <g transform={`rotate(${-90 - heading}) translate(${-from.x} ${-from.z})`}>
          <Site ground={ground} />
          <g class="inked">
            {near.map((thing, i) => (
              <Sketch key={i} thing={thing} least={0.25} />
            ))}
          </g>
        </g>
        <path d={`M0 0L${left.x} ${left.z}V9H${right.x}V${right.z}z`} fill="#151b27" fill-opacity={0.75} />
      </svg>
    );
  }, []);
}
