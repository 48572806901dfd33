import type { ComponentChildren } from "preact";
import { views } from "../games";
import type { GameView } from "../games/view";
import { Controls } from "../input/Controls";
import type { Assignment } from "../input/devices";
import { useKit } from "../input/kit";
import { Notice, Primary, Wait } from "../ui/parts";
import type { Welcome } from "../wire.gen";
import { Playing } from "./Playing";
import type { useSeat } from "./seat";

interface Props {
  seat: ReturnType<typeof useSeat>;
  /** The name that their choice of devices is kept under. */
  kit: string;
  whyStopped?: string;
  /** What they read while they set up their controls. */
  children(welcome: Welcome, game: GameView): ComponentChildren;
}

/** Takes a person from connecting to play, in a seat outside any study. */
export function Seating({ seat: { client, assignments, setAssignments }, kit, whyStopped, children }: Props) {
  const { welcome, timeline } = client?.state ?? {};
  if (!client || !welcome || !timeline) return <Wait>Connecting to the game…</Wait>;
  const game = views[welcome.game];
  if (!game) return <Notice>This page cannot draw the game “{welcome.game}”, so only agents can play it.</Notice>;
  if (assignments)
    return <Playing players={[{ client, welcome, timeline, game, assignments }]} whyStopped={whyStopped} />;
  return (
    <div class="columns modest">
      <div>{children(welcome, game)}</div>
      <SetUp name={kit} welcome={welcome} onReady={setAssignments} />
    </div>
  );
}

function SetUp({ name, welcome, onReady }: { name: string; welcome: Welcome; onReady(chosen: Assignment[]): void }) {
  const kit = useKit(name, welcome.controls);
  return (
    <div class="sticky">
      <Controls kit={kit} />
      <Primary onPress={() => onReady(kit.assignments)} disabled={!kit.complete}>
        I am ready
      </Primary>
    </div>
  );
}
