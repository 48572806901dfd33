import { useState } from "preact/hooks";
import type { Playhead } from "../play/playhead";
import { Ask } from "../staff/Modal";
import { useTask } from "../staff/task";
import { type Bookmark, maxText, type Replay } from "../wire.gen";
import { useKeys } from "./keys";
import { routeOf, type Shelf } from "./shelf";
import { fineClock } from "./Transport";
import { tickAt, timeOf } from "./tape";

interface Props {
  shelf: Shelf;
  lead: Replay;
  head: Playhead;
  bookmarks: Bookmark[];
  onChanged(): void;
}

export function Bookmarks({ shelf, lead, head, bookmarks, onChanged }: Props) {
  const [marking, setMarking] = useState<number>();
  const task = useTask();
  const change = (tick: number, method: string, content?: object) =>
    shelf.ask(`${routeOf(lead.id)}/bookmarks/${tick}`, method, content).then(onChanged);
  const begin = () => {
    head.playing = false;
    setMarking(tickAt(lead, head.time));
  };
  useKeys({ b: begin, B: begin });

  return (
    <section>
      <div class="bar">
        <h2>Bookmarks</h2>
        <button type="button" onClick={begin}>
          Bookmark
        </button>
      </div>
      {bookmarks.length === 0 && <p class="quiet">None yet. They are kept with the recording.</p>}
      <ul class="bare entries">
        {bookmarks.map(({ tick, note, by }) => (
          <li key={tick}>
            <div class="bar">
              <button type="button" class="link" onClick={() => head.seek(timeOf(lead, tick))}>
                {fineClock(timeOf(lead, tick))} · tick {tick}
              </button>
              <button
                type="button"
                class="link"
                aria-label={`Delete the bookmark at tick ${tick}`}
                onClick={() => task.run("Deleting…", () => change(tick, "DELETE"))}
              >
                Delete
              </button>
            </div>
            <bdi class="typed">{note}</bdi> {by && <span class="quiet">({by})</span>}
          </li>
        ))}
      </ul>
      {task.report}
      {marking !== undefined && (
        <Ask
          title={`Bookmark tick ${marking}`}
          yes="Save"
          act={(form) => change(marking, "PUT", { note: form.text("note") })}
          onClose={() => setMarking(undefined)}
        >
          <label class="entry">
            Note (optional)
            <input
              type="text"
              name="note"
              dir="auto"
              autocomplete="off"
              maxLength={maxText}
              defaultValue={bookmarks.find((b) => b.tick === marking)?.note}
            />
          </label>
        </Ask>
      )}
    </section>
  );
}
