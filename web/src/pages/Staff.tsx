import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Opening } from "../ui/parts";
import { withStyles } from "../ui/styles";

type Name = "Console" | "Booth" | "Stand" | "Pitch" | "Part";

/** Fetches the console or a page of an exercise or a command, which are kept apart so that participants download none of them. */
export function Staff({ page }: { page: Name }) {
  const [chunk, setChunk] = useState<Record<Name, FunctionComponent>>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    withStyles(import("../staff/Console"), "assets/console.css").then(setChunk, () =>
      setProblem("The page could not be fetched. Reload the page to try again."),
    );
  }, []);
  const Chosen = chunk?.[page];
  return Chosen ? <Chosen /> : <Opening problem={problem} />;
}
