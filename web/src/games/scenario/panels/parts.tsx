import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface GroupProps {
  title: string;
  /** Beside the title: how it stands, or its key. */
  aside?: string;
  shortcut?: string;
  children: ComponentChildren;
}

export function Group({ title, aside, shortcut, children }: GroupProps) {
  return (
    <div class="group">
      <h3 data-key={shortcut}>
        {title} {aside && <small>{aside}</small>}
      </h3>
      {children}
    </div>
  );
}

interface ButtonProps {
  onPress(event: MouseEvent): void;
  /** The key that does the same. */
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** It can do nothing for now, but keeps the focus, and a press says why. */
  idle?: boolean;
  look?: string;
  label?: string;
  children: ComponentChildren;
}

export function Button({ onPress, shortcut, pressed, disabled, idle, look, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      onClick={onPress}
      disabled={disabled}
      aria-disabled={idle}
      aria-pressed={pressed}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      data-key={shortcut}
    >
      {children}
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  /** With them it has several lines. */
  rows?: number;
  code?: boolean;
  /** The label is shown inside it. */
  terse?: boolean;
}

const mostTyped = 2000; // characters, as the game keeps

export function Field({ label, value, onInput, rows, code, terse }: FieldProps) {
  const id = useId();
  const common = {
    ...{ id, value, class: code ? "starlark" : undefined, placeholder: terse ? label : undefined, spellcheck: !code },
    maxLength: code ? undefined : mostTyped,
    dir: code ? ("ltr" as const) : ("auto" as const),
    onInput: (event: Event) => onInput((event.target as HTMLInputElement).value),
  };
  return (
    <>
      <label for={id} class={terse ? "hidden" : undefined}>
        {label}
      </label>
      {rows ? <textarea {...common} rows={rows} /> : <input {...common} type="text" autocomplete="off" />}
    </>
  );
}

export function Form({ onSubmit, look, children }: { onSubmit(): void; look?: string; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={look} onSubmit={submit}>
      {children}
    </form>
  );
}

/** One line to type and send. It is kept if it could not be sent. */
export function Sender({
  label,
  action,
  onSend,
  children,
}: {
  label: string;
  action: string;
  onSend(text: string): boolean;
  children?: ComponentChildren;
}) {
  const [text, setText] = useState("");
  return (
    <Form look="line" onSubmit={() => text.trim() && onSend(text.trim()) && setText("")}>
      {children}
      <Field label={label} value={text} onInput={setText} terse />
      <button type="submit">{action}</button>
    </Form>
  );
}
