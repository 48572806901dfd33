import { requestJSON } from "../net/http";
import { href, useRoute } from "../staff/route";
import { Heading, Page } from "../ui/parts";
import { mostPanes, type Replay } from "../wire.gen";
import { useAnswer } from "./answer";
import { Picker } from "./Picker";
import { PlayOn } from "./PlayOn";
import { readSpot, routeOf, type Shelf } from "./shelf";
import { Theatre } from "./Theatre";
import "./style.css";

/** Some recordings side by side, or a branch of one that is being played. */
export function Replays({ shelf, ids }: { shelf: Shelf; ids: string[] }) {
  const [parent, branch] = ids;
  if (parent && branch && readSpot().seat !== undefined) {
    return <PlayOn key={location.hash} shelf={shelf} parent={parent} branch={branch} />;
  }
  return <Opened key={ids.join("/")} shelf={shelf} ids={ids.slice(0, mostPanes)} />;
}

function Opened({ shelf, ids }: { shelf: Shelf; ids: string[] }) {
  const open = () => Promise.all(ids.map((id) => shelf.ask<Replay>(routeOf(id))));
  const { value, report } = useAnswer("", open, ids.length > 1 ? "Opening the recordings…" : "Opening the recording…");
  const [lead, ...rest] = value ?? [];
  if (lead) return <Theatre shelf={shelf} replays={[lead, ...rest]} />;
  return (
    <div class="modest">
      <div class="bar">
        <Heading>Replay</Heading>
        <a href={shelf.href([])}>All recordings</a>
      </div>
      {report}
    </div>
  );
}

const files: Shelf = {
  ask: (route, method, content) => requestJSON(`api/recordings${route}`, method, content),
  address: (route) => `api/recordings${route}`,
  href: (ids) => href(...ids),
};

/** The page of the replay command, and of a tournament's replays. */
export function Booth() {
  const ids = useRoute();
  const up = document.querySelector<HTMLLinkElement>("link[rel=up]");
  return (
    <Page title="drillhall replay" layout="wide" aside={up && <a href={up.href}>{up.title}</a>}>
      {ids.length > 0 ? (
        <Replays shelf={files} ids={ids} />
      ) : (
        <div class="modest">
          <Heading>Recordings</Heading>
          <Picker shelf={files} />
        </div>
      )}
    </Page>
  );
}
