import { useState } from "preact/hooks";
import { useInterval } from "../ui/hooks";
import { type Calibration, directions, gamepad, leastTravel, reach, saveCalibration } from "./gamepad";
import { sourceName } from "./labels";

/** Learns where a pad's stick rests and how far it goes, for the axes among `sources`. */
export function Calibrate({ sources, onDone }: { sources: string[]; onDone(): void }) {
  const [travel, setTravel] = useState<Calibration>();
  useInterval(() => {
    const axes = gamepad()?.axes;
    if (!travel || !axes) return;
    setTravel(
      travel.map(({ min, centre, max }, i) => {
        const now = axes[i] ?? centre;
        return { min: Math.min(min, now), centre, max: Math.max(max, now) };
      }),
    );
  }, 20);

  if (!travel) {
    const centre = () => setTravel(gamepad()?.axes.map((at) => ({ min: at, centre: at, max: at })));
    return (
      <div class="task">
        <p>
          <strong>Calibrate, step 1 of 2.</strong> Let go of the stick, so that it rests in the middle.
        </p>
        <button type="button" onClick={centre}>
          It is at rest
        </button>
      </div>
    );
  }

  const needed = sources.flatMap(directions);
  const save = () => {
    const pad = gamepad();
    if (pad) saveCalibration(pad, travel);
    onDone();
  };
  return (
    <div class="task">
      <p>
        <strong>Calibrate, step 2 of 2.</strong> Move the stick in a full circle, right to its edges.
      </p>
      {needed.map((d) => {
        const source = `Axis${d.axis}${d.sign > 0 ? "+" : "-"}`;
        return (
          <label class="gauge" key={source}>
            {sourceName(source)} <progress value={reach(travel, d)} />
          </label>
        );
      })}
      <button type="button" onClick={save} disabled={needed.some((d) => reach(travel, d) < leastTravel)}>
        Save calibration
      </button>
    </div>
  );
}
