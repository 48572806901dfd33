// The pieces that the editor's forms are made of. Each shows and changes one key of a sheet.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Select } from "../../../exercise/Select";
import { LinkButton } from "../../../ui/parts";
import type { Named } from "../../../wire.gen";
import { type Data, entriesOf, freshID, listOf, type Path, type Sheet } from "./sheet";

/** A place in a sheet. */
export interface At {
  sheet: Sheet;
  path: Path;
}

export const within = ({ sheet, path }: At, ...keys: Path): At => ({ sheet, path: [...path, ...keys] });
export const read = ({ sheet, path }: At): Data => sheet.get(path);
const write = ({ sheet, path }: At, value: Data) => sheet.set(path, value === "" ? undefined : value);

interface LineProps {
  label: string;
  value: string;
  kind?: "long" | "number";
  placeholder?: string;
  onChange(value: string): void;
}

/** A field that takes effect on leaving it, or on Enter. */
export function Line({ label, value, kind, placeholder, onChange }: LineProps) {
  const [typed, setTyped] = useState<string>();
  const id = useId();
  const text = (event: Event) => (event.currentTarget as HTMLInputElement).value;
  const common = {
    ...{ id, placeholder, value: typed ?? value },
    onInput: (event: Event) => setTyped(text(event)),
    onChange: (event: Event) => {
      onChange(text(event).trim());
      setTyped(undefined);
    },
  };
  return (
    <div class={kind === "long" ? "entry spanning" : "entry"}>
      <label for={id}>{label}</label>
      {kind === "long" ? (
        <textarea {...common} rows={2} dir="auto" />
      ) : kind === "number" ? (
        <input {...common} type="number" step="any" />
      ) : (
        <input {...common} type="text" dir="auto" />
      )}
    </div>
  );
}

interface FieldProps {
  at: At;
  name: string;
  label: string;
  /** What applies while it is left out. */
  usual?: Data;
  /** That is another entry's, and so is shown as the text to change. */
  inherits?: boolean;
}

export function Words({ at, name, label, usual, inherits, kind }: FieldProps & { kind?: LineProps["kind"] }) {
  const here = within(at, name);
  const change = (text: string) => write(here, kind === "number" && text ? Number(text) : text);
  const shown = {
    value: String(read(here) ?? (inherits ? usual : undefined) ?? "").trim(),
    placeholder: usual === undefined ? undefined : String(usual),
  };
  return <Line label={label} kind={kind} {...shown} onChange={change} />;
}

/** A list of words, with commas between. */
export function Several({ at, name, label, usual }: FieldProps) {
  const here = within(at, name);
  const change = (text: string) => write(here, text ? text.split(/\s*,\s*/).filter(Boolean) : undefined);
  return <Line label={label} value={listOf(read(here) ?? usual).join(", ")} onChange={change} />;
}

/** A place or a size. */
export function Figures({ at, name, labels, usual }: Omit<FieldProps, "label"> & { labels: string[] }) {
  const here = within(at, name);
  const values = labels.map((_, i) => Number(listOf(read(here) ?? usual)[i] ?? 0));
  return labels.map((label, i) => (
    <Line
      key={label}
      label={label}
      kind="number"
      value={String(values[i])}
      onChange={(n) => write(here, values.with(i, Number(n)))}
    />
  ));
}

interface PickProps extends FieldProps {
  options: Array<Named | string>;
  none?: string;
}

export function Pick({ at, name, label, usual, options, none }: PickProps) {
  const here = within(at, name);
  const value = String(read(here) ?? usual ?? "");
  return <Select {...{ label, value, options, none }} onChange={(chosen) => write(here, chosen)} />;
}

export function Flag({ at, name, label, usual = false }: FieldProps) {
  const here = within(at, name);
  const on = Boolean(read(here) ?? usual);
  return (
    <label class="flag">
      <input type="checkbox" checked={on} onChange={() => write(here, !on === usual ? undefined : !on)} /> {label}
    </label>
  );
}

/** Spells any colour that a browser knows as #rrggbb. */
export function hexOf(colour: Data): string | undefined {
  if (!pen || !colour) return undefined;
  pen.fillStyle = "#808080";
  pen.fillStyle = String(colour).replaceAll(" ", "");
  return pen.fillStyle;
}

const pen = document.createElement("canvas").getContext("2d");

export function Colour({ at, name, label, usual }: FieldProps) {
  const here = within(at, name);
  const id = useId();
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="color"
        value={hexOf(read(here) ?? usual) ?? "#808080"}
        onChange={(e) => write(here, e.currentTarget.value)}
      />
    </div>
  );
}

interface EntriesProps {
  at: At;
  /** What each is called, and the key that has its name. */
  noun: string;
  titled?: string;
  /** Makes a new one from what was typed. Without this, none can be added. */
  fresh?(title: string): Data;
  /** IDs that a new one must avoid, besides its neighbours'. */
  taken?: string[];
  aside?(item: Data): ComponentChildren;
  children(at: At, id: string): ComponentChildren;
}

/** Things by ID, each of which opens into a form. */
export function Entries({ at, noun, titled = "label", fresh, taken = [], aside, children }: EntriesProps) {
  const all = entriesOf(read(at));
  const [open, setOpen] = useState<string>();
  const add = (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const title = String(new FormData(form).get("title")).trim();
    const id = freshID(title, [...taken, ...all.map(([id]) => id)], noun);
    write(within(at, id), fresh?.(title));
    setOpen(id);
    form.reset();
  };
  return (
    <div class="folds spanning">
      {all.map(([id, item], i) => (
        <section key={id} class="fold">
          <button type="button" aria-expanded={open === id} onClick={() => setOpen(open === id ? undefined : id)}>
            <bdi>{String(item[titled] ?? id)}</bdi> <span class="quiet">{aside?.(item)}</span>
          </button>
          {open === id && (
            <div class="fields">
              {children(within(at, id), id)}
              <div class="row spanning">
                <code class="quiet grows">{id}</code>
                {i > 0 && at.path.length > 0 && (
                  <LinkButton onClick={() => at.sheet.raise(at.path, i)}>Move up</LinkButton>
                )}
                <LinkButton onClick={() => at.sheet.remove([...at.path, id])}>Remove this {noun}</LinkButton>
              </div>
            </div>
          )}
        </section>
      ))}
      {fresh && (
        <form class="row" onSubmit={add}>
          <input type="text" name="title" required aria-label={`New ${noun}`} placeholder={`New ${noun}`} dir="auto" />
          <button type="submit">Add {noun}</button>
        </form>
      )}
    </div>
  );
}
