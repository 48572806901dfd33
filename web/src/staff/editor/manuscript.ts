import type { RequestError } from "../../net/http";
import type { Draft, Mistake } from "../../wire.gen";
import { call, path, send } from "../api";

const lull = 600;
const retryAfter = 3000;

/** Those with unsaved text outlive their page, so that neither Back nor a lapsed session loses any. */
const manuscripts = new Map<string, Manuscript>();

addEventListener("beforeunload", (event) => {
  const unsaved = [...manuscripts.values()].filter((manuscript) => manuscript.dirty);
  for (const manuscript of unsaved) manuscript.sync();
  if (unsaved.length > 0) event.preventDefault();
});

/** A draft as it is being edited. It saves and checks itself, one request at a time and in order. */
export class Manuscript<Verdict extends { mistakes: Mistake[] } = { mistakes: Mistake[] }> {
  draft?: Draft;
  /** The latest. It is `current` if nothing has changed since. */
  verdict?: Verdict;
  current = false;
  problem?: string;
  /** The text of each file that has been read. */
  readonly texts = new Map<string, string>();

  /** The stamp of each of those, so that nobody else's change is overwritten. */
  private readonly stamps = new Map<string, string | undefined>();
  private readonly unsaved = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private timer = 0;
  private changed?: () => void;

  private constructor(
    private readonly shelf: string,
    readonly name: string,
  ) {}

  static open<V extends { mistakes: Mistake[] }>(shelf: "drafts" | "scenarios", name: string, changed: () => void) {
    const left = manuscripts.get(path(shelf, name)) as Manuscript<V> | undefined;
    const manuscript = left?.dirty ? left : new Manuscript<V>(shelf, name);
    manuscripts.set(path(shelf, name), manuscript);
    manuscript.changed = changed;
    manuscript.sync();
    return manuscript;
  }

  get dirty(): boolean {
    return this.unsaved.size > 0;
  }

  close(): void {
    this.changed = undefined;
    clearTimeout(this.timer);
    if (this.dirty) this.sync();
  }

  async read(file: string): Promise<void> {
    await this.inTurn(async () => {
      const draft = await call<Draft>(path(this.shelf, this.name));
      const text = await (await send(this.route(file))).text();
      if (this.texts.has(file)) return;
      this.texts.set(file, text);
      this.stamp(file, draft);
    });
    this.changed?.();
  }

  private stamp(file: string, draft: Draft): void {
    this.draft = draft;
    this.stamps.set(file, draft.files.find(({ path }) => path === file)?.stamp);
  }

  edit(file: string, text: string): void {
    this.texts.set(file, text);
    this.unsaved.add(file);
    this.current = false;
    this.syncAfter(lull);
    this.changed?.();
  }

  /** Adds or replaces a file, or with no content deletes it. */
  put(file: string, content?: Blob): Promise<void> {
    return this.inTurn(async () => {
      this.draft = await call<Draft>(this.route(file), content ? "PUT" : "DELETE", content);
      this.unsaved.delete(file);
      this.texts.delete(file);
      this.current = false;
      this.sync();
      this.changed?.();
    });
  }

  /** Takes in whatever a request does to its files. */
  alter<T>(request: () => Promise<T>): Promise<T> {
    this.sync();
    return this.inTurn(async () => {
      const result = await request();
      this.draft = await call<Draft>(path(this.shelf, this.name));
      for (const { path, stamp } of this.draft.files) {
        if (stamp !== this.stamps.get(path) && !this.unsaved.has(path)) this.texts.delete(path);
      }
      this.current = false;
      this.sync();
      return result;
    });
  }

  discard(): Promise<void> {
    return this.inTurn(async () => {
      await call(path(this.shelf, this.name), "DELETE");
      this.unsaved.clear();
    });
  }

  /** Saves whatever has been typed, and then checks it. */
  sync(): void {
    clearTimeout(this.timer);
    this.inTurn(async () => {
      this.draft ??= await call<Draft>(path(this.shelf, this.name));
      for (const file of [...this.unsaved]) {
        const text = this.texts.get(file) ?? "";
        const over = `?over=${this.stamps.get(file) ?? ""}`;
        this.stamp(file, await call<Draft>(this.route(file) + over, "PUT", new Blob([text])));
        if (this.texts.get(file) === text) this.unsaved.delete(file);
      }
      this.problem = undefined;
      this.changed?.();
      if (this.dirty || !this.changed) return;
      const verdict = await call<Verdict>(path(this.shelf, this.name, "check"), "POST");
      // Its positions would be wrong for text that has been typed meanwhile.
      if (!this.dirty) Object.assign(this, { verdict, current: true });
    })
      .catch((error: RequestError) => {
        const retry = error.code !== "taken";
        this.problem = retry ? `${error.message} The page keeps trying.` : error.message;
        if (retry && (this.changed || this.dirty)) this.syncAfter(retryAfter);
      })
      .finally(() => this.changed?.());
  }

  private syncAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), ms);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  route(file: string): string {
    return path(this.shelf, this.name, "files", ...file.split("/"));
  }
}
