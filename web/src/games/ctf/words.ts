import english from "../../../../games/ctf/phrases.json";
import { phrases } from "../../words/say";
import type { Message, Point, Scene } from "./types";

export const { say } = phrases(english);

/** Gives a phrase whose key comes from the game, if there is such a phrase. */
export const sayAny = (key: string) => (key in english ? say(key as keyof typeof english) : undefined);

export const sideName = (side: string) => sayAny(`ctf.side.${side}`) ?? side;

/** A rank of the user's own keeps its name. */
export const rankName = (rank: string) => sayAny(`ctf.rank.${rank}`) ?? rank;

export const nameOf = (scene: Scene, id: string) => scene.troops.find((troop) => troop.id === id)?.name ?? id;

export const cry = (service: string) => sayAny(`ctf.call.${service}`) ?? say("ctf.call.other", { service });

/** Puts a message as a person would say it, with any place that it points to. */
export function spoken({ call, at, performative, conversation, content }: Message): { text: string; at?: Point } {
  if (call) return { text: cry(call), at };
  // This is how the expert tells of an enemy.
  const [, x, z] = (conversation === "enemy" && content.match(/^([\d.]+) ([\d.]+)$/)) || [];
  if (x) return { text: say("ctf.radio.enemy"), at: { x: Number(x), z: Number(z) } };
  const answer =
    performative === "agree" || performative === "refuse" ? say(`ctf.radio.${performative}`) : performative;
  return { text: content || answer };
}
