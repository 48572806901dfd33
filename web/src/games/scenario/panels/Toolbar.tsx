// What lies over the picture.

import type { ComponentChildren } from "preact";
import { bearing, distance } from "../geometry";
import type { Seat } from "../Pictures";
import type { Walker } from "../walker";
import { metres, say } from "../words";
import { Button } from "./parts";

interface Props extends Seat {
  flat: boolean;
  audible: boolean;
  setAudible(audible: boolean): void;
  onHold(): void;
  children?: ComponentChildren;
}

export function Toolbar({ flat, audible, setAudible, onHold, children, ...seat }: Props) {
  const { part, figure, able } = seat.sitting;
  if (part?.remote) return null;
  return (
    <div class="belt">
      {part?.trainee && able && <Kit {...seat} />}
      {!part && <Cameras {...seat} flat={flat} />}
      <span />
      {children}
      {figure && able && !flat && (
        <Button shortcut="L" onPress={onHold}>
          {say("scenario.tools.mouse")}
        </Button>
      )}
      <Button look="sound" pressed={audible} onPress={() => setAudible(!audible)}>
        {say("scenario.tools.sound")}
      </Button>
    </div>
  );
}

/** A tool that is clicked waits for a click on the ground. One that is pressed by a key is used on the spot. */
function Kit({ sitting, walker }: Seat) {
  const { tool } = walker;
  const use = (own: Walker["tool"], inHand: boolean, here: () => void) => (event: MouseEvent) =>
    event.detail === 0 ? here() : walker.take(inHand ? undefined : own);
  return (
    <>
      <Button shortcut="F" onPress={() => walker.photograph()}>
        {say("scenario.tools.camera")}
      </Button>
      <Button shortcut="M" pressed={tool === "tape"} onPress={use("tape", tool === "tape", () => walker.measure())}>
        {say("scenario.tools.tape")}
      </Button>
      {sitting.scene.items.map(({ id, label }, i) => {
        const [count, inHand] = [sitting.self?.carrying?.[id], typeof tool === "object" && tool.item === id];
        return (
          count !== undefined && (
            <Button
              key={id}
              shortcut={i < 9 ? String(i + 1) : undefined}
              pressed={inHand}
              onPress={use({ item: id }, inHand, () => walker.place(id))}
            >
              {say("scenario.tools.item", { label, count })}
            </Button>
          )
        );
      })}
    </>
  );
}

function Cameras({ sitting, watcher, flat }: Seat & { flat: boolean }) {
  const { following, within, secrets, onPlan } = watcher;
  return (
    <>
      <select
        aria-label={say("scenario.camera.title")}
        value={following ?? ""}
        onChange={({ currentTarget }) => watcher.set({ following: currentTarget.value || undefined })}
      >
        <option value="">{say("scenario.camera.free")}</option>
        {Object.keys(sitting.view.people).map((id) => (
          <option key={id} value={id}>
            {say("scenario.camera.follow", { name: sitting.labelOf(id) })}
          </option>
        ))}
      </select>
      {following && !flat && (
        <Button pressed={within} onPress={() => watcher.set({ within: !within })}>
          {say("scenario.camera.eyes")}
        </Button>
      )}
      <Button pressed={secrets} onPress={() => watcher.set({ secrets: !secrets })}>
        {say("scenario.camera.secrets")}
      </Button>
      {!sitting.scene.plan && (
        <Button pressed={onPlan} onPress={() => watcher.set({ onPlan: !onPlan })}>
          {say("scenario.camera.plan")}
        </Button>
      )}
    </>
  );
}

/** The guide's prompt, and what the tool in hand waits for. */
export function Guidance({ sitting, walker }: Seat) {
  const { view, part, figure, scene, able } = sitting;
  if (!part?.trainee || !figure) return null;
  const [{ guide }, { tool, eye }] = [view, walker];
  const way = guide?.where && bearing(figure, guide.where) + (scene.plan ? 90 : -(eye?.heading ?? 0));
  return (
    <>
      {guide && (
        <div class="guide">
          <p aria-live="polite">
            <small>{guide.stage.label}</small> {guide.prompt ?? say("scenario.guide.done")}
          </p>
          {guide.where && (
            <span>
              <i aria-hidden="true" style={{ rotate: `${way}deg` }} /> {metres(distance(figure, guide.where))}
            </span>
          )}
        </div>
      )}
      {able && (tool || figure.tape) && (
        <p class="flash">
          {say(
            typeof tool === "object"
              ? "scenario.tools.placing"
              : figure.tape
                ? "scenario.tools.tape_end"
                : "scenario.tools.tape_start",
          )}
        </p>
      )}
    </>
  );
}
