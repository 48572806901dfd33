import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Notice, Page, Wait } from "../ui/parts";
import { addStyles } from "../ui/styles";

/** Fetches the console, which is kept apart so that participants download none of it. */
export function Staff() {
  const [chunk, setChunk] = useState<{ Console: FunctionComponent }>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    Promise.all([import("../staff/Console"), addStyles("assets/console.css")]).then(
      ([loaded]) => setChunk(loaded),
      () => setFailed(true),
    );
  }, []);
  if (chunk) return <chunk.Console />;
  return (
    <Page title="drillhall">
      {failed ? (
        <Notice>The console could not be fetched. Reload the page to try again.</Notice>
      ) : (
        <Wait>Loading…</Wait>
      )}
    </Page>
  );
}
