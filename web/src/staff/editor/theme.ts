import { EditorView, HighlightStyle, syntaxHighlighting, tags } from "./codemirror";

const frame = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--ground)", fontSize: "0.875rem" },
    "&.cm-focused": { outline: "2px solid var(--link)", outlineOffset: "-1px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { backgroundColor: "var(--card)", color: "var(--quiet)", border: "0" },
    ".cm-activeLine": { backgroundColor: "#ffffff0a" },
    ".cm-tooltip": { backgroundColor: "var(--raised)", border: "1px solid var(--line)", maxWidth: "36rem" },
    // The usual marks are pictures in data: addresses, which the page's policy forbids.
    ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--bad)" },
    ".cm-lint-marker-error": { content: "normal", backgroundColor: "var(--bad)", borderRadius: "50%", scale: "0.7" },
  },
  { dark: true },
);

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.link, tags.url], color: "var(--link)" },
  { tag: [tags.string, tags.monospace], color: "var(--good)" },
  { tag: [tags.comment, tags.punctuation, tags.processingInstruction], color: "var(--quiet)" },
  { tag: [tags.heading, tags.labelName, tags.typeName], color: "var(--accent)" },
  { tag: tags.strong, fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

export const theme = [frame, syntaxHighlighting(colours)];
