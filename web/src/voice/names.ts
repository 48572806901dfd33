import type { Talker } from "../wire.gen";
import { list } from "../words/format";
import { nameOf, say } from "../words/say";

export const nameOfTalker = (person?: Talker): string =>
  person?.label ?? list(person?.roles.map((role) => nameOf("role", role) ?? role) ?? []);

/** Any channel that a game names for itself is a team's. */
export const nameOfChannel = (channel: string): string =>
  say(`voice.channel.${(["near", "radio", "all", "one"] as const).find((known) => known === channel) ?? "team"}`);
