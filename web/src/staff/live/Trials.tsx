import { useState } from "preact/hooks";
import { capitalise } from "../../ui/parts";
import type { AttemptSummary } from "../../wire.gen";
import { figure } from "../../words/format";
import { useMay } from "../me";
import { Tag } from "../parts";
import { shelfOf } from "../shelf";
import { span, when } from "../words";
import { Watch } from "./Watch";

export const nameOf = ({ session, trial, kind }: AttemptSummary) =>
  `${session ? `session ${session}` : "intake"}, trial ${trial} (${kind})`;

interface Props {
  study: string;
  attempts: AttemptSummary[];
  onRedo?(attempt: AttemptSummary): void;
}

export function Trials({ study, attempts, onRedo }: Props) {
  const may = useMay();
  const [watched, setWatched] = useState<AttemptSummary>();
  const item = (a: AttemptSummary) => (
    <li key={a.id}>
      <div class="bar">
        <Tag is={a.status} />
        <span class="grows">{capitalise(nameOf(a))}</span>
        {a.total !== undefined && <strong title="Total score">{figure(a.total)}</strong>}
        {may("run") && a.status === "running" && (
          <button
            type="button"
            class="link"
            aria-label={`Watch ${a.players.join(" and ")}`}
            onClick={() => setWatched(a)}
          >
            Watch
          </button>
        )}
        {may("conditions") && a.recorded && (
          <a class="small" href={shelfOf(study).href([a.id])} aria-label={`Replay ${nameOf(a)}`}>
            Replay
          </a>
        )}
        {a.redoable && onRedo && (
          <button type="button" class="link" aria-label={`Redo ${nameOf(a)}`} onClick={() => onRedo(a)}>
            Redo
          </button>
        )}
      </div>
      <div class="quiet">
        {[a.players.join(", "), when(a.arranged), a.reason, a.away >= 1000 && `someone missed ${span(a.away)}`]
          .filter(Boolean)
          .join(" · ")}
      </div>
      {a.rule_error && <div class="bad">A rule failed: {a.rule_error}</div>}
    </li>
  );
  return (
    <>
      {attempts.length > 0 ? (
        <ul class="bare entries">{attempts.map(item)}</ul>
      ) : (
        <p class="quiet">None yet. They appear here as they start.</p>
      )}
      {watched && (
        <Watch
          study={study}
          attempt={watched.id}
          title={`Watching ${[...new Set(watched.players)].join(" and ")}`}
          onClose={() => setWatched(undefined)}
        />
      )}
    </>
  );
}
