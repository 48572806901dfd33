// The stage's picture, in three dimensions or on the plan, with the names and speech that float over it.

import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useImperativeHandle, useRef } from "preact/hooks";
import { LinkButton, Notice, Wait } from "../../ui/parts";
import type { StageProps } from "../view";
import { hasWebGL } from "../webgl";
import { inks } from "./colours";
import { distance, eyeHeight, inSight, topOf } from "./geometry";
import { Plan } from "./Plan";
import type { Eye, Marks } from "./picture";
import { photoKey, type Sitting } from "./sitting";
import type { Point, Things } from "./types";
import { useDrag, useWorld } from "./useWorld";
import type { Walker } from "./walker";
import type { Watcher } from "./watcher";
import { metres, say } from "./words";

export interface Seat {
  sitting: Sitting;
  walker: Walker;
  watcher: Watcher;
}

/** What the stage asks of the world. */
export interface Lens {
  draw(eye: Eye): void;
  /** The thing in the middle of the picture. */
  aimed(): string | undefined;
  holdPointer(): void;
}

const tapesShown = 3;
const namedWithin = 14; // metres

const openly = new WeakMap<Things, Things>();

/** Someone who is both the trainer and a part sees as the part while it is in hand. */
function seen({ sitting: { things, part, view }, watcher }: Seat): Things {
  if (!view.desk || (!part && watcher.secrets && !(watcher.within && watcher.following))) return things;
  const plain = openly.get(things) ?? Object.fromEntries(Object.entries(things).filter(([, thing]) => !thing.hidden));
  openly.set(things, plain);
  return plain;
}

function marksOf({ sitting, watcher }: Seat): Marks {
  const { view, things, part, self, chosen = "" } = sitting;
  const laid = (part ? [self] : view.mine).flatMap(
    (book) => book?.entries?.filter(({ metres }) => metres).slice(-tapesShown) ?? [],
  );
  const running = Object.keys(view.people).flatMap((id) => (things[id]?.tape ? [[things[id].tape, things[id]]] : []));
  return {
    chosen: things[chosen],
    guide: part?.trainee ? view.guide?.where : undefined,
    goal: self?.goal,
    tapes: [...laid.map(({ ends }) => ends), ...running] as Array<[Point, Point]>,
    zones: !part && watcher.secrets ? view.desk?.zones : undefined,
  };
}

/** Gives a tag to each of `named`, and to whoever has just spoken. */
function tagsOf({ view, things, time }: Sitting, named: Array<string | undefined>): Record<string, ComponentChildren> {
  const fresh = view.lines.filter(
    (line) => line.by && time >= line.time && time < line.time + 4000 + 60 * line.text.length,
  );
  const said = new Map(fresh.map(({ by, text }) => [by, text]));
  const tag = (id: string) => (
    <div class={said.has(id) ? "speaking" : undefined}>
      <b>{things[id]?.away ? say("scenario.away", { name: things[id].label ?? id }) : things[id]?.label}</b>
      {said.has(id) && <p dir="auto">{said.get(id)}</p>}
    </div>
  );
  return Object.fromEntries([...named, ...said.keys()].flatMap((id) => (id && things[id] ? [[id, tag(id)]] : [])));
}

export function OnPlan(seat: Seat) {
  const { sitting, walker, watcher } = seat;
  const { view, figure, hat, able, things } = sitting;
  const { guide, tapes, zones } = marksOf(seat);
  return (
    <Plan
      ground={view.ground}
      things={seen(seat)}
      zones={zones}
      selected={sitting.chosen}
      movable={(id) => able && id === hat}
      onMove={(_, to) =>
        figure && distance(figure, to) <= 1.01 ? walker.step(to.x - figure.x, to.z - figure.z) : walker.goTo(to)
      }
      onPick={(id, at) => (figure ? walker.click(id, at) : sitting.set({ chosen: id }))}
      follow={figure ?? things[watcher.following ?? ""]}
      opening={figure ?? Object.values(sitting.view.people)[0] ?? watcher.orbit.at}
      tags={tagsOf(sitting, [])}
    >
      {figure && <circle cx={figure.x} cy={figure.z} r={sitting.scene.reach} class="reach" />}
      {guide && <circle cx={guide.x} cy={guide.z} r={1.3} fill="none" stroke={inks.guide} stroke-width={4} />}
      {tapes?.map(([from, to], i) => (
        <path key={i} d={`M${from.x} ${from.z}L${to.x} ${to.z}`} class="tape" />
      ))}
    </Plan>
  );
}

export function InWorld({
  lens,
  onFailure,
  ...seat
}: Seat & { lens: RefObject<Lens | null>; onFailure?: StageProps["onFailure"] }) {
  const { sitting, walker, watcher } = seat;
  const { canvas, world, failure, problem, dismiss } = useWorld();
  const tags = useRef<HTMLDivElement>(null);
  useEffect(() => void (failure && onFailure?.(failure, hasWebGL() ? undefined : failure)), [failure]);
  useEffect(() => world?.expect(sitting.scene.models), [world]);

  const held = () => document.pointerLockElement === canvas.current;
  const pick = (event?: PointerEvent) => {
    const { clientWidth = 0, clientHeight = 0 } = canvas.current ?? {};
    return (
      (event && !held() ? world?.pick(event.offsetX, event.offsetY) : world?.pick(clientWidth / 2, clientHeight / 2)) ??
      {}
    );
  };

  /** It draws one photograph at a time, the latest first. One from before this page opened shows things as they are now. */
  const develop = () => {
    const { view, photographs, scene, tab, hat, part } = sitting;
    for (const { id, entries = [] } of view.mine) {
      const wanted = (time: number) =>
        sitting.time - time < 3000 || (part ? tab === "notes" && id === hat : tab === "people");
      const entry = entries.findLast((e) => e.kind === "photograph" && wanted(e.time) && !photographs.has(photoKey(e)));
      if (!entry?.ends?.[0]) continue;
      const film = Object.assign(document.createElement("canvas"), { width: 360, height: 240 });
      world?.photograph(
        { ...entry.ends[0], y: eyeHeight, heading: entry.heading ?? 0, pitch: entry.gaze ?? 0, of: id },
        scene.lens.angle,
        film,
      );
      photographs.set(photoKey(entry), film);
      sitting.changed();
      return;
    }
  };

  useImperativeHandle(lens, () => ({
    aimed: () => pick().id,
    holdPointer: () => (held() ? document.exitPointerLock() : canvas.current?.requestPointerLock()?.catch(() => {})),
    draw(eye) {
      if (!world || !canvas.current) return;
      const { clientWidth: wide } = canvas.current;
      world.show(sitting.view.ground, seen(seat), marksOf(seat), eye, sitting.time / 1000);
      canvas.current.dataset.layout = sitting.view.ground.layout;
      develop();
      for (const tag of (tags.current?.children ?? []) as Iterable<HTMLElement>) {
        const thing = tag.dataset.of === eye.of ? undefined : sitting.things[tag.dataset.of ?? ""];
        const at = thing && world.project(thing, Math.min(topOf(thing), (thing.y ?? 0) + 3) + 0.1);
        tag.style.visibility = at && at.x > 0 && at.x < wide ? "visible" : "hidden";
        if (at)
          tag.style.translate = `${Math.round(at.x)}px ${Math.round(Math.max(at.y, tag.firstElementChild?.className ? 90 : 0))}px`;
      }
    },
  }));

  const drag = useDrag(
    (right, down, { shiftKey, buttons }) => {
      if (sitting.figure) walker.swing(-right / 9, down / 9);
      else if (shiftKey || buttons > 1) watcher.fly(down / 300, -right / 500);
      else watcher.orbit.swing(right / 4, -down / 4);
    },
    (event) => {
      const { id, at } = pick(event);
      if (sitting.figure) walker.click(id, at);
      else sitting.set({ chosen: id });
    },
  );
  const onPointerMove = (event: PointerEvent) => {
    if (held()) walker.swing(event.movementX / 7, -event.movementY / 7);
    else drag.onPointerMove(event);
    const hovered = event.buttons ? undefined : pick(event).id;
    if (hovered !== sitting.hovered) sitting.set({ hovered });
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    if (!sitting.figure) watcher.orbit.zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12);
  };

  const { figure, view, hovered, chosen } = sitting;
  const people = Object.entries(view.people).filter(
    ([, other]) => !figure || (distance(figure, other) < namedWithin && inSight(figure, other, view.ground.scenery)),
  );
  return (
    <div class="scenario-world">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={say("scenario.world.title", { layout: view.ground.label })}
        style={{ cursor: walker.tool ? "crosshair" : hovered ? "pointer" : undefined }}
        {...{ ...drag, onPointerMove, onWheel }}
        onPointerLeave={() => sitting.set({ hovered: undefined })}
        onContextMenu={(event) => event.preventDefault()}
      />
      <div ref={tags} aria-hidden="true" dir="ltr">
        {Object.entries(tagsOf(sitting, [...people.map(([id]) => id), hovered, chosen])).map(([id, tag]) => (
          <div key={id} class="floating" data-of={id}>
            {tag}
          </div>
        ))}
      </div>
      {figure && <div class="sights">{figure.tape && metres(distance(figure.tape, figure), 1)}</div>}
      {!world && !failure && <Wait>{say("scenario.loading")}</Wait>}
      {failure && <Notice>{failure}</Notice>}
      {problem && (
        <Notice>
          {problem} <LinkButton onClick={dismiss}>{say("scenario.dismiss")}</LinkButton>
        </Notice>
      )}
    </div>
  );
}
