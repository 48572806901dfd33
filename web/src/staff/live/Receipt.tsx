import { capitalise } from "../../ui/parts";
import { save } from "../../ui/save";
import type { Withdrawal } from "../../wire.gen";
import { count, when } from "../words";

/** Saves the server's own JSON, since that is what is applied again after a restore. */
export function saveReceipt(json: string): void {
  const { study, participant, policy }: Withdrawal = JSON.parse(json);
  save(new Blob([json], { type: "application/json" }), `${study}-${participant}-${policy}.json`);
}

export function Receipt({ json, close }: { json: string; close(): void }) {
  const receipt: Withdrawal = JSON.parse(json);
  return (
    <>
      <p>
        {receipt.policy === "erase" ? "Erased" : "Unlinked"} by {receipt.by}, {receipt.at && when(receipt.at)}.
      </p>
      <Losses of={receipt} />
      <p class="quiet">
        Keep the receipt’s file apart from your backups. If one of those is ever restored, the receipt is what withdraws
        this person again.
      </p>
      <div class="actions">
        <button type="button" onClick={close}>
          Done
        </button>
        <button type="button" class="primary" onClick={() => saveReceipt(json)}>
          Save the receipt
        </button>
      </div>
    </>
  );
}

/** What a withdrawal destroyed, or in a preview what it would. */
export function Losses({ of: w }: { of: Withdrawal }) {
  const losses = [
    w.identity && "their name or ID",
    w.texts > 0 && count(w.texts, "typed answer, message or note", "typed answers, messages and notes"),
    w.talk && `all that anyone said in ${count(w.talk, "game")}`,
    w.answers > 0 && count(w.answers, "questionnaire"),
    w.trials > 0 && `their scores in ${count(w.trials, "trial")}`,
    w.recordings > 0 && count(w.recordings, "recording"),
  ].filter(Boolean);
  return (
    <dl class="losses">
      <dt>{w.at ? "Destroyed" : "Will be destroyed"}</dt>
      <dd>{capitalise(losses.join("; ")) || "Nothing: no name or typed text is held."}</dd>
      <dt>Partners whose joint trials can no longer be verified</dt>
      <dd>{w.partners.join(", ") || "None"}</dd>
      <dt>Earlier copies that hold this person, which you must deal with yourself</dt>
      {w.copies.length === 0 && <dd>None that drillhall made</dd>}
      {w.copies.map(({ at, by, what }, i) => (
        <dd key={i}>
          {capitalise(what)} <span class="quiet">{`by ${by}, ${when(at)}`}</span>
        </dd>
      ))}
    </dl>
  );
}
