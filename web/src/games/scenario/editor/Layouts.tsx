import { useMemo, useRef, useState } from "preact/hooks";
import { Select } from "../../../exercise/Select";
import { useAnswer } from "../../../replay/answer";
import { call } from "../../../staff/api";
import { AskButton } from "../../../staff/Modal";
import { Field } from "../../../ui/Field";
import { LinkButton } from "../../../ui/parts";
import type { Welcome } from "../../../wire.gen";
import { isOverhead } from "../geometry";
import { Plan } from "../Plan";
import { Preview } from "../Preview";
import type { Ground, Point, Thing, View } from "../types";
import { type At, Colour, Figures, Flag, Pick, read, Several, Words, within } from "./fields";
import type { FormProps } from "./forms";
import { keyOf, type Piece, survey } from "./pieces";
import { type Data, entriesOf, freshID, listOf } from "./sheet";

const grounds = ["grass", "sand", "gravel", "asphalt", "concrete", "paving"];
const turnBy = 15;
const tidy = (metres: number) => Math.round(metres * 100) / 100;

interface Props extends FormProps {
  /** The scenario's route, and a key that changes whenever the server has a newer text of it. */
  route: string;
  saved: string;
}

export function Layouts({ at: top, names, route, saved }: Props) {
  const { sheet } = top;
  const all = entriesOf(sheet.data.layouts);
  const [wanted, setLayout] = useState<string>();
  const [selected, select] = useState<string>();
  const [model, setModel] = useState("car");
  const [previewing, setPreviewing] = useState(false);
  const id = all.find(([id]) => id === wanted)?.[0] ?? all[0]?.[0] ?? "";
  const at = within(top, "layouts", id);
  const { pieces, ground, zones } = useMemo(() => survey(sheet.data, id, names.stock), [sheet, id]);
  const find = (key?: string) => pieces.find(({ path }) => keyOf(path) === key);
  const chosen = find(selected);
  // Surfaces and roofs would be in the way of all else, so they come forward only when they are selected.
  const aside = ({ kind, thing }: Piece) => kind === "surfaces" || (kind === "scenery" && isOverhead(thing));
  // The plan names each by its key, for screen readers too.
  const byName = new Map(pieces.filter((p) => !aside(p) || p === chosen).map((p) => [p.label, p]));
  const things = Object.fromEntries([...byName].map(([name, { thing }]) => [name, thing]));

  // What is added goes where the bare ground was last clicked.
  const [clicked, setClicked] = useState<Point>();
  const spot = clicked ?? { x: ground.size[0] / 2, z: ground.size[1] / 2 };
  const here = [tidy(spot.x), tidy(spot.z)];
  const put = (kind: string, key: string, item: Data) => {
    sheet.set([...at.path, kind, key], { ...item, at: here });
    select(keyOf([kind, key]));
  };
  const append = (kind: string, item: Data) => {
    sheet.append([...at.path, kind], { ...item, at: here });
    select(keyOf([kind, listOf(read(at)?.[kind]).length]));
  };
  const fresh = (label: string) =>
    freshID(
      label,
      [...names.speakers, ...names.zones, ...names.items].map(({ id }) => id),
    );
  const look = names.stock.sizes[model] ? { model } : { model, size: [1, 1, 1] };
  const noun = model.replace(/^.*\/|\.\w+$/g, "");
  const turn = ({ path, thing }: Piece, by: number) =>
    sheet.set([...at.path, ...path, "heading"], (thing.heading + by) % 360);
  const move = (name: string, to: Point) => {
    const { path } = byName.get(name) as Piece;
    sheet.set([...at.path, ...path, "at"], [tidy(to.x), tidy(to.z)]);
    select(keyOf(path));
  };
  const remove = ({ path }: Piece) => {
    sheet.remove([...at.path, ...path]);
    select(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const piece = byName.get((event.target as SVGElement).dataset.thing ?? "") ?? chosen;
    if (!piece || event.ctrlKey || event.metaKey) return;
    if (event.key.toLowerCase() === "r") turn(piece, event.shiftKey ? -turnBy : turnBy);
    else if (event.key === "Delete") remove(piece);
  };
  const startless = entriesOf(sheet.data.roles).filter(
    ([role, { remote }]) => !remote && !find(keyOf(["starts", role])),
  );
  const absent = entriesOf(sheet.data.objects).filter(([object]) => !find(keyOf(["objects", object])));

  return (
    <div class="drafting">
      <div class="row">
        <Select
          bare
          label="Layout"
          value={id}
          options={all.map(([id, l]) => ({ id, label: String(l.label ?? id) }))}
          onChange={setLayout}
        />
        <AskButton
          action="New layout"
          title="Add a layout"
          yes="Add it"
          act={async (form) => {
            const [label, starts] = [form.text("label"), read(within(at, "starts")) ?? {}];
            const added = freshID(
              label,
              all.map(([id]) => id),
              "layout",
            );
            sheet.set(["layouts", added], { ...(form.has("copy") ? read(at) : { size: ground.size, starts }), label });
            setLayout(added);
          }}
        >
          <Field name="label" label="Name" />
          <label>
            <input type="checkbox" name="copy" /> Begin with a copy of {ground.label}
          </label>
        </AskButton>
        <span class="quiet grows">
          Drag a thing, or Tab to it and use the arrow keys. R turns it, and Delete removes it.
        </span>
        <label class="flag">
          <input type="checkbox" checked={previewing} onChange={() => setPreviewing(!previewing)} /> 3D preview
        </label>
      </div>
      <div class="boards">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the plan within */}
        <div onKeyDown={onKeyDown}>
          <Plan
            {...{ ground, things, zones }}
            selected={chosen?.label}
            movable={(name) => byName.has(name)}
            onMove={move}
            onPick={(name, point) => {
              const piece = byName.get(name ?? "");
              select(piece && keyOf(piece.path));
              if (!piece) setClicked(point);
            }}
          >
            <path d={`M${spot.x - 0.7} ${spot.z}h1.4m-.7 -.7v1.4`} stroke="#b3261e" />
          </Plan>
        </div>
        {previewing && (
          <InDepth
            key={id}
            route={`${route}/preview?layout=${id}`}
            saved={saved}
            pieces={pieces}
            chosen={chosen}
            select={select}
          />
        )}
      </div>
      <aside aria-label="Things in the layout">
        <fieldset>
          <legend>Add at the red cross</legend>
          <Select bare label="Model to add" value={model} options={names.models} onChange={setModel} />
          <div class="adding">
            <button type="button" onClick={() => put("objects", fresh(noun), { ...look, label: noun })}>
              Object
            </button>
            <button type="button" onClick={() => append("scenery", look)}>
              Scenery
            </button>
            <button type="button" onClick={() => put("zones", fresh("zone"), { size: [6, 4] })}>
              Zone
            </button>
            <button type="button" onClick={() => append("surfaces", { material: "asphalt", size: [20, 6] })}>
              Surface
            </button>
            {startless.map(([role, { label = role }]) => (
              <button key={role} type="button" class="primary" onClick={() => put("starts", role, {})}>
                Start for {label}
              </button>
            ))}
            {absent.map(([object, { label = object }]) => (
              <button key={object} type="button" onClick={() => put("objects", object, {})}>
                {label}
              </button>
            ))}
          </div>
        </fieldset>
        <Select
          label="Selected"
          value={chosen ? keyOf(chosen.path) : ""}
          none="The layout itself"
          options={pieces.map(({ path, label }) => ({ id: keyOf(path), label }))}
          onChange={select}
        />
        {chosen ? (
          <div class="fields" key={selected}>
            <Inspector at={within(at, ...chosen.path)} piece={chosen} names={names} />
            <div class="row spanning">
              <LinkButton onClick={() => turn(chosen, -turnBy)}>Turn left</LinkButton>
              <LinkButton onClick={() => turn(chosen, turnBy)}>Turn right</LinkButton>
              <LinkButton onClick={() => remove(chosen)}>Remove</LinkButton>
            </div>
          </div>
        ) : (
          <div class="fields" key={id}>
            <Words at={at} name="label" label="Name" />
            <Pick at={at} name="light" label="Light" options={["day", "overcast", "dusk", "night"]} usual="day" />
            <Figures at={at} name="size" labels={["Width (m)", "Depth (m)"]} />
            <Pick at={at} name="ground" label="Ground" options={grounds} usual="grass" />
            {all.length > 1 && <LinkButton onClick={() => sheet.remove(at.path)}>Remove this layout</LinkButton>}
          </div>
        )}
      </aside>
    </div>
  );
}

function Inspector({ at, piece: { kind, shared, thing }, names }: FormProps & { at: At; piece: Piece }) {
  const of = (name: string) => ({ at, name, usual: shared[name], inherits: true });
  const modelled = kind === "objects" || kind === "scenery";
  const animations = names.animations(thing.model);
  return (
    <>
      {(kind === "objects" || kind === "zones") && <Words {...of("label")} label="Name" />}
      {modelled && <Pick {...of("model")} label="Model" options={names.models} />}
      {kind === "surfaces" && <Pick {...of("material")} label="Material" options={[...grounds, "water", "paint"]} />}
      {(kind === "objects" || kind === "zones") && <Several {...of("tags")} label="Tags" />}
      <Words {...of("heading")} label="Heading (°)" kind="number" />
      <Figures {...of("at")} labels={["Across (m)", "Down (m)"]} />
      {modelled && (
        <Figures at={at} name="size" usual={thing.size} labels={["Length (m)", "Width (m)", "Height (m)"]} />
      )}
      {(kind === "zones" || kind === "surfaces") && <Figures {...of("size")} labels={["Length (m)", "Width (m)"]} />}
      {(modelled || kind === "surfaces") && <Colour {...of("colour")} label="Colour" />}
      {kind === "scenery" && <Words {...of("repeat")} label="How many in a row" kind="number" />}
      {kind === "scenery" && read(at)?.repeat > 1 && (
        <Figures {...of("step")} labels={["Step across (m)", "Step down (m)"]} />
      )}
      {kind === "objects" && (
        <>
          <Words {...of("finding")} label="What examining it finds" kind="long" />
          {animations ? (
            animations.length > 0 && <Pick {...of("animation")} label="Animation" options={animations} none="None" />
          ) : (
            <Words {...of("animation")} label="Animation" />
          )}
          <Pick {...of("sound")} label="Sound" options={names.sounds} none="None" />
          <Flag {...of("hidden")} label="Hidden at first" />
        </>
      )}
    </>
  );
}

interface InDepthProps {
  route: string;
  saved: string;
  pieces: Piece[];
  chosen?: Piece;
  select(key?: string): void;
}

/** The preview comes from the server, so it is just what trainees would see. */
function InDepth({ route, saved, pieces, chosen, select }: InDepthProps) {
  const { value, report } = useAnswer(saved, () => call<Welcome>(route, "POST"), "Building the scene…");
  const view = value?.frame.view as View | undefined;
  const ground = useRef<Ground>(undefined);
  const things = useMemo(() => {
    if (JSON.stringify(ground.current) !== JSON.stringify(view?.ground)) ground.current = view?.ground;
    const objects = Object.entries(view?.objects ?? {}).map(([id, thing]): [string, Thing] => [
      keyOf(["objects", id]),
      thing,
    ]);
    const starts = pieces.filter(({ kind }) => kind === "starts").map(({ path, thing }) => [keyOf(path), thing]);
    return Object.fromEntries([...objects, ...starts]);
  }, [view]);
  return (
    <div>
      {report}
      {ground.current && (
        <Preview
          ground={ground.current}
          things={things}
          zones={view?.desk?.zones}
          selected={chosen && keyOf(chosen.path)}
          onPick={select}
        />
      )}
    </div>
  );
}
