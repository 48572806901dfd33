import { useRef, useState } from "preact/hooks";
import type { RosterSummary } from "../../wire.gen";
import { call, download, path } from "../api";
import { useTask } from "../task";
import { count } from "../words";

const shown = 5;
const people = (n: number) => count(n, "person", "people");

/** Adds a roster, after a preview, since an enrolment cannot be taken back. */
export function Roster({ study }: { study: string }) {
  const task = useTask();
  const chooser = useRef<HTMLInputElement>(null);
  const [preview, setPreview] = useState<{ file: File; summary: RosterSummary }>();
  const [added, setAdded] = useState<number>();
  const send = (file: File, query = "") =>
    call<RosterSummary>(`${path("studies", study, "roster")}?name=${path(file.name)}${query}`, "POST", file);

  const choose = (input: HTMLInputElement) => {
    const chosen = input.files?.[0];
    setPreview(undefined);
    setAdded(undefined);
    if (!chosen) return;
    task.run(`Reading ${chosen.name}…`, async () => {
      // A copy, so that what is added is what was previewed, and a mended file can be chosen again.
      const file = new File([await chosen.arrayBuffer()], chosen.name);
      input.value = "";
      setPreview({ file, summary: await send(file, "&preview") });
    });
  };
  const add = (file: File) =>
    task.run("Adding them…", async () => {
      setPreview(undefined);
      setAdded((await send(file)).added.length);
    });

  return (
    <div class="card">
      <h2>People</h2>
      <p class="quiet">
        A roster is CSV or xlsx, with a column named id, email or name, and if you wish condition, team and baseline.
      </p>
      <input
        hidden
        ref={chooser}
        type="file"
        accept=".csv,.tsv,.txt,.xlsx"
        onChange={(event) => choose(event.currentTarget)}
      />
      <div class="actions">
        <button type="button" aria-disabled={task.busy} onClick={() => task.busy || chooser.current?.click()}>
          Add a roster…
        </button>
        <button
          type="button"
          aria-disabled={task.busy}
          onClick={() => task.run("Making the list…", () => download(study, "people.csv", "people.csv"))}
        >
          Names, links and pay (CSV)
        </button>
      </div>
      {task.report}
      {preview && <Preview {...preview} onAdd={() => add(preview.file)} onCancel={() => setPreview(undefined)} />}
      {added !== undefined && (
        <p class="good" role="status">
          Added {people(added)}. Their links are in the list of names.
        </p>
      )}
    </div>
  );
}

interface PreviewProps {
  file: File;
  summary: RosterSummary;
  onAdd(): void;
  onCancel(): void;
}

function Preview({ file, summary: { used, ignored, added, known }, onAdd, onCancel }: PreviewProps) {
  return (
    <div class="task preview" role="status">
      <p>
        <strong>{file.name}</strong> has {added.length > 0 ? `${people(added.length)} to add: ` : "nobody new"}
        {added.slice(0, shown).join(", ")}
        {added.length > shown && " and others"}.{known > 0 && ` Already added, and left unchanged: ${people(known)}.`}
      </p>
      <p class="quiet">
        Columns used: {used.join(", ")}.{ignored.length > 0 && ` Ignored: ${ignored.join(", ")}.`}
      </p>
      <div class="actions">
        <button type="button" class="primary" disabled={added.length === 0} onClick={onAdd}>
          Add {people(added.length)}
        </button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}
