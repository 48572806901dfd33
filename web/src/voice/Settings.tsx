import { useEffect, useId, useState } from "preact/hooks";
import { LinkButton } from "../ui/parts";
import { say } from "../words/say";
import { useMicrophone } from "./microphone";
import { audio, chime } from "./speakers";

/** Says why there is no microphone, and what to do about that. */
export function Trouble() {
  const microphone = useMicrophone();
  const { fault } = microphone;
  if (!fault) return null;
  return (
    <p class="notice" role="alert">
      {say(`voice.fault.${fault}`)} {say("voice.fault.meanwhile")}{" "}
      {fault !== "insecure" && <LinkButton onClick={() => microphone.open()}>{say("voice.retry")}</LinkButton>}
    </p>
  );
}

/** Lets a person choose a microphone, and try it and their headphones. */
export function Settings({ alwaysPush = false }: { alwaysPush?: boolean }) {
  const microphone = useMicrophone();
  const { track, fault, devices, choices } = microphone;
  const { level, heard } = useLevel(track);
  const id = useId();
  return (
    <div class="voice-settings">
      {!track && !fault && <p role="status">{say("voice.asking")}</p>}
      {track && (
        <>
          <label for={id}>{say("voice.device")}</label>
          <select
            id={id}
            value={track.getSettings().deviceId}
            onChange={(e) => microphone.choose({ device: e.currentTarget.value })}
          >
            {devices.map(({ deviceId, label }) => (
              <option key={deviceId} value={deviceId}>
                {label}
              </option>
            ))}
          </select>
          <meter value={level} aria-label={say("voice.level")} />
          <p role="status" class={heard ? "good" : "quiet"}>
            {say(heard ? "voice.check.heard" : "voice.check.speak")}
          </p>
          {!alwaysPush && (
            <label class="tick">
              <input
                type="checkbox"
                checked={choices.pushToTalk}
                onChange={(e) => microphone.choose({ pushToTalk: e.currentTarget.checked })}
              />
              {say("voice.push_to_talk")}
            </label>
          )}
        </>
      )}
      <button type="button" onClick={chime}>
        {say("voice.check.chime")}
      </button>
    </div>
  );
}

/** Gives a level from 0 to 1, and whether it has yet been as loud as the server takes speech to be. */
function useLevel(track?: MediaStreamTrack) {
  const [floor, speech] = [-70, -45]; // dB
  const [reading, setReading] = useState({ level: 0, heard: false });
  useEffect(() => {
    setReading({ level: 0, heard: false });
    if (!track) return;
    const source = new MediaStreamAudioSourceNode(audio(), { mediaStream: new MediaStream([track]) });
    const analyser = new AnalyserNode(audio(), { fftSize: 4096 });
    const samples = new Float32Array(analyser.fftSize);
    source.connect(analyser);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const decibels = 10 * Math.log10(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
      setReading(({ heard }) => ({ level: Math.max(1 - decibels / floor, 0), heard: heard || decibels > speech }));
    }, 80);
    return () => {
      clearInterval(timer);
      source.disconnect();
    };
  }, [track, floor, speech]);
  return reading;
}
