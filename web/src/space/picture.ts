import { useEffect, useRef, useState } from "preact/hooks";
import { everyFrame } from "../ui/frames";
import { useLatest } from "../ui/hooks";
import { Viewport } from "./viewport";

/** What a game shows in a viewport. */
export interface Picture {
  /** Is called once for each frame of the display. */
  animate(now: number): void;
  close(): void;
}

/**
 * Builds a picture on the canvas that is given the `ref`, and keeps it moving.
 * If that fails, `failure` says why, and whether it is for want of WebGL.
 */
export function usePicture<P extends Picture>(build: (viewport: Viewport) => P) {
  const ref = useRef<HTMLCanvasElement>(null);
  const latest = useLatest(build);
  const [picture, setPicture] = useState<P>();
  const [failure, setFailure] = useState<{ error: unknown; noWebGL: boolean }>();
  useEffect(() => {
    let [viewport, built, stop]: [Viewport?, P?, (() => void)?] = [];
    const fail = (error: unknown) => {
      if (viewport) console.error(error);
      setFailure({ error, noWebGL: !viewport });
    };
    try {
      viewport = new Viewport(ref.current as HTMLCanvasElement);
      built = latest.current(viewport);
      setPicture(built);
      stop = everyFrame((now) => built?.animate(now), fail);
    } catch (error) {
      fail(error);
    }
    return () => {
      stop?.();
      built?.close();
      viewport?.close();
    };
  }, [latest]);
  return { ref, picture, failure };
}
