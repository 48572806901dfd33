import type * as Yaml from "yaml";
import type { Manuscript } from "../../../staff/editor/manuscript";
import { Sheet } from "./sheet";

const mostUndone = 100;

/** A scenario's files as sheets, with the changes that forms have made to them. */
export class Sheets {
  problem?: string;
  private readonly parsed = new Map<string, Sheet>();
  private readonly reading = new Set<string>();
  private readonly done: Array<{ file: string; before: string; after: string }> = [];

  constructor(
    private readonly yaml: typeof Yaml,
    private readonly manuscript: Manuscript,
    private readonly changed: () => void,
  ) {}

  /** Returns nothing while the file is on its way. One that is not there is empty. */
  of(file: string, onSave?: () => void): Sheet | undefined {
    const { manuscript } = this;
    const exists = manuscript.draft?.files.some(({ path }) => path === file);
    const before = manuscript.texts.get(file) ?? (exists ? undefined : "");
    if (before === undefined) return void this.read(file);
    const save = (after: string) => {
      if (this.done.push({ file, before, after }) > mostUndone) this.done.shift();
      manuscript.edit(file, after);
      onSave?.();
    };
    if (this.parsed.get(file)?.text !== before) this.parsed.set(file, new Sheet(this.yaml, before, save));
    return this.parsed.get(file);
  }

  /** Nothing can be undone once its file has been changed some other way. */
  get undoable(): boolean {
    const last = this.done.at(-1);
    return last !== undefined && this.manuscript.texts.get(last.file) === last.after;
  }

  undo(): void {
    const last = this.undoable && this.done.pop();
    if (last) this.manuscript.edit(last.file, last.before);
  }

  private read(file: string): void {
    if (this.reading.has(file)) return;
    this.reading.add(file);
    this.manuscript.read(file).then(
      () => this.reading.delete(file),
      (error: Error) => {
        this.problem = `${error.message} Reload the page to try again.`;
        this.changed();
      },
    );
  }
}
