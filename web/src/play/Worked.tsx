import type { Control } from "../wire.gen";
import { nameOf, say } from "../words/say";

interface Props {
  controls: Control[];
  held?: Record<string, number>;
  /** The commands that were just given, by their controls' names. */
  given?: string[];
}

/** Shows an onlooker the players' hands, by lighting each control while it is worked. */
export function Worked({ controls, held = {}, given = [] }: Props) {
  return (
    <ul class="bare hands" aria-label={say("worked.title")}>
      {controls.map(({ name, label, kind }) => {
        const value = held[name] ?? 0;
        const lit = value !== 0 || given.includes(name);
        return (
          <li key={name} data-control={name}>
            <kbd class={lit ? "lit" : ""}>
              {nameOf("control", name) ?? label}
              {kind === "axis" && <span class="reading">{value < 0 ? "◀" : value > 0 ? "▶" : ""}</span>}
              {kind === "axis" && !Number.isInteger(value) && ` ${Math.abs(value).toFixed(2)}`}
              {lit && <span class="hidden">, {say("worked.lit")}</span>}
            </kbd>
          </li>
        );
      })}
    </ul>
  );
}
