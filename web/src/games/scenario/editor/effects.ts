// The usual things that an inject does, each of which is one line of script.

export type Blank = "thing" | "speaker" | "text" | "sound" | "animation" | "fact" | "value" | "event";

interface Effect {
  id: string;
  label: string;
  /** Its line, with each blank in braces. */
  form: string;
}

export const effects: Effect[] = [
  { id: "say", label: "Say", form: "say({speaker}, {text})" },
  { id: "show", label: "Show", form: "SetVisibility({thing}, True)" },
  { id: "hide", label: "Hide", form: "SetVisibility({thing}, False)" },
  { id: "play", label: "Play a sound from", form: "Set3DSound({thing}, {sound}); PlaySound({thing})" },
  { id: "stop", label: "Stop the sound from", form: "StopSound({thing})" },
  { id: "animate", label: "Animate", form: "SetPlayerAnimation({thing}, True, {animation})" },
  { id: "fact", label: "Set the fact", form: "facts.{fact} = {value}" },
  { id: "fire", label: "Bring on the event", form: "fire({event})" },
];

export type Blanks = Partial<Record<Blank, string>>;

const blank = /\{(\w+)\}/g;
const quoted = String.raw`"(?:[^"\\]|\\["\\nt])*"`;
const patterns: Record<string, string> = { fact: String.raw`\w+`, value: String.raw`True|False|-?[\d.]+|${quoted}` };

export const blanksOf = ({ form }: Effect) => [...new Set([...form.matchAll(blank)].map(([, name]) => name as Blank))];

/** What is typed as a fact's value is a switch or a number if it reads as one. */
export const readValue = (text: string) =>
  /^(true|false)$/i.test(text) ? /^t/i.test(text) : /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;

export const literal = (value: unknown) =>
  value === true ? "True" : value === false ? "False" : JSON.stringify(value);

export const spell = ({ form }: Effect, blanks: Blanks) =>
  form.replace(blank, (_, name: Blank) => {
    const text = blanks[name] ?? "";
    return name === "fact" ? text : literal(name === "value" ? readValue(text) : text);
  });

/** Returns nothing for a line that is not just what `spell` would write. */
export function recognise(line: string): [Effect, Blanks] | undefined {
  for (const effect of effects) {
    const names = [...effect.form.matchAll(blank)].map(([, name]) => name);
    const pattern = effect.form.replace(/[().]/g, "\\$&").replace(blank, (_, name) => `(${patterns[name] ?? quoted})`);
    const found = new RegExp(`^${pattern}$`).exec(line)?.slice(1) ?? [];
    const unquoted = (text: string) => (text.startsWith('"') ? JSON.parse(text.replaceAll("\t", "\\t")) : text);
    const blanks: Blanks = Object.fromEntries(found.map((text, i) => [names[i], unquoted(text)]));
    if (found.length > 0 && spell(effect, blanks) === line) return [effect, blanks];
  }
  return undefined;
}
