import { recall, remember } from "../storage";
import { useRedraw } from "../ui/hooks";
import type { VoiceTerms } from "../wire.gen";
import { say } from "../words/say";

/** Agreeing is for one link, and so for one exercise. */
const key = () => `recorded:${location.pathname}${location.hash}`;
const answers = new Map<string, boolean>();

export const hasAgreed = (): boolean => answers.get(key()) ?? recall(key()) ?? false;

/** Says whether a person's voice is recorded, or lets them decide. */
export function Recording({ recorded, onChange }: { recorded: VoiceTerms["recorded"]; onChange?(): void }) {
  const redraw = useRedraw();
  if (recorded !== "if_agreed")
    return <p class={`quiet voice-recorded ${recorded}`}>{say(`voice.recorded.${recorded}`)}</p>;
  const decide = (agreed: boolean) => {
    answers.set(key(), agreed);
    remember(key(), agreed);
    redraw();
    onChange?.();
  };
  return (
    <label class="tick voice-recorded">
      <input type="checkbox" checked={hasAgreed()} onChange={(e) => decide(e.currentTarget.checked)} />
      {say("voice.recorded.if_agreed")}
    </label>
  );
}
