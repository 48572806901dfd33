import { useState } from "preact/hooks";
import { capitalise } from "../../ui/parts";
import type { Dossier, Withdrawal } from "../../wire.gen";
import { call, path, send } from "../api";
import { Ask, type Form, Modal } from "../Modal";
import { Confirmation, Option } from "../parts";
import { Losses, Receipt, saveReceipt } from "./Receipt";

type Stage = { choosing: true } | { preview: Withdrawal } | { receipt: string };

/** Destroys someone's data, in three steps: a policy, a preview to confirm, and the receipt. */
export function Withdraw({ study, dossier: { person, withdrawn } }: { study: string; dossier: Dossier }) {
  const [stage, setStage] = useState<Stage>();
  const id = person.participant;
  const route = (policy: string) => `${path("studies", study, "people", id, "withdrawal")}?policy=${policy}`;
  // Each dialog closes after the next has been asked for, and must not take that one with it.
  const onClose = () => setStage((now) => (now === stage ? undefined : now));
  const preview = async (form: Form) =>
    setStage({ preview: await call<Withdrawal>(`${route(form.text("policy"))}&preview`, "POST") });
  const destroy = async ({ policy }: Withdrawal) => {
    const receipt = await (await send(route(policy), "POST")).text();
    saveReceipt(receipt);
    setStage({ receipt });
  };

  return (
    <>
      <h3>Withdrawal</h3>
      <p class="quiet">
        {withdrawn
          ? `Their data were ${withdrawn === "erase" ? "erased" : "unlinked"}. The receipt is in the study’s log.`
          : "For someone who asks for their data to be destroyed. You see what would go before anything does."}
      </p>
      {withdrawn !== "erase" && (
        <button type="button" class="danger" onClick={() => setStage({ choosing: true })}>
          Withdraw their data
        </button>
      )}
      {stage && "choosing" in stage && (
        <Ask title={`Withdraw ${id}`} yes="Preview" act={preview} onClose={onClose}>
          <fieldset>
            <legend>Use the policy that your consent form names</legend>
            {!withdrawn && (
              <Option name="policy" value="unlink" label="Unlink">
                Destroys their name or ID, all typed text and any voices. Their play and scores stay, under a pseudonym
                that leads to nobody.
              </Option>
            )}
            <Option name="policy" value="erase" label="Erase">
              Also destroys their answers, their scores and every recording that they are in. Partners keep their own
              scores, which can then no longer be verified.
            </Option>
          </fieldset>
        </Ask>
      )}
      {stage && "preview" in stage && (
        <Ask
          title={`${capitalise(stage.preview.policy)} ${id}?`}
          yes={`${capitalise(stage.preview.policy)} for good`}
          danger
          act={() => destroy(stage.preview)}
          onClose={onClose}
        >
          <p>
            Their part in the study ends. <strong>This cannot be undone.</strong>
          </p>
          <Losses of={stage.preview} />
          <Confirmation word={id} />
        </Ask>
      )}
      {stage && "receipt" in stage && (
        <Modal title={`Receipt for ${id}`} onClose={onClose}>
          {(close) => <Receipt json={stage.receipt} close={close} />}
        </Modal>
      )}
    </>
  );
}
