import { useEffect, useState } from "preact/hooks";
import { views } from "../games";
import type { GameView } from "../games/view";
import { Controls } from "../input/Controls";
import { devicesOf } from "../input/devices";
import { useKit } from "../input/kit";
import type { TrialClient } from "../net/trial";
import { Turn } from "../station/People";
import { neighbours } from "../station/turns";
import type { Person } from "../study/person";
import { Countdown } from "../ui/Countdown";
import { useRedraw } from "../ui/hooks";
import { Heading, Notice, Primary, Wait } from "../ui/parts";
import { MicrophoneCheck } from "../voice/Check";
import type { Welcome } from "../wire.gen";
import { fill, say } from "../words/say";
import { type Player, Playing } from "./Playing";
import { allowSound } from "./sound";

interface Props {
  attempt: string;
  /** Everyone at this computer, whether they are in the attempt or not. */
  people: Person[];
}

/** The microphone is checked before the first game on this page that has voice. */
let checked = false;
const needsCheck = ({ state }: TrialClient) => Boolean(state.welcome?.voice && !state.start && !checked);

/** One attempt, from taking the seats to the last tick. Those who share the screen get ready in turn. */
export function Trial({ attempt, people }: Props) {
  const [briefed, setBriefed] = useState<Person[]>([]);
  const redraw = useRedraw();
  const seats = people.flatMap((person) =>
    person.sitting?.seat.attempt === attempt ? [{ person, client: person.sitting.client }] : [],
  );
  const gameOf = ({ state }: TrialClient) => state.welcome && views[state.welcome.game];
  const isBriefed = (person: Person, client: TrialClient) => {
    const { welcome, start } = client.state;
    return (
      briefed.includes(person) || start || (welcome && !gameOf(client)?.hasBriefing(welcome.scene, welcome.frame.view))
    );
  };

  const brief = (person: Person) => {
    allowSound();
    // With the pointer held, a hurried click cannot land outside the page. Play works without it.
    const mouse = seats.some((seat) => seat.person.assignments?.some((a) => a.device === "mouse"));
    if (mouse && person === seats.at(-1)?.person) document.body.requestPointerLock()?.catch(() => {});
    setBriefed([...briefed, person]);
  };

  useEffect(() => {
    for (const { person, client } of seats) {
      if (!person.assignments || !gameOf(client) || !isBriefed(person, client) || needsCheck(client)) continue;
      // A neighbour's seat may still be on its way.
      const shared = seats.length > 1 || neighbours(person, people).length > 0;
      client.ready({ devices: devicesOf(person.assignments), shared });
    }
  });

  const players: Player[] = [];
  for (const { person, client } of seats) {
    const { welcome, timeline, lost } = client.state;
    if (!welcome || !timeline) return <Wait>{say(lost ? "trial.unreachable" : "trial.connecting")}</Wait>;
    const game = gameOf(client);
    if (!game) return <Notice>{fill("trial.unknown_game", { game: welcome.game })}</Notice>;

    const { assignments, token, status } = person;
    const props = { person, people, client, welcome, game };
    if (!assignments) return <SetUp key={token} {...props} />;
    if (welcome.voice && needsCheck(client)) {
      const pass = () => {
        checked = true;
        redraw();
      };
      return (
        <div class="centre" key="microphone">
          <Heading>{say("voice.check.title")}</Heading>
          <MicrophoneCheck recorded={welcome.voice.recorded} />
          <Primary onPress={pass}>{say("voice.check.submit")}</Primary>
          <TimeLeft client={client} />
        </div>
      );
    }
    if (!isBriefed(person, client)) {
      return <Briefing key={token} {...props} onReady={() => brief(person)} />;
    }
    const name = people.length > 1 ? status?.participant : undefined;
    players.push({ name, step: person.sitting?.step, client, welcome, timeline, game, assignments });
  }
  const [first, ...rest] = players;
  const whyStopped = people.some(({ lobby }) => lobby.state.lost) ? say("trial.server_away") : undefined;
  return first ? <Playing players={[first, ...rest]} whyStopped={whyStopped} /> : null;
}

interface SeatProps {
  person: Person;
  people: Person[];
  client: TrialClient;
  welcome: Welcome;
  game: GameView;
}

function SetUp({ person, people, welcome }: SeatProps) {
  const kit = useKit(person.token, welcome.controls, people.length > 1 ? neighbours(person, people) : undefined);
  return (
    <div class="centre">
      {people.length > 1 && <Turn person={person} />}
      <Heading>{say("trial.seat.title")}</Heading>
      <Controls kit={kit} />
      <Primary onPress={() => person.assign(kit.assignments)} disabled={!kit.complete}>
        {say("trial.seat.submit")}
      </Primary>
    </div>
  );
}

function Briefing({ person, people, client, welcome, game, onReady }: SeatProps & { onReady(): void }) {
  return (
    <div class="centre">
      {people.length > 1 && <Turn person={person} />}
      <Heading>{say("trial.briefing.title")}</Heading>
      <game.Briefing scene={welcome.scene} view={welcome.frame.view} />
      <Primary onPress={onReady}>{say("trial.briefing.submit")}</Primary>
      <TimeLeft client={client} />
    </div>
  );
}

function TimeLeft({ client }: { client: TrialClient }) {
  const until = client.state.connected && client.state.muster?.until;
  return (
    <p class="quiet deadline">
      {until && fill("trial.briefing.left", { left: <Countdown left={() => until - client.now()} /> })}
    </p>
  );
}
