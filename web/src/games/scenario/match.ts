import { language } from "../../words/book";
import type { Question } from "./types";

const segmenter = new Intl.Segmenter(language, { granularity: "word" });

const wordsOf = (text: string) =>
  [
    ...segmenter.segment(
      text
        .toLocaleLowerCase()
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .replaceAll("_", " "),
    ),
  ]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);

/** Words count as one if they begin alike, as "injured" and "injuries" do, or if one is being typed. */
const alike = (typed: string, word: string) =>
  typed === word ||
  (typed.length > 2 && word.startsWith(typed)) ||
  (word.length > 3 && typed.startsWith(word.slice(0, 5)));

/** The questions that share words with some text, best first. A word counts for more if few of them have it. */
export function matching(questions: Question[], text: string): Question[] {
  const entries = questions.map((question) => ({
    question,
    keys: wordsOf([question.by ? "" : question.topic, ...(question.words ?? [])].join(" ")),
    rest: wordsOf(`${question.ask} ${question.answer ?? ""}`),
    score: 0,
  }));
  for (const typed of new Set(wordsOf(text))) {
    const has = (words: string[]) => words.some((word) => alike(typed, word));
    const sharing = entries.filter(({ keys, rest }) => has(keys) || has(rest));
    for (const entry of sharing)
      entry.score += (has(entry.keys) ? 3 : Math.min(typed.length / 4, 1.5)) / sharing.length;
  }
  const best = Math.max(...entries.map(({ score }) => score));
  return entries
    .filter(({ score }) => score > 0.4 * best)
    .sort((a, b) => b.score - a.score)
    .map(({ question }) => question);
}
