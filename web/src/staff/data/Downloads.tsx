import { download } from "../api";
import { useTask } from "../task";

export function Downloads({ study }: { study: string }) {
  const task = useTask();
  const button = (file: string, text: string, style = "") => {
    const fetchIt = () =>
      task.run(`Making ${file}. A large study can take minutes.`, () => download(study, `export/${file}`, file));
    return (
      <button type="button" class={style} aria-disabled={task.busy} onClick={fetchIt}>
        {text}
      </button>
    );
  };
  return (
    <div class="card">
      <h2>Data</h2>
      <p class="quiet">
        The results have a row for each player in each attempt, with scores, devices and timing. No table has names or
        recruiters’ IDs.
      </p>
      <div class="actions">
        {button("trials.csv", "Download results (CSV)", "primary")}
        {button("all.zip", "All tables (ZIP)")}
      </div>
      {task.report}
    </div>
  );
}
