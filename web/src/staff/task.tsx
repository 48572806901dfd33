import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { request } from "../net/http";
import { Notice, Wait } from "../ui/parts";

export const studyPath = (study: string, path: string) => `api/staff/studies/${encodeURIComponent(study)}/${path}`;

/** Downloads a file, unless the server refuses it. A plain link would save the refusal. */
export async function save(study: string, path: string, name: string): Promise<void> {
  const blob = await (await request(studyPath(study, path))).blob();
  if (blob.size === 0) throw new Error("There is nobody to list.");
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${study}-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Task {
  /** Does some work, unless other work is under way, and says meanwhile what it is. */
  run(doing: string, work: () => Promise<unknown>): void;
  busy: boolean;
  /** Shows the wait, or what went wrong. */
  report: ComponentChildren;
}

export function useTask(): Task {
  const [doing, setDoing] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const run = (what: string, work: () => Promise<unknown>) => {
    if (doing) return;
    setDoing(what);
    setProblem(undefined);
    work()
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setDoing(undefined));
  };
  const report = doing ? <Wait>{doing}</Wait> : problem && <Notice>{problem}</Notice>;
  return { run, busy: doing !== undefined, report };
}
