import type { FunctionComponent } from "preact";
import { useId } from "preact/hooks";
import { clock } from "../../../words/format";
import type { Seat } from "../Pictures";
import { trainer } from "../sitting";
import { say, sayAny } from "../words";
import { Checklist } from "./Checklist";
import { People, Run } from "./Desk";
import { Knowledge } from "./Knowledge";
import { Button } from "./parts";
import { Answers } from "./RolePlayer";
import { Script } from "./Script";
import { Ask, Brief, Deeds, Notes } from "./Trainee";

type Tabs = Record<string, FunctionComponent<Seat>>;

function tabsOf({ part, able, scene }: Seat["sitting"]): Tabs {
  if (!part) return { run: Run, marks: Checklist, people: People, rules: Knowledge, ...(able && { script: Script }) };
  if (!part.trainee) return { answers: Answers, brief: Brief };
  if (!able) return { notes: Notes, brief: Brief };
  return { do: Deeds, ...(scene.cast.some((other) => !other.trainee) && { ask: Ask }), notes: Notes, brief: Brief };
}

/** All that the part in hand can read and do, beside the picture. */
export function Panel({ debriefing, ...seat }: Seat & { debriefing?: boolean }) {
  const { sitting } = seat;
  const { hat, hats, scene, time, view, able } = sitting;
  const tabs = Object.entries(tabsOf(sitting)).filter(([name]) => !debriefing || !/^(run|marks)$/.test(name));
  const at = Math.max(
    tabs.findIndex(([name]) => name === sitting.tab),
    0,
  );
  sitting.tab = tabs[at]?.[0];
  const id = useId();

  const onKeyDown = (event: KeyboardEvent) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.stopPropagation();
    const next = (at + way + tabs.length) % tabs.length;
    sitting.set({ tab: tabs[next]?.[0] });
    document.getElementById(`${id}-${next}`)?.focus();
  };
  return (
    <div class="sidebar">
      <div class="heading">
        <h2>{hat === trainer && !able ? scene.title : sitting.labelOf(hat)}</h2>
        <span role="timer">{say("scenario.left", { time: clock(Math.max(scene.duration - time + 999, 0)) })}</span>
      </div>
      {hats.length > 1 && (
        <fieldset class="picks hats" aria-label={say("scenario.parts")}>
          {hats.map((other) => {
            const waiting = view.mine.find((self) => self.id === other)?.pending?.length;
            return (
              <Button
                key={other}
                pressed={other === hat}
                onPress={() => sitting.set({ hat: other, chosen: undefined, news: undefined })}
              >
                {sitting.labelOf(other)} {waiting && <span class="unanswered">{waiting}</span>}
              </Button>
            );
          })}
        </fieldset>
      )}
      <div role="tablist" onKeyDown={onKeyDown}>
        {tabs.map(([name], i) => (
          <button
            key={name}
            id={`${id}-${i}`}
            type="button"
            role="tab"
            aria-selected={i === at}
            tabIndex={i === at ? 0 : -1}
            onClick={() => sitting.set({ tab: name })}
          >
            {sayAny(`scenario.tab.${name}`)}
          </button>
        ))}
      </div>
      {tabs.map(([name, Tab], i) => (
        // One with something to type stays, so that a draft is not lost.
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
        <div key={`${hat} ${name}`} role="tabpanel" aria-labelledby={`${id}-${i}`} tabIndex={0} hidden={i !== at}>
          {(i === at || /^(ask|answers|script)$/.test(name)) && <Tab {...seat} />}
        </div>
      ))}
    </div>
  );
}
