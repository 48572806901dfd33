import { useEffect, useState } from "preact/hooks";
import { call } from "../../../staff/api";
import { useTask } from "../../../staff/task";
import { recall, remember } from "../../../storage";
import { Heading, Notice } from "../../../ui/parts";
import { save } from "../../../ui/save";
import type { DrivingScene, DrivingView, Opening, Sampling } from "../../../wire.gen";
import { Board } from "./Board";
import {
  alter,
  blank,
  find,
  fromGame,
  type Layout,
  nameOf,
  parameters,
  parse,
  studyText,
  surroundings,
  type Thing,
  trialText,
} from "./layout";
import "./style.css";

const kept = "driving:layout";
const undoSteps = 200;
const largestFile = 256 << 10; // as for a study file

const sample = (set: Record<string, string>, seed = 0) =>
  call<Opening>("games/driving/sample", "POST", { set, seed } satisfies Sampling);

/** Places obstacles by hand. The server judges each layout, by the rules that a study would. */
export function LayoutEditor() {
  const [[layout = blank, ...earlier], setHistory] = useState<Layout[]>(() => [recall(kept) ?? blank]);
  const [wanted, choose] = useState<Thing>("start");
  const chosen = find(layout, wanted) ? wanted : "start";
  const change = (next: Layout, further = false) =>
    setHistory((history) => [next, ...history.slice(further ? 1 : 0, undoSteps)]);
  useEffect(() => remember(kept, layout), [layout]);
  const { mistakes, stale } = useVerdict(layout);
  const task = useTask();

  const focus = (thing: Thing) => {
    choose(thing);
    setTimeout(() => document.querySelector<SVGElement>(".board [aria-pressed=true]")?.focus());
  };
  const add = (vx: number) => {
    const { field, obstacles } = layout;
    const aside = 20 * (obstacles.length % 8) - 70; // so that one does not hide the last
    const fresh = { x: field.width / 2 + aside, y: field.height / 2 + aside, width: 50, height: 50, vx, vy: 0 };
    change({ ...layout, obstacles: [...obstacles, fresh] });
    focus(obstacles.length);
  };
  const remove = () => {
    if (typeof chosen !== "number") return;
    change({ ...layout, obstacles: layout.obstacles.toSpliced(chosen, 1) });
    focus(chosen > 0 ? chosen - 1 : "start");
  };
  const scatter = (still: number, mobile: number) =>
    task.run("Drawing a layout…", async () => {
      const set = { ...surroundings(layout), "obstacles.static": `${still}`, "obstacles.mobile": `${mobile}` };
      const { scene, view, mistakes } = await sample(set, Math.floor(Math.random() * 2 ** 31));
      if (mistakes) throw new Error(mistakes.join(". "));
      change(fromGame(scene as DrivingScene, view as DrivingView, layout));
    });
  const open = (input: HTMLInputElement) =>
    task.run("Opening the file…", async () => {
      const file = input.files?.[0];
      input.value = ""; // so that the same file can be chosen again
      if (file && file.size > largestFile) throw new Error("The file is larger than a study file can be.");
      if (file) change(parse(await file.text()));
    });

  const sound = !stale && mistakes.length === 0;
  return (
    <div class="layouts">
      <div class="bar">
        <Heading>Driving layout</Heading>
        <button type="button" onClick={() => add(0)}>
          Add a static obstacle
        </button>
        <button type="button" onClick={() => add(3)}>
          Add a mobile obstacle
        </button>
        <button type="button" aria-disabled={earlier.length === 0} onClick={() => earlier[0] && setHistory(earlier)}>
          Undo
        </button>
        <button type="button" onClick={() => change(blank)}>
          Clear
        </button>
      </div>
      <div>
        <Board
          layout={layout}
          chosen={chosen}
          onChoose={choose}
          onOpen={() => document.querySelector<HTMLElement>(".amounts input")?.focus()}
          onChange={change}
          onRemove={remove}
        />
        <p id="board-keys" class="quiet">
          Drag a thing, or reach it with Tab and move it with the arrow keys. Shift makes the steps small, Enter goes to
          its numbers, and Delete removes an obstacle.
        </p>
        <div role="status">
          {mistakes.length === 0 && <p class="good">{stale ? "Checking…" : "A study will accept this layout."}</p>}
        </div>
        {mistakes.slice(0, 5).map((mistake) => (
          <Notice key={mistake}>{mistake}</Notice>
        ))}
      </div>
      <div>
        <Inspector layout={layout} chosen={chosen} onChange={change} onRemove={remove} />
        <Scatter onDraw={scatter} />
        {task.report}
        <section class="card">
          <h2>In a study</h2>
          <label for="layout-text" class="quiet">
            Paste this under <code>trials:</code>, or save a whole study that holds it.
          </label>
          <textarea
            id="layout-text"
            readOnly
            rows={7}
            wrap="off"
            value={trialText(layout)}
            onFocus={(event) => event.currentTarget.select()}
          />
          <button
            type="button"
            aria-disabled={!sound}
            onClick={() => sound && save(new Blob([studyText(layout)]), "layout.yaml")}
          >
            Save as a study
          </button>
          <label class="opener">
            Open a saved one <input type="file" accept=".yaml,.yml" onChange={(event) => open(event.currentTarget)} />
          </label>
        </section>
      </div>
    </div>
  );
}

/** Asks the server what is wrong with a layout, once it has stopped changing. */
function useVerdict(layout: Layout) {
  const [verdict, setVerdict] = useState<{ of?: Layout; mistakes: string[] }>({ mistakes: [] });
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const { mistakes = [] } = await sample(parameters(layout)).catch((error: Error) => ({
        mistakes: [`The layout could not be checked. ${error.message}`],
      }));
      if (current) setVerdict({ of: layout, mistakes });
    }, 150);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [layout]);
  return { mistakes: verdict.mistakes, stale: verdict.of !== layout };
}

interface InspectorProps {
  layout: Layout;
  chosen: Thing;
  onChange(layout: Layout): void;
  onRemove(): void;
}

const labels = { x: "x", y: "y", width: "Width", height: "Height", vx: "Speed to the right", vy: "Speed downward" };

function Inspector({ layout, chosen, onChange, onRemove }: InspectorProps) {
  const thing = find(layout, chosen);
  const names = (Object.keys(labels) as Array<keyof typeof labels>).filter((name) => thing?.[name] !== undefined);
  return (
    <section class="card">
      <h2>{nameOf(chosen)}</h2>
      <div class="amounts">
        {names.map((name) => (
          <Amount
            key={name}
            label={labels[name]}
            value={thing?.[name]}
            least={name === "width" || name === "height" ? 1 : undefined}
            onSet={(value) => onChange(alter(layout, chosen, { [name]: value }))}
          />
        ))}
        {chosen === "start" && (
          <Amount
            label="Heading (degrees)"
            value={layout.start.heading}
            empty="at the goal"
            onSet={(heading) => onChange(alter(layout, chosen, { heading }))}
          />
        )}
      </div>
      {typeof chosen === "number" && (
        <button type="button" onClick={onRemove}>
          Remove
        </button>
      )}
      <h2>Field</h2>
      <div class="amounts">
        {(["width", "height"] as const).map((side) => (
          <Amount
            key={side}
            label={`Field’s ${side}`}
            value={layout.field[side]}
            least={200}
            onSet={(length) => onChange({ ...layout, field: { ...layout.field, [side]: length } })}
          />
        ))}
      </div>
    </section>
  );
}

function Scatter({ onDraw }: { onDraw(still: number, mobile: number): void }) {
  const [still = 0, setStill] = useState<number | undefined>(6);
  const [mobile = 0, setMobile] = useState<number | undefined>(0);
  return (
    <section class="card">
      <h2>Start from a random layout</h2>
      <div class="amounts">
        <Amount label="Static obstacles" value={still} least={0} onSet={setStill} />
        <Amount label="Mobile obstacles" value={mobile} least={0} onSet={setMobile} />
      </div>
      <button type="button" onClick={() => onDraw(still, mobile)}>
        Draw one
      </button>
    </section>
  );
}

interface AmountProps {
  label: string;
  value?: number;
  least?: number;
  /** What it means to leave it empty, if that is allowed. */
  empty?: string;
  onSet(value?: number): void;
}

/** A number to type. The browser says what is wrong with one that cannot be used. */
function Amount({ label, value, least, empty, onSet }: AmountProps) {
  // What is half typed must outlast a redrawing.
  const [typed, setTyped] = useState<string>();
  return (
    <label>
      {label}
      <input
        type="number"
        step="any"
        min={least}
        required={!empty}
        placeholder={empty}
        value={typed ?? value ?? ""}
        onInput={({ currentTarget: input }) => setTyped(input.value)}
        onChange={({ currentTarget: input }) => {
          if (!input.reportValidity()) return;
          setTyped(undefined);
          onSet(input.value === "" ? undefined : input.valueAsNumber);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
