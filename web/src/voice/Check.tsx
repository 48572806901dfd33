import type { VoiceTerms } from "../wire.gen";
import { say } from "../words/say";
import { Recording } from "./Recording";
import { Settings, Trouble } from "./Settings";

/** For a screen before play. Nothing on it is sent anywhere. */
export function MicrophoneCheck({ recorded, oversees }: Pick<VoiceTerms, "recorded" | "oversees">) {
  return (
    <div class="card voice-check">
      <p>{say("voice.check.about")}</p>
      <Trouble />
      <Settings alwaysPush={oversees} />
      <Recording recorded={recorded} />
    </div>
  );
}
