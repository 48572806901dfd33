import { useEffect, useRef, useState } from "preact/hooks";
import { everyFrame } from "../../ui/frames";
import { useLatest } from "../../ui/hooks";
import { hasWebGL } from "../webgl";
import { say } from "./words";
import type { World } from "./world/World";

/** Fetches the world's chunk, and opens it on the canvas that is given the ref. `failure` is why it cannot be. */
export function useWorld() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [world, setWorld] = useState<World>();
  const [failure, setFailure] = useState<string>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    let opened: World | undefined;
    import("./world/World")
      .then(({ World }) => {
        if (!canvas.current) return;
        opened = new World(canvas.current, (problem) => setProblem(say("scenario.model_failed", { problem })));
        setWorld(opened);
      })
      .catch((error) => setFailure(hasWebGL() ? String(error) : say("scenario.no_webgl")));
    return () => opened?.close();
  }, []);
  return { canvas, world, failure, problem, dismiss: () => setProblem(undefined) };
}

/** Calls a function for each frame of the display, until it throws. */
export function useFrames(work: (now: number) => void, onFailure: (error: unknown) => void): void {
  const latest = useLatest({ work, onFailure });
  useEffect(
    () =>
      everyFrame(
        (now) => latest.current.work(now),
        (error) => latest.current.onFailure(error),
      ),
    [latest],
  );
}

/** Handlers that tell a drag, in pixels, from a click. */
export function useDrag(
  onDrag: (right: number, down: number, event: PointerEvent) => void,
  onClick?: (event: PointerEvent) => void,
) {
  const press = useRef<{ x: number; y: number; moved?: boolean }>(undefined);
  return {
    onPointerDown(event: PointerEvent) {
      press.current = { x: event.clientX, y: event.clientY };
      if (!document.pointerLockElement) (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const last = press.current;
      const [right, down] = [event.clientX - (last?.x ?? 0), event.clientY - (last?.y ?? 0)];
      if (!last || (!last.moved && Math.hypot(right, down) < 5)) return;
      press.current = { x: event.clientX, y: event.clientY, moved: true };
      onDrag(right, down, event);
    },
    onPointerUp(event: PointerEvent) {
      if (press.current && !press.current.moved && event.button === 0) onClick?.(event);
      press.current = undefined;
    },
    onPointerCancel() {
      press.current = undefined;
    },
  };
}
