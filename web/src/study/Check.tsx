import { useState } from "preact/hooks";
import type { Device } from "../input/devices";
import { deviceName } from "../input/labels";
import type { Lobby } from "../net/lobby";
import { Heading, Primary } from "../ui/parts";
import type { Check as Demands, Shortfall } from "../wire.gen";
import { figure, quantity } from "../words/format";
import { fill, say } from "../words/say";
import { useDevices, useFrameRate, useWindowSize } from "./measure";

/** Measures a participant's equipment, for the hub to judge. */
export function Check({ lobby, check }: { lobby: Lobby; check: Demands }) {
  const { tries, shortfalls = [] } = check;
  const asked = (check.devices ?? []).filter((device) => device !== "tapper" && device !== "wheel");
  const rate = useFrameRate(lobby.state.lost ? undefined : tries);
  const size = useWindowSize();
  const working = useDevices();
  const [lacking, setLacking] = useState<Device[]>([]);
  const toggle = (device: Device) =>
    setLacking(lacking.includes(device) ? lacking.filter((d) => d !== device) : [...lacking, device]);

  const untried = asked.some((device) => !working.includes(device) && !lacking.includes(device));
  const devices = asked.filter((device) => working.includes(device));
  return (
    <div class="sheet">
      <Heading key={tries}>{say("check.title")}</Heading>
      <p>{say("check.intro")}</p>
      {shortfalls.length > 0 && (
        <div class="notice" role="alert">
          {say("check.failed")}
          <ul>
            {shortfalls.map((shortfall) => (
              <li key={shortfall.what}>{explain(shortfall)}</li>
            ))}
          </ul>
        </div>
      )}
      <dl class="card checks">
        <div>
          <dt>{say("check.frame_rate")}</dt>
          <dd>{rate === undefined ? <span class="wait">{say("check.measuring")}</span> : figure(rate)}</dd>
        </div>
        <div>
          <dt>{say("check.window")}</dt>
          <dd>{fill("check.window_size", size)}</dd>
        </div>
        {asked.map((device) => (
          <div key={device}>
            <dt>{say(`check.${device}.name`)}</dt>
            <dd aria-live="polite">
              {working.includes(device) ? (
                <span class="good">{say("check.works")}</span>
              ) : (
                <>
                  {say(`check.${device}.how`)}{" "}
                  <label class="quiet">
                    <input type="checkbox" checked={lacking.includes(device)} onChange={() => toggle(device)} />{" "}
                    {say("check.lack")}
                  </label>
                </>
              )}
            </dd>
          </div>
        ))}
      </dl>
      <div class="actions">
        <Primary
          onPress={() => lobby.send({ equipment: { frame_rate: rate ?? 0, ...size, devices } })}
          disabled={rate === undefined || untried || !lobby.free}
        >
          {say(shortfalls.length > 0 ? "check.again" : "check.submit")}
        </Primary>
        <span class="quiet">{fill("check.tries", { count: tries })}</span>
      </div>
      {untried && <p class="quiet">{say("check.unfinished")}</p>}
    </div>
  );
}

function explain({ what, got, need }: Shortfall) {
  switch (what) {
    case "round_trip":
      return fill("check.short.round_trip", { got: quantity(got, "millisecond"), need: quantity(need, "millisecond") });
    case "frame_rate":
    case "width":
    case "height":
      return fill(`check.short.${what}`, { got, need });
    default:
      return say("check.short.device", { device: deviceName(what as Device) });
  }
}
