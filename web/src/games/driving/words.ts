import english from "../../../../games/driving/phrases.json";
import { phrases } from "../../words/say";

export const { say } = phrases(english);
