import { useId } from "preact/hooks";
import type { Named } from "../wire.gen";

interface Props {
  label: string;
  value: string;
  options: Array<Named | string>;
  /** What to call the choice of nothing, if there is one. */
  none?: string;
  /** The label is for screen readers only. */
  bare?: boolean;
  onChange(value: string): void;
}

/** A list to choose from. A value that is not among its options is shown as it is. */
export function Select({ label, value, options, none, bare, onChange }: Props) {
  const id = useId();
  const all = options.map((option) => (typeof option === "string" ? { id: option, label: option } : option));
  if (none !== undefined) all.unshift({ id: "", label: none });
  if (!all.some((option) => option.id === value)) all.unshift({ id: value, label: value || "Choose…" });
  return (
    <div class="entry">
      <label for={id} class={bare ? "hidden" : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map((option) => (
          <option key={option.id} value={option.id}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}
