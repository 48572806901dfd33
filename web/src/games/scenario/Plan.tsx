import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../../maths";
import { quantity } from "../../words/format";
import { inks } from "./colours";
import { Block, placed, Site, Sketch, washOf } from "./Symbols";
import type { Ground, Point, Thing, Zone } from "./types";
import { say } from "./words";
import "./picture.css";

interface PlanProps {
  ground: Ground;
  things: Record<string, Thing>;
  zones?: Zone[];
  selected?: string;
  /** Whether a thing can be dragged, or given the focus and moved with the arrow keys. */
  movable?(id: string): boolean;
  onMove?(id: string, to: Point): void;
  /** Is told of a click, with the thing that was under it. */
  onPick?(id: string | undefined, at: Point): void;
  /** A place to keep in sight. With one, the plan opens close up, and leaves the arrow keys to the page. */
  follow?: Point;
  /** Where it opens close up, if it follows nothing. By default it opens on the whole layout. */
  opening?: Point;
  /** What to show beside some things, in place of their labels. */
  tags?: Record<string, ComponentChildren>;
  /** More to draw, as SVG in metres. */
  children?: ComponentChildren;
}

/** The place in the middle of the picture, and the pixels to a metre. */
type Lens = Point & { zoom: number };

export const arrows: Record<string, [x: number, z: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const closeUp = 20;
const dragAfter = 4; // pixels
const mostLabels = 60;

/** A layout from above. It fills its parent, which must be positioned, and needs no WebGL. */
export function Plan(props: PlanProps) {
  const { ground, things, zones, selected, movable, onMove, onPick, follow, tags, children, opening } = props;
  const svg = useRef<SVGSVGElement>(null);
  const [[width, height], setSize] = useState([1, 1]);
  const [chosen, setLens] = useState<Lens>();
  const [carried, setCarried] = useState<{ id: string; to: Point }>();
  const press = useRef<{ x: number; y: number; id?: string; lens: Lens; moved?: boolean }>(undefined);

  useLayoutEffect(() => {
    const frame = svg.current?.parentElement as HTMLElement;
    const measure = () => setSize([frame.clientWidth || 1, frame.clientHeight || 1]);
    const observer = new ResizeObserver(measure);
    observer.observe(frame);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => setLens(opening && { x: opening.x, z: opening.z, zoom: closeUp }), [ground.layout]);

  const [wide, deep] = ground.size;
  const whole = { x: wide / 2, z: deep / 2, zoom: 0.96 * Math.min(width / wide, height / deep) };
  const lens = chosen ?? whole;
  const { zoom } = lens;
  const onScreen = ({ x, z }: Point) => ({ x: width / 2 + (x - lens.x) * zoom, y: height / 2 + (z - lens.z) * zoom });
  const under = ({ clientX, clientY }: MouseEvent): Point => {
    const { left = 0, top = 0 } = svg.current?.getBoundingClientRect() ?? {};
    return { x: lens.x + (clientX - left - width / 2) / zoom, z: lens.z + (clientY - top - height / 2) / zoom };
  };
  const slide = (from: Lens, right: number, down: number) =>
    setLens({ x: clamp(from.x + right / zoom, 0, wide), z: clamp(from.z + down / zoom, 0, deep), zoom });
  const magnify = (by: number, about: Point = follow ?? lens) => {
    const next = clamp(zoom * by, 0.7 * whole.zoom, Math.max(120, whole.zoom));
    const kept = zoom / next;
    setLens({ x: about.x + (lens.x - about.x) * kept, z: about.z + (lens.z - about.z) * kept, zoom: next });
  };

  useLayoutEffect(() => {
    if (!follow || width === 1) return;
    const { x, y } = onScreen(follow);
    const strayed = Math.abs(x / width - 0.5) > 0.42 || Math.abs(y / height - 0.5) > 0.4;
    setLens((now) =>
      now && !strayed ? now : { x: follow.x, z: follow.z, zoom: now?.zoom ?? Math.max(closeUp, zoom) },
    );
  }, [follow?.x, follow?.z, width === 1, ground.layout]);

  const idAt = ({ target }: Event) => (target as Element).closest<SVGElement>("[data-thing]")?.dataset.thing;
  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0) return;
    press.current = { x: event.clientX, y: event.clientY, id: idAt(event), lens };
    svg.current?.setPointerCapture(event.pointerId);
  };
  const dragged = (event: PointerEvent) => {
    const { id = "", x = 0, y = 0 } = press.current ?? {};
    const thing = movable?.(id) ? things[id] : undefined;
    return thing && { id, to: { x: thing.x + (event.clientX - x) / zoom, z: thing.z + (event.clientY - y) / zoom } };
  };
  const onPointerMove = (event: PointerEvent) => {
    const began = press.current;
    if (!began) return;
    const [right, down] = [event.clientX - began.x, event.clientY - began.y];
    began.moved ||= Math.hypot(right, down) > dragAfter;
    if (began.moved && dragged(event)) setCarried(dragged(event));
    else if (began.moved) slide(began.lens, -right, -down);
  };
  const letGo = () => {
    press.current = undefined;
    setCarried(undefined);
  };
  const onPointerUp = (event: PointerEvent) => {
    const [began, drop] = [press.current, dragged(event)];
    letGo();
    if (began && !began.moved) onPick?.(began.id, under(event));
    else if (drop) onMove?.(drop.id, drop.to);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [id = "", [right, down] = [0, 0]] = [idAt(event), arrows[event.key]];
    const [thing, step] = [things[id], event.shiftKey ? 0.25 : 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (thing && (right || down)) onMove?.(id, { x: thing.x + right * step, z: thing.z + down * step });
    else if (thing && /^(Enter| )$/.test(event.key)) onPick?.(id, thing);
    else if ((right || down) && !follow) slide(lens, 60 * right, 60 * down);
    else if (/^[-+=]$/.test(event.key)) magnify(event.key === "-" ? 1 / 1.4 : 1.4);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    magnify(event.deltaY < 0 ? 1.2 : 1 / 1.2, under(event));
  };

  const site = useMemo(() => <Site ground={ground} />, [ground]);
  const shown = Object.entries(things)
    .map(([id, thing]): [string, Thing] => [id, id === carried?.id ? { ...thing, ...carried.to } : thing])
    .sort(([, a], [, b]) => layer(a) - layer(b));
  const bar = [1, 2, 5, 10, 20, 50].findLast((metres) => metres * zoom <= 130) ?? 1;
  const beside = (thing: Thing, way: number) => {
    const { x, y } = onScreen(thing);
    return { x, y: y + way * Math.max(11, 0.6 * Math.min(thing.size[0], thing.size[1]) * zoom) };
  };

  // Those on top are labelled first, and a label that would cover another is left out.
  const labels: Array<{ id: string; text: string; x: number; y: number }> = [];
  const label = (id: string, text: string, { x, y }: { x: number; y: number }) => {
    const covers = (other: (typeof labels)[number]) =>
      Math.abs(other.y - y) < 14 && Math.abs(other.x - x) < 4.1 * (other.text.length + text.length);
    const fits = x > 0 && x < width && y > 0 && y < height && labels.length < mostLabels && !labels.some(covers);
    if (fits) labels.push({ id, text, x, y });
    return fits;
  };
  for (const [id, thing] of shown.toReversed().sort(([a], [b]) => Number(b === selected) - Number(a === selected))) {
    const [below, above] = [beside(thing, 1), beside(thing, -1)];
    const slight = thing.hidden || (zoom < 10 && thing.model !== "person" && thing.size[0] * zoom < 20);
    if (!thing.label || tags?.[id] || (slight && id !== selected)) continue;
    if (!label(id, thing.label, { ...below, y: below.y + 11 })) label(id, thing.label, { ...above, y: above.y - 3 });
  }
  for (const { id, label: text = id, at } of zones ?? []) label(`zone ${id}`, text, onScreen({ x: at[0], z: at[1] }));

  return (
    <div class="scenario-plan" style={{ background: washOf(ground.material) }} dir="ltr">
      <svg
        ref={svg}
        role="application"
        aria-label={say("scenario.plan.title", { layout: ground.label })}
        tabindex={0}
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown, onWheel }}
        onPointerCancel={letGo}
      >
        <g transform={`translate(${width / 2} ${height / 2}) scale(${zoom}) translate(${-lens.x} ${-lens.z})`}>
          {site}
          <path d={`M-999-999H1999V1999H-999zM0 0V${deep}H${wide}V0z`} fill="white" fill-opacity={0.55} />
          <g class="inked">
            {zones?.map(({ id, at, size: [l, w], heading }) => (
              <Block key={id} class="zone" l={l} w={w} transform={placed(...at, heading)} stroke={inks.zone} />
            ))}
            {shown.map(([id, thing]) => (
              <Token key={id} id={id} thing={thing} zoom={zoom} selected={id === selected} movable={movable?.(id)} />
            ))}
            <g class="marks">{children}</g>
          </g>
        </g>
        {labels.map(({ id, text, x, y }) => (
          <text key={id} x={x} y={y} class={id.startsWith("zone ") ? "zone" : undefined}>
            {text}
          </text>
        ))}
      </svg>
      {shown.map(([id, thing]) => {
        const { x, y } = tags?.[id] ? beside(thing, -1) : { x: -1, y: -1 };
        return (
          x > 0 && (
            <div key={id} class="floating" style={{ translate: `${x}px ${y}px` }}>
              {tags?.[id]}
            </div>
          )
        );
      })}
      <div class="zoom">
        <span style={{ width: `${bar * zoom}px` }}>{quantity(bar, "meter")}</span>
        <button type="button" aria-label={say("scenario.plan.out")} onClick={() => magnify(1 / 1.4)}>
          −
        </button>
        <button type="button" aria-label={say("scenario.plan.in")} onClick={() => magnify(1.4)}>
          +
        </button>
        <button type="button" onClick={() => setLens(whole)}>
          {say("scenario.plan.whole")}
        </button>
      </div>
    </div>
  );
}

/** What is hidden lies lowest, then large things, then small ones, then people. */
const layer = ({ model, hidden, size }: Thing) => (hidden ? -1e6 : 0) + (model === "person" ? 1 : -size[0] * size[1]);

function Token(props: { id: string; thing: Thing; zoom: number; selected: boolean; movable?: boolean }) {
  const { id, thing, zoom, selected, movable } = props;
  return useMemo(() => {
    const [l, w] = thing.size.map((side) => Math.max(side, 14 / zoom) + 10 / zoom) as [number, number];
    const button = movable && ({ role: "button", tabindex: 0, "aria-label": thing.label ?? id } as const);
    const bounds = { l, w, transform: placed(thing.x, thing.z, thing.heading) };
    return (
      <g data-thing={thing.label || movable ? id : undefined} class={thing.hidden ? "ghost" : undefined} {...button}>
        <Sketch thing={thing} least={5.5 / zoom} />
        {thing.box && <Block {...bounds} fill="none" stroke-dasharray="4 2" />}
        {(selected || movable) && <Block {...bounds} class={selected ? "ring chosen" : "ring"} rx={5 / zoom} />}
      </g>
    );
  }, [id, thing, zoom, selected, movable]);
}
