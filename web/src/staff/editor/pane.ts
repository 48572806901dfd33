import { clamp } from "../../maths";
import type { Mistake } from "../../wire.gen";
import * as cm from "./codemirror";
import { theme } from "./theme";

const markdown = new cm.Language(cm.defineLanguageFacet(), cm.markdown);

/** Where text is typed. Tab is left to the browser, so that the keyboard can always get out. */
export class Pane {
  private readonly view: cm.EditorView;
  /** Each file keeps its cursor and its undo history while another is shown. */
  private readonly states = new Map<string, cm.EditorState>();
  private file = "";

  constructor(
    host: HTMLElement,
    private readonly edited: (file: string, text: string) => void,
  ) {
    // In a shadow root CodeMirror adopts its styles. Elsewhere it writes them inline, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new cm.EditorView({ parent: root, root });
  }

  show(file: string, text: string): void {
    this.states.set(this.file, this.view.state);
    const kept = this.states.get(file);
    const state = kept?.doc.eq(kept.toText(text)) ? kept : this.create(file, text);
    this.file = file;
    if (state !== this.view.state) this.view.setState(state);
  }

  mark(mistakes: Mistake[]): void {
    const { state } = this.view;
    const place = (mistake: Mistake): cm.Diagnostic => {
      const from = offset(state.doc, mistake);
      const word = /^[^\s:,]*/.exec(state.sliceDoc(from, state.doc.lineAt(from).to))?.[0] ?? "";
      return { from, to: from + word.length, severity: "error", message: mistake.message };
    };
    this.view.dispatch(cm.setDiagnostics(state, mistakes.filter(({ file }) => file === this.file).map(place)));
  }

  jump(to: Mistake): void {
    const anchor = offset(this.view.state.doc, to);
    this.view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  close(): void {
    this.view.destroy();
  }

  private create(file: string, doc: string): cm.EditorState {
    const extensions = [
      cm.lintGutter(),
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.history(),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({ "aria-label": `Text of ${file}`, tabindex: "0" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && this.edited(file, update.state.doc.toString())),
      file.endsWith(".md") ? [markdown, cm.EditorView.lineWrapping] : cm.yaml(),
      theme,
    ];
    return cm.EditorState.create({ doc, extensions });
  }
}

/** The server counts characters, and CodeMirror counts UTF-16 units. */
function offset(doc: cm.Text, { line, col }: Mistake): number {
  const { from, text } = doc.line(clamp(line, 1, doc.lines));
  return from + [...text].slice(0, Math.max(col - 1, 0)).join("").length;
}
