// What the check measures of a computer.

import { useEffect, useState } from "preact/hooks";
import type { Device } from "../input/devices";
import { gamepads, isPressed } from "../input/gamepad";
import { everyFrame } from "../ui/frames";
import { useInterval } from "../ui/hooks";

/** The hub needs two seconds of pings as well. */
const span = 2200;

/**
 * Counts frames a second, over and over, so that closing a busy program soon shows. It starts afresh
 * when `round` changes, and measures nothing while that is absent.
 */
export function useFrameRate(round: number | undefined): number | undefined {
  const [rate, setRate] = useState<number>();
  useEffect(() => {
    if (round === undefined) return;
    let times: number[] = [];
    const stop = everyFrame((now) => {
      times.push(now);
      const elapsed = now - (times[0] ?? now);
      if (elapsed < span) return;
      setRate(Math.round(((times.length - 1) * 1000) / elapsed));
      times = [now];
    });
    // A hidden page draws nothing, which is no fault of the computer's.
    const restart = () => times.splice(0);
    document.addEventListener("visibilitychange", restart);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", restart);
      setRate(undefined);
    };
  }, [round]);
  return rate;
}

/** Follows which devices have been seen to work. */
export function useDevices(): Device[] {
  const [working, setWorking] = useState<Device[]>([]);
  const note = (device: Device) => setWorking((all) => (all.includes(device) ? all : [...all, device]));
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    addEventListener("keydown", (event) => event.code && note("keyboard"), { signal });
    addEventListener("pointerdown", (event) => event.pointerType === "mouse" && note("mouse"), { signal });
    return () => stop.abort();
  }, []);
  useInterval(() => gamepads().some(isPressed) && note("joystick"), 30);
  return working;
}

export function useWindowSize(): { width: number; height: number } {
  const read = () => ({ width: innerWidth, height: innerHeight });
  const [size, setSize] = useState(read);
  useEffect(() => {
    const resized = () => setSize(read());
    addEventListener("resize", resized);
    return () => removeEventListener("resize", resized);
  }, []);
  return size;
}
