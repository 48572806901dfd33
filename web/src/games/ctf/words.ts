import english from "../../../../games/ctf/phrases.json";
import { phrases } from "../../words/say";
import type { Message, Scene } from "./types";

export const { say } = phrases(english);

/** Gives a phrase whose key comes from the game, if there is such a phrase. */
export const sayAny = (key: string) => (key in english ? say(key as keyof typeof english) : undefined);

export const sideName = (side: string) => sayAny(`ctf.side.${side}`) ?? side;

/** A rank of the user's own keeps its name. */
export const rankName = (rank: string) => sayAny(`ctf.rank.${rank}`) ?? rank;

export const nameOf = (scene: Scene, id: string) => scene.troops.find((troop) => troop.id === id)?.name ?? id;

export const cry = (service: string) => sayAny(`ctf.call.${service}`) ?? say("ctf.call.other", { service });

/** Puts a message as a person would say it. */
export const spoken = ({ call, performative, content }: Message) =>
  call ? cry(call) : (sayAny(`ctf.radio.${performative}`) ?? (content || performative));
