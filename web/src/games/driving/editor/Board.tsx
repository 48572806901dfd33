import { useRef } from "preact/hooks";
import type { Vec } from "../../../wire.gen";
import { alter, find, type Layout, move, nameOf, type Thing } from "./layout";

interface Props {
  layout: Layout;
  chosen: Thing;
  onChoose(thing: Thing): void;
  /** `further` marks a change that carries on the last one, and so is undone with it. */
  onChange(layout: Layout, further?: boolean): void;
  onOpen(): void;
  onRemove(): void;
}

/** An arrow shows how far an obstacle goes in so many ticks. */
const arrowTicks = 20;

const steps: Record<string, Vec | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The field, on which things are moved by dragging or with the arrow keys. */
export function Board({ layout, chosen, onChoose, onChange, onOpen, onRemove }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<((to: Vec) => void) | undefined>(undefined);
  const place = ({ clientX, clientY }: PointerEvent) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());

  /** Makes the handler that starts a drag, from what becomes of the layout when the pointer has gone some way. */
  const dragging = (result: (by: Vec) => Layout) => (event: PointerEvent) => {
    const from = place(event);
    let further = false;
    svg.current?.setPointerCapture(event.pointerId);
    drag.current = (to) => {
      onChange(result({ x: to.x - from.x, y: to.y - from.y }), further);
      further = true;
    };
  };

  const handle = (thing: Thing, at: Vec) => ({
    role: "button" as const,
    tabindex: 0,
    "aria-label": `${nameOf(thing)}, at ${at.x}, ${at.y}`,
    "aria-pressed": thing === chosen,
    "aria-describedby": "board-keys",
    transform: `translate(${at.x} ${at.y})`,
    onfocus: () => onChoose(thing),
    onPointerDown: (event: PointerEvent) => {
      onChoose(thing);
      dragging((by) => move(layout, thing, { x: at.x + by.x, y: at.y + by.y }))(event);
    },
    onKeyDown: (event: KeyboardEvent) => {
      const [step, size] = [steps[event.key], event.shiftKey ? 1 : 10];
      if (step) onChange(move(layout, thing, { x: at.x + size * step.x, y: at.y + size * step.y }), event.repeat);
      else if (event.key === "Delete" || event.key === "Backspace") onRemove();
      else if (event.key === "Enter" || event.key === " ") onOpen();
      else return;
      event.preventDefault();
    },
  });

  const { field, start, goal, obstacles } = layout;
  const heading = start.heading ?? (Math.atan2(goal.y - start.y, goal.x - start.x) * 180) / Math.PI;
  const { x = 0, y = 0, width, height = 0, vx = 0, vy = 0 } = find(layout, chosen) ?? {};
  const tenths = (n: number) => Math.round(10 * n) / 10;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold a drawing
    <svg
      ref={svg}
      class="board"
      role="group"
      aria-label="The field"
      viewBox={`0 0 ${field.width} ${field.height}`}
      onPointerMove={(event) => drag.current?.(place(event))}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    >
      <pattern id="board-grid" width="50" height="50" patternUnits="userSpaceOnUse">
        <path d="M50 0V50H0" />
      </pattern>
      <rect width={field.width} height={field.height} fill="url(#board-grid)" />
      {obstacles.map((o, i) => (
        <g key={i} class={o.vx || o.vy ? "obstacle mobile" : "obstacle"} {...handle(i, o)}>
          <rect x={-o.width / 2} y={-o.height / 2} width={o.width} height={o.height} />
          <path d={`M0 0l${arrowTicks * o.vx} ${arrowTicks * o.vy}`} />
          <text>{i + 1}</text>
        </g>
      ))}
      <g class="goal" {...handle("goal", goal)}>
        <circle r="15" />
      </g>
      <g class="start" {...handle("start", start)}>
        <circle r="7" />
        <path d="M10 -5l6 5l-6 5" transform={`rotate(${heading})`} />
      </g>
      {width !== undefined && (
        <g class="grips">
          <rect
            x={x + width / 2 - 5}
            y={y + height / 2 - 5}
            width="10"
            height="10"
            onPointerDown={dragging((by) => {
              const [w, h] = [Math.max(Math.round(width + by.x), 2), Math.max(Math.round(height + by.y), 2)];
              return alter(layout, chosen, { width: w, height: h, x: x + (w - width) / 2, y: y + (h - height) / 2 });
            })}
          />
          {Boolean(vx || vy) && (
            <circle
              cx={x + arrowTicks * vx}
              cy={y + arrowTicks * vy}
              r="6"
              onPointerDown={dragging((by) =>
                alter(layout, chosen, { vx: tenths(vx + by.x / arrowTicks), vy: tenths(vy + by.y / arrowTicks) }),
              )}
            />
          )}
        </g>
      )}
    </svg>
  );
}
