import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notice, Wait } from "../ui/parts";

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
