import { useState } from "preact/hooks";
import { useInterval } from "../ui/hooks";
import { say } from "../words/say";
import { type Calibration, directions, gamepad, leastTravel, reach, saveCalibration } from "./gamepad";
import { sourceName } from "./labels";

interface Props {
  index?: number;
  sources: string[];
  onDone(): void;
}

/** Learns where a pad's stick rests and how far it goes, for the axes among `sources`. */
export function Calibrate({ index, sources, onDone }: Props) {
  const [travel, setTravel] = useState<Calibration>();
  useInterval(() => {
    const axes = gamepad(index)?.axes;
    if (!travel || !axes) return;
    setTravel(
      travel.map(({ min, centre, max }, i) => {
        const now = axes[i] ?? centre;
        return { min: Math.min(min, now), centre, max: Math.max(max, now) };
      }),
    );
  }, 20);

  if (!travel) {
    const centre = () => setTravel(gamepad(index)?.axes.map((at) => ({ min: at, centre: at, max: at })));
    return (
      <div class="task">
        <p>
          <strong>{say("calibrate.rest.title")}</strong> {say("calibrate.rest.text")}
        </p>
        <button type="button" onClick={centre}>
          {say("calibrate.rest.submit")}
        </button>
      </div>
    );
  }

  const needed = sources.flatMap(directions);
  const save = () => {
    const pad = gamepad(index);
    if (pad) saveCalibration(pad, travel);
    onDone();
  };
  return (
    <div class="task">
      <p>
        <strong>{say("calibrate.reach.title")}</strong> {say("calibrate.reach.text")}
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
        {say("calibrate.reach.submit")}
      </button>
    </div>
  );
}
