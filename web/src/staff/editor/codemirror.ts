// All that the editor takes from CodeMirror. The build makes a chunk of this, and drops the rest.

export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
export { yaml } from "@codemirror/lang-yaml";
export { defineLanguageFacet, HighlightStyle, Language, syntaxHighlighting } from "@codemirror/language";
export { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
export { EditorState, type Text } from "@codemirror/state";
export { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
export { tags } from "@lezer/highlight";
// The full Markdown package would bring parsers for HTML, CSS and JavaScript.
export { parser as markdown } from "@lezer/markdown";
