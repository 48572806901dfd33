import { address } from "../../net/http";
import { Notice } from "../../ui/parts";
import type { Download, Offer, Wish } from "../../wire.gen";
import { call, download, path } from "../api";
import { AskButton, type Form } from "../Modal";
import { Option } from "../parts";
import { usePoll } from "../poll";
import { useTask } from "../task";
import { when } from "../words";

const kinds: Record<string, string> = { csv: "CSV", parquet: "Parquet", xlsx: "Excel", archive: "Archive" };

export function Downloads({ study }: { study: string }) {
  const task = useTask();
  const route = path("studies", study, "download");
  const { value: offer } = usePoll<Offer>(route, 1000);
  const make = (form: Form) => {
    const wish: Wish = { kind: form.text("kind"), tables: form.text("tables") };
    return call(route, "POST", { ...wish, agreed: form.getAll("agreed").map(String) });
  };
  const results = () => task.run("Making the table…", () => download(study, "export/trials.csv", "trials.csv"));
  return (
    <div class="card">
      <h2>Data</h2>
      <p class="quiet">
        The results have a row for each player in each attempt, with scores, devices and timing. No table has names or
        recruiters’ IDs.
      </p>
      <div class="actions">
        <button type="button" class="primary" aria-disabled={task.busy} onClick={results}>
          Download results (CSV)
        </button>
        <AskButton action="All tables…" title="Export all tables" yes="Make the export" act={make}>
          <fieldset>
            <legend>Format</legend>
            <Option name="kind" value="csv" label="CSV" initially>
              For R, in the Psych-DS layout.
            </Option>
            <Option name="kind" value="parquet" label="Parquet">
              Typed and small, for pandas and Arrow. The best for ticks.
            </Option>
            <Option name="kind" value="xlsx" label="Excel">
              A table of over a million rows does not fit, and is left out by name.
            </Option>
          </fieldset>
          <Tables />
        </AskButton>
        <AskButton action="Archive…" title="Make an archive" yes="Make the archive" act={make}>
          <p>
            It has every version of the study, the tables and the recordings, so that anyone can recompute the scores.
            Before you publish it, read what people typed, and remember that the study’s files have any password and
            completion codes.
          </p>
          <input type="hidden" name="kind" value="archive" />
          <Tables />
          {offer?.options.map((option) => (
            <Option
              key={option}
              type="checkbox"
              name="agreed"
              value={option}
              label={`Only people who ticked “${option}”`}
            >
              Anyone else is left out, with the trials that they shared.
            </Option>
          ))}
        </AskButton>
      </div>
      {task.report}
      {offer?.latest && (
        <Latest of={offer.latest} route={route} onDiscard={() => task.run("Deleting…", () => call(route, "DELETE"))} />
      )}
    </div>
  );
}

function Tables() {
  return (
    <fieldset>
      <legend>Tables</legend>
      <Option name="tables" value="summary" label="People, teams, trials and answers">
        These take seconds.
      </Option>
      <Option name="tables" value="usual" label="Also events and seats" initially />
      <Option name="tables" value="ticks" label="Also every tick and every input" />
    </fieldset>
  );
}

function Latest({ of, route, onDiscard }: { of: Download; route: string; onDiscard(): void }) {
  const { id, kind, by, asked, done, total, bytes, problem, left_out: leftOut = [] } = of;
  const name = kind === "archive" ? "archive" : `${kinds[kind]} export`;
  const working = !bytes && !problem;
  const size = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 2 }).format((bytes ?? 0) / 1e6);
  return (
    <div class="task download">
      <div class="bar">
        <p role="status">
          {working && (total > 0 && done === total ? `Packing the ${name}…` : `Making the ${name}…`)}
          {problem && `The ${name} could not be made.`}
          {bytes && (
            <a href={address(`api/staff/${route}/${id}`)} download>
              Download the {name} ({size} MB)
            </a>
          )}
        </p>
        <button type="button" class="link" onClick={onDiscard}>
          {working ? "Cancel" : "Delete"}
        </button>
      </div>
      {working && <progress aria-label="Progress" max={total || 1} value={done < total ? done : undefined} />}
      <p class="quiet">
        Asked for by {by}, {when(asked)}.{working && " It goes on if you leave this page."}
      </p>
      {problem && <Notice>{problem}</Notice>}
      {leftOut.length > 0 && (
        <Notice>
          It leaves out:{"\n"}
          {leftOut.slice(0, 5).join("\n")}
          {leftOut.length > 5 && `\nand ${leftOut.length - 5} more, which its manifest lists`}
        </Notice>
      )}
    </div>
  );
}
