import { useId } from "preact/hooks";

interface Props {
  name: string;
  label: string;
  help?: string;
  /** What a password manager should put here. */
  autocomplete?: "username" | "new-password" | "current-password" | "off";
}

/** A line of text to fill in. The form holds the value, so that a password manager can set it. */
export function Field({ name, label, help, autocomplete = "off" }: Props) {
  const id = useId();
  const common = { id, name, autocomplete, required: true, "aria-describedby": help && `${id}-help` };
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      {autocomplete.endsWith("password") ? (
        <input {...common} type="password" />
      ) : (
        <input {...common} type="text" dir="auto" autocapitalize="none" spellcheck={false} />
      )}
      {help && (
        <p id={`${id}-help`} class="quiet">
          {help}
        </p>
      )}
    </div>
  );
}

/** Makes a form's handler, which is given the means to read its fields. */
export function submitted(take: (read: (name: string) => string) => void) {
  return (event: Event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    take((name) => String(data.get(name) ?? ""));
  };
}
