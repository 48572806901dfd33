import { useEffect, useId, useState } from "preact/hooks";
import { listenToButtons } from "../input/listen";
import type { TrialClient } from "../net/trial";
import { useRedraw } from "../ui/hooks";
import { Notice } from "../ui/parts";
import type { Talk, VoiceTerms } from "../wire.gen";
import { fill, say } from "../words/say";
import { Call } from "./call";
import { useMicrophone } from "./microphone";
import { nameOfChannel, nameOfTalker } from "./names";
import { hasAgreed, Recording } from "./Recording";
import { Settings, Trouble } from "./Settings";
import { Typing } from "./Typing";

/** Channels, and then muting, take the first of these that the game does not. */
const spareKeys = [..."VCXBNHYU"].map((letter) => `Key${letter}`);

interface Props {
  client: TrialClient;
  /** The keys that work the game's controls at this computer. */
  taken?: string[];
}

/** A person's part in a trial's talk, if they have one. */
export function VoicePanel({ client, taken = [] }: Props) {
  const { welcome, end } = client.state;
  return welcome?.voice && !end ? <Panel client={client} terms={welcome.voice} taken={taken} /> : null;
}

function Panel({ client, terms, taken }: Required<Props> & { terms: VoiceTerms }) {
  const { people, self, oversees } = terms;
  const [redraw, id] = [useRedraw(), useId()];
  const microphone = useMicrophone();
  const { muted, pushToTalk } = microphone.choices;
  const [addressee, setAddressee] = useState<number>();
  const [followed, setFollowed] = useState("all");
  const [tuning, setTuning] = useState(false);

  // Only the usual channel can be left open, and one who oversees has none.
  const channels = oversees ? [addressee === undefined ? "all" : "one"] : terms.channels;
  const keys = spareKeys.filter((key) => !taken.includes(key));
  const muteKey = taken.includes("KeyM") ? keys[Math.max(channels.length, 2)] : "KeyM";
  const toggleMute = () => microphone.choose({ muted: !microphone.choices.muted });
  const [held, hold] = useHeld(keys.slice(0, channels.length), muteKey, toggleMute);
  const open = !oversees && !pushToTalk;
  const channel = muted || !microphone.track ? undefined : channels[held ?? (open ? 0 : -1)];
  const others = [...people.keys()].filter((i) => i !== self);
  const call = useCall(client, terms, channel ? microphone.track : undefined, {
    channel,
    to: addressee,
    unheard: followed === "all" ? [] : others.filter((i) => String(i) !== followed),
    agreed: hasAgreed(),
    mic: Boolean(microphone.track),
  });

  const status = call?.status ?? "calling";
  const options = others.map((i) => (
    <option key={i} value={i}>
      {nameOfTalker(people[i])}
    </option>
  ));
  return (
    <section class="voice" aria-labelledby={id} data-voice={status} onChange={letGo}>
      <div class="voice-head">
        <h2 id={id}>{say("voice.title")}</h2>
        <button type="button" aria-pressed={Boolean(muted)} onClick={toggleMute} onPointerUp={letGo}>
          {say(muted ? "voice.muted" : "voice.mute")} <Key code={muteKey} />
        </button>
      </div>
      {status === "calling" && <p role="status">{say("voice.calling")}</p>}
      {status === "blocked" && <Notice>{fill("voice.blocked", { port: String(call?.port) })}</Notice>}
      {status === "unavailable" && <Notice>{say("voice.unavailable")}</Notice>}
      <Trouble />
      {oversees && (
        <div class="voice-choices">
          <label for={`${id}-from`}>{say("voice.listen_to")}</label>
          <select id={`${id}-from`} value={followed} onChange={(e) => setFollowed(e.currentTarget.value)}>
            <option value="all">{say("voice.everyone")}</option>
            {options}
            <option value="none">{say("voice.nobody")}</option>
          </select>
          <label for={`${id}-to`}>{say("voice.speak_to")}</label>
          <select
            id={`${id}-to`}
            value={addressee ?? ""}
            onChange={({ currentTarget: { value } }) => setAddressee(value === "" ? undefined : Number(value))}
          >
            <option value="">{say("voice.everyone")}</option>
            {options}
          </select>
        </div>
      )}
      {microphone.track &&
        channels.map((name, i) => (
          <button
            key={i}
            type="button"
            class="voice-channel"
            aria-pressed={name === channel && status === "up"}
            {...whileHeld((down) => hold(i, down))}
          >
            {say(open && i === 0 && !muted ? "voice.open" : "voice.hold", { channel: nameOfChannel(name) })}{" "}
            {!(open && i === 0) && <Key code={keys[i]} />}
          </button>
        ))}
      {status === "up" && call && <Company call={call} terms={terms} />}
      {!terms.types && channels[0] && (
        <Typing
          people={people}
          remarks={client.state.remarks ?? []}
          onSend={(text) => client.voice({ text: { channel: channels[0] ?? "", to: addressee, text } })}
        />
      )}
      <Recording recorded={terms.recorded} onChange={redraw} />
      <details onToggle={(e) => setTuning(e.currentTarget.open)}>
        <summary>{say("voice.settings")}</summary>
        {tuning && <Settings alwaysPush={oversees} />}
      </details>
    </section>
  );
}

const Key = ({ code }: { code?: string }) => (code ? <kbd>{code.replace("Key", "")}</kbd> : null);

/** What was clicked gives up the focus, or it would take the game's keys. */
function letGo(): void {
  const focused = document.activeElement as HTMLElement | null;
  if (!focused?.matches(":focus-visible")) focused?.blur();
}

/** The handlers of a button that works for as long as it is held, by a pointer or by the keyboard. */
function whileHeld(set: (down: boolean) => void) {
  const onKey = (event: KeyboardEvent) => [" ", "Enter"].includes(event.key) && set(event.type === "keydown");
  const up = () => set(false);
  return {
    onPointerDown: () => set(true),
    onPointerUp: () => [up(), letGo()],
    onPointerLeave: up,
    onPointerCancel: up,
    onBlur: up,
    onKeyDown: onKey,
    onKeyUp: onKey,
  };
}

/** Who can be heard just now, who is speaking, and who can only type. */
function Company({ call: { mix }, terms: { people } }: { call: Call; terms: VoiceTerms }) {
  return (
    <ul class="bare talkers" aria-label={say("voice.company")}>
      {people.map((person, i) => {
        const heard = mix.voices.find(({ from }) => from === i);
        const voiceless = mix.voiceless.includes(i);
        return (
          (heard || voiceless) && (
            <li key={i} data-speaking={heard?.speaking ? "" : undefined} data-voiceless={voiceless ? "" : undefined}>
              <bdi>{nameOfTalker(person)}</bdi>{" "}
              <span class="quiet">
                {heard?.speaking
                  ? say("voice.speaking", { channel: nameOfChannel(heard.channel) })
                  : voiceless && say("voice.voiceless")}
              </span>
            </li>
          )
        );
      })}
    </ul>
  );
}

/** Gives the index of the channel whose key or button is down. */
function useHeld(keys: string[], muteKey: string | undefined, toggleMute: () => void) {
  const [held, setHeld] = useState<number>();
  const hold = (index: number, down: boolean) => setHeld((now) => (down ? index : now === index ? undefined : now));
  useEffect(
    () =>
      listenToButtons(
        (key) => key === muteKey || keys.includes(key),
        (key, down) => (key === muteKey ? down && toggleMute() : hold(keys.indexOf(key), down)),
        { surface: new EventTarget() },
      ),
    [keys.join(), muteKey],
  );
  return [held, hold] as const;
}

/** Calls afresh on each connection, which brings new terms, and keeps the server told of the person's choices. */
function useCall(client: TrialClient, terms: VoiceTerms, track: MediaStreamTrack | undefined, talk: Talk) {
  const redraw = useRedraw();
  const [call, setCall] = useState<Call>();
  const { lost } = client.state;
  useEffect(() => {
    const made = lost ? undefined : new Call(client, terms, redraw);
    setCall(made);
    return () => made?.close();
  }, [client, terms, lost, redraw]);
  useEffect(() => call?.send(track), [call, track]);
  useEffect(() => call && client.voice({ talk }), [call, JSON.stringify(talk)]);
  return call;
}
