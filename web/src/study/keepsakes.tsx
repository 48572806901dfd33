// What a participant takes away with them.

import { pageOf } from "../station/address";
import { Copyable } from "../ui/Copyable";
import type { Receipt } from "../wire.gen";
import { fill, say } from "../words/say";

export function PersonalLink({ token }: { token: string }) {
  return (
    <>
      <Copyable label={say("page.personal_link")} text={pageOf([token])} />
      <p class="quiet">{say("page.personal_link_help")}</p>
    </>
  );
}

export function Code({ code, label }: { code: Receipt; label: "code.final" | "code.session" | "code.lapsed" }) {
  return (
    <div class="card code">
      <Copyable key={code.code} label={fill(label, { session: code.session })} text={code.code}>
        {code.url && (
          <a class="button primary" href={code.url} target="_blank" rel="noreferrer">
            {say("code.hand_in")}
          </a>
        )}
      </Copyable>
      <p class="quiet">{say("code.help")}</p>
    </div>
  );
}
