// What the trainer works from, which a spectator can only read.

import { useState } from "preact/hooks";
import { Confirm } from "../../../ui/Dialog";
import { clock } from "../../../words/format";
import type { Seat } from "../Pictures";
import type { Desk } from "../types";
import { say } from "../words";
import { Notebook } from "./Notebook";
import { Button, Group, Sender } from "./parts";

export function Run({ sitting }: Seat) {
  const { view, able, time } = sitting;
  const { injects, layouts, board, bookmarks = [] } = view.desk as Desk;
  const [layout, setLayout] = useState(view.ground.layout);
  const timed = injects.filter(({ at }) => at).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const button = ({ id, label, at }: (typeof injects)[number]) => (
    <Button
      key={id}
      look={board?.inject?.[id] ? "done" : undefined}
      disabled={!able}
      idle={sitting.stopped}
      onPress={() => sitting.give("inject", { name: id })}
    >
      {at && <time>{clock(at)}</time>} {label}
      <small>
        {board?.inject?.[id] ?? (at && at > time ? say("scenario.desk.due", { time: clock(at - time) }) : "")}
      </small>
    </Button>
  );
  return (
    <>
      {injects.length > timed.length && (
        <Group title={say("scenario.desk.injects")}>
          <div class="stack">{injects.filter(({ at }) => !at).map(button)}</div>
        </Group>
      )}
      {timed.length > 0 && (
        <Group title={say("scenario.desk.timed")}>
          <div class="stack">{timed.map(button)}</div>
        </Group>
      )}
      <Group title={say("scenario.desk.bookmarks")} shortcut={able ? "B" : undefined}>
        {able && (
          <Sender
            label={say("scenario.desk.note")}
            action={say("scenario.desk.bookmark")}
            onSend={(text) => sitting.give("bookmark", { text })}
          />
        )}
        <ol class="jottings">
          {bookmarks.toReversed().map(({ n, time, text }) => (
            <li key={n}>
              <time>{clock(time)}</time> <bdi>{text || say("scenario.desk.bookmark")}</bdi>
            </li>
          ))}
        </ol>
        {!able && bookmarks.length === 0 && <p class="quiet">{say("scenario.none")}</p>}
      </Group>
      {able && (
        <Group title={say("scenario.desk.layout")}>
          <div class="line">
            <select
              aria-label={say("scenario.desk.layout")}
              value={layout}
              onChange={({ currentTarget }) => setLayout(currentTarget.value)}
            >
              {layouts.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
            <Confirm
              look="plain"
              action={say("scenario.desk.load")}
              title={say("scenario.desk.load_title")}
              yes={say("scenario.desk.load_yes")}
              no={say("scenario.cancel")}
              idle={sitting.stopped}
              onConfirm={() => sitting.give("load", { layout })}
            >
              <p>{say("scenario.desk.load_text")}</p>
            </Confirm>
          </div>
          <div class="group">
            <Confirm
              look="plain"
              action={say("scenario.desk.end")}
              title={say("scenario.desk.end_title")}
              yes={say("scenario.desk.end_yes")}
              no={say("scenario.cancel")}
              idle={sitting.stopped}
              onConfirm={() => sitting.give("end")}
            >
              <p>{say("scenario.desk.end_text")}</p>
            </Confirm>
          </div>
        </Group>
      )}
      {(able || !sitting.scene.plan) && (
        <p class="quiet">{say(sitting.scene.plan ? "scenario.help.desk_plan" : "scenario.help.fly")}</p>
      )}
    </>
  );
}

export function People({ sitting, watcher }: Seat) {
  const { scene, view } = sitting;
  return (
    <>
      {scene.cast.map(({ id, label, trainee, remote }) => {
        const [figure, book] = [view.people[id], view.mine.find((self) => self.id === id)];
        const state = remote ? "remote" : !figure || figure.away ? "absent" : book?.finished ? "finished" : "present";
        return (
          <Group key={id} title={label} aside={say(`scenario.people.${state}`)}>
            {figure && (
              <div class="picks">
                <Button onPress={() => watcher.set({ following: id, within: false })}>
                  {say("scenario.people.follow")}
                </Button>
                {!scene.plan && (
                  <Button onPress={() => watcher.set({ following: id, within: true, onPlan: false })}>
                    {say("scenario.camera.eyes")}
                  </Button>
                )}
              </div>
            )}
            {trainee && book?.entries && (
              <details>
                <summary>{say("scenario.tab.notes")}</summary>
                <Notebook sitting={sitting} entries={book.entries} />
              </details>
            )}
          </Group>
        );
      })}
    </>
  );
}
