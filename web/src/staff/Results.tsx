import { useEffect, useState } from "preact/hooks";
import type { Report } from "../results/Report";
import { withStyles } from "../ui/styles";
import type { Results as Figures } from "../wire.gen";
import { call, download, path } from "./api";
import { useTask } from "./task";

let chunk: Promise<{ Report: typeof Report }> | undefined;

/** The report is fetched only now, for the size of its charts' library. */
async function fetchReport() {
  chunk ??= withStyles(import("../results/Report"), "assets/results.css");
  const { Report } = await chunk.catch(() => {
    throw new Error("The results page could not be fetched. Reload the page to try again.");
  });
  return Report;
}

/** It asks only when told to, so that figures do not move under their reader, or keep the server busy. */
export function Results({ study }: { study: string }) {
  const [page, setPage] = useState<[typeof Report, Figures]>();
  const task = useTask();
  const refresh = () =>
    task.run("Working out the results…", () =>
      Promise.all([fetchReport(), call<Figures>(path("studies", study, "results"))]).then(setPage),
    );
  const save = () => task.run("Making the file…", () => download(study, "results.html", "results.html"));
  useEffect(refresh, []);

  if (!page) {
    return (
      <>
        {task.report}
        {task.report && !task.busy && (
          <button type="button" onClick={refresh}>
            Try again
          </button>
        )}
      </>
    );
  }
  const [Page, figures] = page;
  return (
    <Page results={figures}>
      <button type="button" aria-disabled={task.busy} onClick={refresh}>
        Refresh
      </button>
      <button type="button" aria-disabled={task.busy} onClick={save}>
        Save as one file
      </button>
      {task.report}
    </Page>
  );
}
