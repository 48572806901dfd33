import type { Book } from "../wire.gen";

/** The study's wording. The server puts it in the page, so that even the first screen has it. */
const book: Book = JSON.parse(document.getElementById("phrases")?.textContent ?? "{}");

export const language = book.language ?? "en-GB";

/** What the study has put in place of a phrase or a name, if anything. */
export const replaced = (key: string): string | undefined => book.replaced?.[key];
