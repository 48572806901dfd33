import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Opening } from "../ui/parts";
import { addStyles } from "../ui/styles";

type Name = "Console" | "Booth" | "Stand" | "Pitch" | "Part";

/** Fetches the console or a page of an exercise or a command, which are kept apart so that participants download none of them. */
export function Staff({ page }: { page: Name }) {
  const [chunk, setChunk] = useState<Record<Name, FunctionComponent>>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    Promise.all([import("../staff/Console"), addStyles("assets/console.css")]).then(
      ([loaded]) => setChunk(loaded),
      () => setProblem("The page could not be fetched. Reload the page to try again."),
    );
  }, []);
  const Chosen = chunk?.[page];
  return Chosen ? <Chosen /> : <Opening problem={problem} />;
}
