import { useEffect, useRef, useState } from "preact/hooks";
import { recall, remember } from "../storage";
import { useInterval } from "../ui/hooks";
import type { Control } from "../wire.gen";
import { Calibrate } from "./Calibrate";
import { ChooseTapper } from "./ChooseTapper";
import { type Arrangement, type Assignment, arrange, type Device, type Equipment, sourcesOn } from "./devices";
import { gamepad } from "./gamepad";
import { deviceNames, sourceName } from "./labels";
import { listen } from "./listen";

export interface Kit extends Arrangement {
  controls: Control[];
  equipment: Equipment;
  change(equipment: Partial<Equipment>): void;
}

/** Follows which devices a participant has, as they are plugged in, set up or declined. */
export function useKit(participant: string, controls: Control[]): Kit {
  const key = `equipment:${participant}`;
  const [equipment, setEquipment] = useState<Equipment>(() => recall(key) ?? { lacking: [] });
  const [, setPad] = useState<string>();
  useInterval(() => setPad(gamepad()?.id), 200);
  const change = (part: Partial<Equipment>) => {
    remember(key, { ...equipment, ...part });
    setEquipment({ ...equipment, ...part });
  };
  return { ...arrange(controls, equipment), controls, equipment, change };
}

/** Lists a participant's controls, lets them try each, and sets up the devices that need it. */
export function Controls({ kit }: { kit: Kit }) {
  const surface = useRef<HTMLDivElement>(null);
  const [values, setValues] = useState<Record<string, number>>({});
  const signature = JSON.stringify(kit.assignments);
  useEffect(() => {
    setValues({});
    return listen(JSON.parse(signature), (control, value) => setValues((v) => ({ ...v, [control]: value })), {
      surface: surface.current ?? document,
      passThrough: ["Tab", "Enter"],
    });
  }, [signature]);

  const mouse = kit.assignments.some((a) => a.sources.some((source) => source.startsWith("Mouse")));
  return (
    <section class="card" aria-labelledby="controls">
      <h2 id="controls">Your controls</h2>
      <div ref={surface}>
        <p class="quiet">Try them now{mouse && ", with the pointer over this list"}. Each lights up when it works.</p>
        <ControlList assignments={kit.assignments} values={values} />
      </div>
      {[...kit.devices.keys()].map((device) => (
        <DeviceHelp key={device} device={device} kit={kit} />
      ))}
    </section>
  );
}

export function ControlList({ assignments, values }: { assignments: Assignment[]; values: Record<string, number> }) {
  const lit = ({ control, sources }: Assignment, i: number) => {
    const value = values[control.name] ?? 0;
    return sources.length === 1 ? value !== 0 : i === 0 ? value < 0 : value > 0;
  };
  return (
    <dl class="controls">
      {assignments.map((a) => (
        <div key={a.control.name} data-control={a.control.name}>
          <dt>{a.control.label}</dt>
          <dd>
            {a.sources.map((source, i) => (
              <kbd key={source} class={lit(a, i) ? "lit" : ""}>
                {sourceName(source)}
              </kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function DeviceHelp({ device, kit }: { device: Device; kit: Kit }) {
  const [again, setAgain] = useState(false);
  if (device === "keyboard") return null;

  const state = kit.devices.get(device);
  const name = deviceNames[device];
  const { lacking } = kit.equipment;
  const declined = lacking.includes(device);
  const own = kit.controls.filter((control) => control.means?.some((means) => means.device === device));
  const others = own.map((control) => control.means?.find((means) => means.device !== device)?.device);
  const fallback = others.includes(undefined) ? undefined : others[0];
  const sources = sourcesOn(device, kit.controls);
  const toggle = () => kit.change({ lacking: declined ? lacking.filter((d) => d !== device) : [...lacking, device] });
  const done = (change: Partial<Equipment>) => {
    setAgain(false);
    kit.change(change);
  };

  if (state === "missing") {
    return (
      <div class="task" role="status">
        <p>
          {fallback
            ? `With no ${name}, you will use the ${deviceNames[fallback]}.`
            : `This game needs a ${name}, and the study allows nothing in its place. If you have none, tell the researcher.`}{" "}
          {!declined && `If you have one, connect it${device === "joystick" ? " and press one of its buttons" : ""}.`}
        </p>
        {declined && <LinkButton onClick={toggle} text={`I do have a ${name}`} />}
      </div>
    );
  }

  const setting = state === "unset" || again;
  return (
    <div class="device">
      {setting && device === "joystick" && <Calibrate sources={sources} onDone={() => done({})} />}
      {setting && device === "tapper" && <ChooseTapper taken={kit.taken} onChosen={(tapper) => done({ tapper })} />}
      {!setting && device === "joystick" && <LinkButton onClick={() => setAgain(true)} text="Calibrate again" />}
      {!setting && sources.includes("Any") && (
        <LinkButton onClick={() => setAgain(true)} text="Choose another tapper" />
      )}
      {fallback && (
        <LinkButton onClick={toggle} text={`I have no ${name} that works: use the ${deviceNames[fallback]}`} />
      )}
    </div>
  );
}

function LinkButton({ text, onClick }: { text: string; onClick(): void }) {
  return (
    <button type="button" class="link" onClick={onClick}>
      {text}
    </button>
  );
}
