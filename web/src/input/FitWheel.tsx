import { useState } from "preact/hooks";
import { useInterval } from "../ui/hooks";
import { say } from "../words/say";
import { type Fitting, type Fittings, furthest, isOptional, type Reading, readAll, wheelParts } from "./wheel";

/** Learns where each of the parts among `sources` rests, which axis it is, and how far it goes. */
export function FitWheel({ sources, onFitted }: { sources: string[]; onFitted(fittings: Fittings): void }) {
  const parts = wheelParts.filter((part) => sources.includes(part));
  const [rest, setRest] = useState<Reading[]>();
  const [step, setStep] = useState(0);
  const [fittings, setFittings] = useState<Fittings>({});
  const [moved, setMoved] = useState<Fitting>();
  useInterval(() => rest && setMoved(furthest(rest, fittings)), 30);

  const part = rest && parts[step];
  const advance = (fitting?: Fitting) => {
    const all = part ? { ...fittings, [part]: fitting } : fittings;
    if (step + 1 === parts.length) onFitted(all);
    setFittings(all);
    setMoved(undefined);
    setStep(step + 1);
  };
  // One button serves every step, so that it keeps the focus for someone whose hands are on the wheel.
  return (
    <div class="task">
      <p aria-live="polite">
        <strong>{say("wheel.step", { step: rest ? step + 2 : 1, steps: parts.length + 1 })}</strong>{" "}
        {say(`wheel.${part ?? "rest"}`)}
      </p>
      {part && (
        <label class="gauge">
          {say("wheel.movement")} <progress value={moved ? Math.abs(moved.full - moved.value) : 0} />
        </label>
      )}
      <button
        type="button"
        aria-disabled={Boolean(part && !moved)}
        onClick={() => (part ? moved && advance(moved) : setRest(readAll()))}
      >
        {say(part ? "wheel.submit" : "calibrate.rest.submit")}
      </button>{" "}
      {part && isOptional(part) && (
        <button type="button" onClick={() => advance()}>
          {say("wheel.skip")}
        </button>
      )}
    </div>
  );
}
