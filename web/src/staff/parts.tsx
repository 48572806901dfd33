// The pieces that the console's pages are made of.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { capitalise, Heading, Notice } from "../ui/parts";
import { maxText } from "../wire.gen";
import { href } from "./route";

interface TableProps {
  label: string;
  columns: string[];
  empty: string;
  children: ComponentChildren[];
}

export function Table({ label, columns, empty, children }: TableProps) {
  if (children.length === 0) return <p class="empty">{empty}</p>;
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A state, a standing or a status, in its colour. */
export function Tag({ is }: { is: string }) {
  return (
    <span class="badge" data-is={is}>
      {capitalise(is)}
    </span>
  );
}

export function Alerts({ alerts }: { alerts: string[] }) {
  return (
    <div class="alerts" role="alert">
      {alerts.map((alert) => (
        <p key={alert}>{alert}</p>
      ))}
    </div>
  );
}

/** Stands in for a page that cannot be shown, and leads back. */
export function Missing({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="modest">
      <div class="bar">
        <Heading>{title}</Heading>
        <a href={href("studies")}>See the studies</a>
      </div>
      <Notice>{children}</Notice>
    </div>
  );
}

export const Hash = ({ of }: { of: string }) => <code title={of}>{of.slice(0, 12)}</code>;

interface OptionProps {
  name: string;
  value: string;
  label: ComponentChildren;
  type?: "radio" | "checkbox";
  initially?: boolean;
  onChoose?(): void;
  /** What choosing it means. */
  children?: ComponentChildren;
}

export function Option({ name, value, label, type = "radio", initially, onChoose, children }: OptionProps) {
  const id = useId();
  const common = { id, name, value, defaultChecked: initially, onChange: onChoose, "aria-describedby": `${id}-help` };
  return (
    <div class="alternative">
      {type === "radio" ? <input {...common} type="radio" required /> : <input {...common} type="checkbox" />}
      <label for={id}>{label}</label>
      <span id={`${id}-help`} class="quiet">
        {children}
      </span>
    </div>
  );
}

/** Free text, which a form reads as `note`. */
export function Note({ label = "Note for the log (optional)", required = false }) {
  const id = useId();
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      <textarea id={id} name="note" rows={2} required={required} maxLength={maxText} dir="auto" />
    </div>
  );
}

/** Holds a form back until a word has been typed, for what cannot be undone. */
export function Confirmation({ word }: { word: string }) {
  const id = useId();
  const check = (input: HTMLInputElement) =>
    input.setCustomValidity(input.value.trim().toLowerCase() === word.toLowerCase() ? "" : `Type ${word} to go on.`);
  return (
    <div class="entry">
      <label for={id}>
        Type <code>{word}</code> to confirm
      </label>
      <input id={id} type="text" required autocomplete="off" onInput={(event) => check(event.currentTarget)} />
    </div>
  );
}
