import { Heading, Wait } from "../ui/parts";
import type { Status } from "../wire.gen";
import { say } from "../words/say";
import { PersonalLink } from "./keepsakes";

export function Paused({ halt = "staff", token }: { halt: Status["halt"]; token: string }) {
  return (
    <div class="sheet">
      <Heading>{say("halt.title")}</Heading>
      <p class="lead">{say(`halt.${halt}`)}</p>
      <p>{say("halt.safe")}</p>
      <Wait>{say("halt.wait")}</Wait>
      <div class="card">
        <PersonalLink token={token} />
      </div>
    </div>
  );
}
