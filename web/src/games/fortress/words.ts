import english from "../../../../games/fortress/phrases.json";
import { phrases } from "../../words/say";

export const { say } = phrases(english);
