import { useState } from "preact/hooks";
import type { BonusSummary, Overview } from "../../wire.gen";
import { call, download, path } from "../api";
import { useMay } from "../me";
import { useTask } from "../task";
import { when } from "../words";

/** The files that go to a recruiter: who may take each wave, and what to pay them. */
export function Recruiter({ study }: { study: Overview }) {
  const may = useMay();
  const task = useTask();
  const [session, setSession] = useState("1");
  const saveBonuses = ({ file }: BonusSummary) => download(study.name, `bonuses/${file}`, `bonus-${file}.csv`);
  const makeBonuses = () =>
    task.run("Working out the bonuses…", async () => {
      await saveBonuses(await call<BonusSummary>(path("studies", study.name, "bonuses"), "POST"));
    });
  const saveInvited = () =>
    task.run("Making the list…", () => download(study.name, `invitations/${session}`, `session-${session}.txt`));

  return (
    <div class="card">
      <h2>For the recruiter</h2>
      <div class="row">
        <label>
          IDs of those whose next session is{" "}
          <select value={session} onChange={(event) => setSession(event.currentTarget.value)}>
            {Array.from({ length: study.sessions }, (_, i) => (
              <option key={i}>{i + 1}</option>
            ))}
          </select>
        </label>
        <button type="button" class="link" onClick={saveInvited}>
          Download IDs
        </button>
      </div>
      {may("manage") && (
        <div class="actions">
          <button type="button" aria-disabled={task.busy} onClick={makeBonuses}>
            Make a bonus file
          </button>
          <span class="quiet">Each has only what no earlier one has. Pay each once.</span>
        </div>
      )}
      {task.report}
      <dl class="links">
        {study.bonuses.map((bonus) => (
          <div key={bonus.file}>
            <dt>
              File {bonus.file}: {(bonus.cents / 100).toFixed(2)} for {bonus.people}{" "}
              <span class="quiet">{when(bonus.made)}</span>
            </dt>
            <dd>
              <button
                type="button"
                class="link"
                aria-label={`Download bonus file ${bonus.file} again`}
                onClick={() => task.run("Fetching it…", () => saveBonuses(bonus))}
              >
                Download again
              </button>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
