import { clock, figure } from "../../words/format";
import { emblems, outlines } from "./badges";
import { flagOf, type Knowledge } from "./knowledge";
import { colourOf, type Scene, type View } from "./types";
import { say, sayAny, sideName } from "./words";

const sides = ["allied", "axis"] as const;

export function Badge({ team, like }: { team: string; like?: string }) {
  return (
    <svg class="insignia" viewBox="-12 -12 24 24" aria-hidden="true">
      <path d={outlines[team]} fill={colourOf(team)} stroke="white" stroke-width="1.5" />
      {like && <path d={emblems[like]} fill="white" />}
    </svg>
  );
}

/** The clock, and as much of how the match stands as is known. */
export function Scoreboard({ scene, known }: { scene: Scene; known: Knowledge }) {
  const { view, whole, figures } = known;
  const seconds = Math.ceil(view.left / 1000);
  const flag = flagOf(known);
  const home = flag?.x === scene.map.flag.x && flag.z === scene.map.flag.z;
  const news = flag?.carrier
    ? say("ctf.flag.carried", { name: flag.carrier.name })
    : flag && say(home ? "ctf.flag.home" : "ctf.flag.dropped");
  const side = (team: string) => {
    const own = figures.filter((f) => f.team === team);
    const health = own.reduce((sum, f) => sum + f.health, 0) / (own.length || 1);
    return (
      <div class="side" data-side={team} style={{ "--side": colourOf(team), "--share": health }}>
        <strong>
          <Badge team={team} /> {sideName(team)}
        </strong>
        <span>{say("ctf.standing", { standing: own.filter((f) => f.health > 0).length, all: own.length })}</span>
      </div>
    );
  };
  return (
    <>
      <div class="scoreboard">
        <div class="glass">
          {whole && side("allied")}
          <span class="clock" role="timer" aria-label={say("ctf.time_left")} dir="ltr">
            {clock(1000 * seconds)}
          </span>
          {whole && side("axis")}
        </div>
        <p role="status">{news && (whole || !home) && <span class={home ? "hidden" : "news"}>{news}</span>}</p>
      </div>
      {view.statistics && <Result statistics={view.statistics} />}
    </>
  );
}

function Result({ statistics }: { statistics: NonNullable<View["statistics"]> }) {
  const row = (name: "alive" | "enemy_hits" | "team_hits" | "failed_hits" | "packs") => (
    <tr key={name}>
      <th scope="row">{say(`ctf.result.${name}`)}</th>
      {sides.map((side) => {
        const own = statistics[side];
        return (
          <td key={side}>
            {figure(name === "packs" ? own.medic_packs.delivered + own.ammo_packs.delivered : own[name])}
          </td>
        );
      })}
    </tr>
  );
  return (
    <table class="result glass" style={{ "--side": colourOf(statistics.winner) }}>
      <caption>{sayAny(`ctf.won.${statistics.winner}`)}</caption>
      <thead>
        <tr>
          <td />
          {sides.map((side) => (
            <th key={side} scope="col">
              <Badge team={side} /> {sideName(side)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{(["alive", "enemy_hits", "team_hits", "failed_hits", "packs"] as const).map(row)}</tbody>
    </table>
  );
}

/** A quantity against its most. */
function Gauge({ name, value, most }: { name: "health" | "ammo" | "power"; value: number; most: number }) {
  return (
    <div class="vital" data-vital={name} style={{ "--share": value / (most || 1) }}>
      <dt>{say(`ctf.${name}`)}</dt>
      <dd>{figure(value)}</dd>
    </div>
  );
}

export function Gauges({ scene, troop }: { scene: Scene; troop: View["troops"][number] }) {
  const rank = scene.ranks.find(({ name }) => name === troop.rank);
  return (
    <dl class="vitals">
      <Gauge name="health" value={troop.health} most={rank?.health ?? 100} />
      <Gauge name="ammo" value={troop.ammo} most={rank?.ammo ?? 100} />
      {rank?.packs && <Gauge name="power" value={troop.power} most={100} />}
    </dl>
  );
}
