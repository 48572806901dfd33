import type { Draft, Named, Stock } from "../../../wire.gen";
import { type Data, entriesOf, listOf } from "./sheet";

const named = (entries: Array<[string, Data]>, key = "label"): Named[] => {
  const byID = new Map<string, string>();
  for (const [id, item] of entries) byID.set(id, String(item[key] ?? byID.get(id) ?? id));
  const isShared = (label: string) => [...byID.values()].filter((other) => other === label).length > 1;
  return [...byID].map(([id, label]) => ({ id, label: isShared(label) ? `${label} (${id})` : label }));
};

/** All that a scenario has, for its forms to offer. */
export function namesIn(scenario: Data, stock: Stock, { files }: Draft) {
  const placed = (key: string) => entriesOf(scenario.layouts).flatMap(([, layout]) => entriesOf(layout[key]));
  const roles = entriesOf(scenario.roles);
  const objects = [...entriesOf(scenario.objects), ...placed("objects")];
  const bodies = [...objects, ...roles.filter(([, role]) => !role.remote)];
  const ending = (pattern: RegExp) => files.map(({ path }) => path).filter((path) => pattern.test(path));
  const modelOf = (id: string) => objects.find(([key, object]) => key === id && object.model)?.[1].model ?? "person";
  return {
    stock,
    things: named(bodies),
    speakers: named([...roles, ...objects]),
    tags: [...new Set(bodies.flatMap(([, body]) => listOf(body.tags).map(String)))],
    players: named(roles.filter(([, role]) => role.kind === "role player")),
    topics: (role: string) => named(entriesOf(scenario.roles?.[role]?.dialogue), "ask"),
    actions: named(entriesOf(scenario.actions)),
    items: named(entriesOf(scenario.items)),
    zones: named(placed("zones")),
    tasks: entriesOf(scenario.checklist).flatMap(([, stage]) => entriesOf(stage.tasks).map(([id]) => id)),
    models: [...Object.keys(stock.sizes), ...ending(/\.(glb|gltf)$/i)],
    sounds: [...entriesOf(scenario.sounds).map(([id]) => id), ...stock.sounds],
    soundFiles: ending(/\.(wav|mp3|ogg|flac)$/i),
    /** Is absent for a model of the scenario's own, whose animations only the server knows. */
    animations: (model: string) => (stock.sizes[model] ? (stock.animations[model] ?? []) : undefined),
    modelOf,
  };
}

export type Names = ReturnType<typeof namesIn>;
