import type { Overview } from "../wire.gen";
import { useMay } from "./me";
import { Table } from "./parts";
import { openDraft } from "./Studies";
import { useTask } from "./task";
import { when } from "./words";

export function Protocol({ study }: { study: Overview }) {
  const may = useMay();
  const task = useTask();
  const amend = () => task.run("Copying the study into a draft…", () => openDraft(study.name));
  return (
    <>
      <div class="bar">
        <p class="quiet grows">
          Each version is frozen under its hash, which is stamped on every trial that is played by it.
        </p>
        {may("manage") && study.standing !== "closed" && (
          <button type="button" class="primary" aria-disabled={task.busy} onClick={amend}>
            Amend
          </button>
        )}
      </div>
      {task.report}
      <Table label="Versions" columns={["Version", "From", "By", "Reason", "Hash"]} empty="There are no versions.">
        {study.versions.toReversed().map(({ number, at, by, reason, hash }) => (
          <tr key={number}>
            <td>{number}</td>
            <td class="whole">{when(at)}</td>
            <td>{by}</td>
            <td class="typed">{reason ?? (number === 1 && <span class="quiet">As first opened</span>)}</td>
            <td>
              <code class="hash">{hash}</code>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
