import { useEffect, useRef, useState } from "preact/hooks";
import { LinkButton } from "../ui/parts";
import { list } from "../words/format";
import { fill, nameOf, say } from "../words/say";
import { Calibrate } from "./Calibrate";
import { ChooseTapper } from "./ChooseTapper";
import { type Assignment, type Device, type Equipment, sourcesOn } from "./devices";
import { FitWheel } from "./FitWheel";
import { gamepads, isPadSource } from "./gamepad";
import type { Clash, Kit } from "./kit";
import { deviceName, sourceName } from "./labels";
import { listen } from "./listen";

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

  if (kit.complete && kit.assignments.length === 0) return null; // the game's view does it all
  const mouse = kit.assignments.some((a) => a.sources.some((source) => source.startsWith("Mouse")));
  const devices = [...kit.devices.keys()].filter((device) => device !== "keyboard" && !kit.yielded.includes(device));
  return (
    <section class="card" aria-labelledby="controls">
      <h2 id="controls">{say("controls.title")}</h2>
      <div ref={surface}>
        <p class="quiet">{say(mouse ? "controls.try_mouse" : "controls.try")}</p>
        <ControlList assignments={kit.assignments} values={values} />
      </div>
      {kit.clash && <ClashHelp clash={kit.clash} onYield={kit.yield} />}
      {devices.map((device) => (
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
          <dt>{nameOf("control", a.control.name) ?? a.control.label}</dt>
          {/* The key for left is on the left in any language. */}
          <dd dir="ltr">
            {a.sources.map((source, i) => (
              <kbd key={source} class={lit(a, i) ? "lit" : ""} dir="auto">
                {sourceName(source)}
              </kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function ClashHelp({ clash, onYield }: { clash: Clash; onYield(device: Device): void }) {
  const { participant, sources, device, instead } = clash;
  return (
    <div class="task" role="alert">
      <p>{fill("station.clash.text", { participant, keys: list(sources.map(sourceName)) })}</p>
      {instead ? (
        <button type="button" onClick={() => onYield(device)}>
          {say("station.clash.use", { device: deviceName(instead) })}
        </button>
      ) : (
        <p>{say("station.clash.help")}</p>
      )}
    </div>
  );
}

function DeviceHelp({ device, kit }: { device: Device; kit: Kit }) {
  const [again, setAgain] = useState(false);
  const state = kit.devices.get(device);
  const { lacking, pad } = kit.equipment;
  const declined = lacking.includes(device);
  const own = kit.controls.filter((control) => control.means?.some((means) => means.device === device));
  const others = own.map((control) => control.means?.find((means) => means.device !== device)?.device);
  const fallback = others.includes(undefined) ? undefined : others[0];
  const names = { device: deviceName(device), fallback: fallback ? deviceName(fallback) : "" };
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
          {say(fallback ? "controls.fallback" : "controls.needed", names)}{" "}
          {!declined && say(device === "wheel" || sources.some(isPadSource) ? "controls.claim" : "controls.connect")}
        </p>
        {declined && <LinkButton onClick={toggle}>{say("controls.have", names)}</LinkButton>}
      </div>
    );
  }

  const setting = state === "unset" || again;
  const stick = device === "joystick";
  const choosable = sources.includes("Any");
  return (
    <div class="device">
      {setting && stick && <Calibrate index={pad} sources={sources} onDone={() => done({})} />}
      {setting && device === "wheel" && (
        <FitWheel sources={sources} onFitted={(wheel) => done({ wheel: { ...kit.equipment.wheel, ...wheel } })} />
      )}
      {setting && choosable && <ChooseTapper pad={pad} taken={kit.taken} onChosen={(tapper) => done({ tapper })} />}
      {!setting && (stick || device === "wheel") && (
        <LinkButton onClick={() => setAgain(true)}>{say("calibrate.again")}</LinkButton>
      )}
      {!setting && choosable && <LinkButton onClick={() => setAgain(true)}>{say("tapper.again")}</LinkButton>}
      {stick && gamepads().length > 1 && (
        <LinkButton onClick={() => done({ pad: undefined })}>{say("controls.other_pad")}</LinkButton>
      )}
      {fallback && <LinkButton onClick={toggle}>{say("controls.lack", names)}</LinkButton>}
    </div>
  );
}
