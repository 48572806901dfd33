import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Wait } from "../ui/parts";
import { Broken } from "./carried";

interface Props<Chunk> {
  fetch: () => Promise<Chunk>;
  /** What is said meanwhile. */
  waiting: string;
  onFailure?: (error: unknown) => void;
  children: (chunk: Chunk) => ComponentChildren;
}

/** A stage whose code is fetched only by a page that needs it. */
export function Fetched<Chunk>({ fetch, waiting, onFailure, children }: Props<Chunk>) {
  const [chunk, setChunk] = useState<Chunk>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    fetch().then(setChunk, (error) => {
      setProblem(String(error));
      onFailure?.(error);
    });
  }, []);
  return (
    <div class="fluid">{problem ? <Broken problem={problem} /> : chunk ? children(chunk) : <Wait>{waiting}</Wait>}</div>
  );
}
