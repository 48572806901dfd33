import { Printed, Status } from "../../ui/Reports";
import type { Line } from "../../wire.gen";
import { type Knowledge, recent } from "./knowledge";
import { Badge, Gauges } from "./Scoreboard";
import { type Message, type Point, type Scene, viewOf } from "./types";
import { nameOf, rankName, sideName } from "./words";

const lookBack = 12_000; // ms
const mostLines = 30;

const place = ({ x, z }: Point) => `${x.toFixed(1)}, ${z.toFixed(1)}`;

interface Props {
  scene: Scene;
  known: Knowledge;
  id: string;
  onClose(): void;
}

/** All that is known of one troop at this tick. */
export function Inspector({ scene, known, id, onClose }: Props) {
  const member = scene.troops.find((troop) => troop.id === id);
  const figure = known.figures.find((f) => f.id === id);
  const { troop } = figure ?? {};
  const { tick, reports } = known.moment.from;
  const report = reports?.findLast(({ objects }) => objects.includes(id));
  if (!member) return null;
  const goal = troop?.route.at(-1);
  const facts = figure && {
    Position: place(troop?.pos ?? figure),
    Heading: `${Math.round(troop?.heading ?? (figure.heading * 180) / Math.PI)}°`,
    ...(troop ? { Offers: troop.services.join(", ") } : { Health: `${Math.round(100 * figure.health)}%` }),
    ...(goal && { "Going to": place(goal) }),
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <div class="inspector glass" tabIndex={0} data-scrolls>
      <div class="who">
        <Badge team={member.team} like={scene.ranks.find(({ name }) => name === member.rank)?.like} />
        <strong>{member.name}</strong>
        <button type="button" aria-label={`Close ${member.name}`} onClick={onClose}>
          ✕
        </button>
      </div>
      <p class="quiet">
        {[sideName(member.team), rankName(member.rank), member.name !== id && id, `tick ${tick}`]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {!figure && <p>It is out of sight.</p>}
      {figure?.health === 0 && <p>It is out.</p>}
      {troop && <Gauges scene={scene} troop={troop} />}
      <dl class="status">
        {Object.entries(facts ?? {}).map(([name, value]) => (
          <div key={name} data-member={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {report && <Status report={report} />}
      {troop && <Lines title="Messages" lines={messagesOf(scene, known, id)} none="None in the last 12 seconds." />}
      {troop && <Lines title="Printed" lines={report?.printed ?? []} none="Nothing yet." />}
    </div>
  );
}

function Lines({ title, lines, none }: { title: string; lines: Line[]; none: string }) {
  return (
    <div class="lines" data-lines={title}>
      <strong>{title}</strong>
      {lines.length > 0 ? <Printed lines={lines} /> : <p class="quiet">{none}</p>}
    </div>
  );
}

/** What a troop has lately sent and been sent, and had refused, oldest first. */
function messagesOf(scene: Scene, { moment }: Knowledge, id: string): Line[] {
  const write = ({ from, to = [], performative, content, call, conversation }: Message) => {
    const others = to.length > 3 ? `${to.length} troops` : to.map((other) => nameOf(scene, other)).join(", ");
    const what = call
      ? `calls for ${call}`
      : [performative, content, conversation && `(${conversation})`].filter(Boolean).join(" ");
    return `${from === id ? `to ${others}` : `from ${nameOf(scene, from)}`}: ${what}`;
  };
  const lines: Line[] = [];
  for (const frame of recent(moment, lookBack, scene)) {
    const own = viewOf(frame).messages.filter(({ from, to }) => from === id || to?.includes(id));
    const refused = frame.events?.filter(({ name, to }) => name === "refused" && to === id) ?? [];
    const texts = [...own.map(write), ...refused.map(({ value }) => `refused ${value}`)];
    if (lines.unshift(...texts.map((text) => ({ tick: frame.tick, text }))) >= mostLines) break;
  }
  return lines.slice(-mostLines);
}
