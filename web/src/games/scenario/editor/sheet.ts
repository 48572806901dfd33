import type * as Yaml from "yaml";

export type Path = Array<string | number>;

/** What a file holds. People write these by hand, so no shape can be relied on. */
// biome-ignore lint/suspicious/noExplicitAny: as above
export type Data = any;

const isObject = (value: Data) => typeof value === "object" && value !== null;

export const entriesOf = (value: Data): Array<[string, Data]> =>
  isObject(value) && !Array.isArray(value) ? Object.entries(value).map(([key, item]) => [key, item ?? {}]) : [];

/** Wherever a list is allowed, a single item is too. */
export const listOf = (value: Data): Data[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** A YAML file as forms see it. Each change leaves the rest of the file, and its comments, as they were. */
export class Sheet {
  /** Is absent if the text cannot be read as YAML. */
  readonly data?: Data;
  private readonly document: Yaml.Document;

  constructor(
    private readonly yaml: typeof Yaml,
    readonly text: string,
    private readonly save: (text: string) => void,
  ) {
    this.document = yaml.parseDocument(text, { merge: true });
    try {
      if (this.document.errors.length === 0) this.data = this.document.toJS() ?? {};
    } catch {
      // An alias leads nowhere, and the server's check says which.
    }
  }

  get(path: Path): Data {
    return (
      path.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), this.data) ??
      undefined
    );
  }

  /** Removes the key, for a value of undefined. */
  set(path: Path, value: Data): void {
    if (value === undefined && this.get(path.slice(0, -1)) === undefined) return;
    this.change(path, (document) => {
      const old = document.getIn(path, true);
      if (value === undefined) return void document.deleteIn(path);
      const node = this.node(value);
      if (this.yaml.isNode(old))
        Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, anchor: old.anchor });
      document.setIn(path, node);
    });
  }

  /** Removes an entry, and the key above it if that leaves it empty. */
  remove(path: Path): void {
    const above = path.slice(0, -1);
    const last = above.length > 0 && Object.keys(this.get(above) ?? {}).length === 1;
    this.set(last ? above : path, undefined);
  }

  append(path: Path, value: Data): void {
    this.change(path, (document) => {
      const old = document.getIn(path, true);
      const list = this.yaml.isSeq(old) ? old : document.createNode(this.get(path) === undefined ? [] : [old]);
      list.add(this.node(value));
      document.setIn(path, list);
    });
  }

  /** Has an entry change places with the one before it. */
  raise(path: Path, index: number): void {
    this.change(path, (document) => {
      const all = document.getIn(path, true);
      if (this.yaml.isCollection(all)) (all.items as unknown[]).splice(index - 1, 0, ...all.items.splice(index, 1));
    });
  }

  /** What is small goes on one line, and what could be misread goes in quotes. */
  private node(value: Data): Yaml.Node {
    const { isCollection, isMap, isScalar } = this.yaml;
    const node = this.document.createNode(value, { aliasDuplicateObjects: false });
    const style = (node: unknown): boolean => {
      if (isScalar(node) && typeof node.value === "string" && !/^\p{L}[\p{L}\d_ .-]*$/u.test(node.value)) {
        node.type = node.value.includes("\n")
          ? "BLOCK_LITERAL"
          : node.value.includes('"')
            ? "QUOTE_SINGLE"
            : "QUOTE_DOUBLE";
      }
      if (!isCollection(node)) return true;
      const small = (isMap(node) ? node.items.map((pair) => pair.value) : node.items).map(style);
      node.flow =
        small.every(Boolean) &&
        (!isMap(node) || node.has("at") || node.has("ask") || Array.isArray(value) || node.items.length === 0);
      return !isMap(node);
    };
    style(node);
    return node;
  }

  /** First makes sure that all above `path` is written out, and is not empty or another's alias. */
  private change(path: Path, edit: (document: Yaml.Document) => void): void {
    const document = this.document.clone();
    for (let depth = 0; depth < path.length; depth++) {
      const above = path.slice(0, depth);
      const node = depth > 0 ? document.getIn(above, true) : document.contents;
      if (this.yaml.isCollection(node) && node.items.length > 0) continue;
      const written = document.createNode(isObject(this.get(above)) ? this.get(above) : {});
      if (this.yaml.isNode(node))
        written.commentBefore = [node.commentBefore, node.comment].filter(Boolean).join("\n") || undefined;
      if (depth > 0) document.setIn(above, written);
      else document.contents = written;
    }
    edit(document);
    this.save(document.toString({ lineWidth: 0, flowCollectionPadding: false }));
  }
}

/** Makes an ID from what people call a thing. */
export function freshID(label: string, taken: string[], fallback = "item"): string {
  const words = label
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, "")
    .match(/[a-z][a-z0-9]*/g);
  const stem = words?.slice(0, 4).join("_").slice(0, 34) ?? fallback;
  let id = stem;
  for (let n = 2; taken.includes(id); n++) id = `${stem}_${n}`;
  return id;
}
