import { useState } from "preact/hooks";
import { Field } from "../../ui/Field";
import { LinkButton } from "../../ui/parts";
import type { Account, Credentials, Me } from "../../wire.gen";
import { call } from "../api";
import { AskButton, type Form } from "../Modal";

export const roleOf = ({ role, blinded }: Omit<Account, "name">) => (blinded ? `blinded ${role}` : role);

/** Says who is signed in, and lets them change their password or leave. */
export function Self({ me: { account, by_key }, onSigned }: { me: Me; onSigned(me: Me): void }) {
  const [said, setSaid] = useState<string>();
  const changePassword = async (form: Form) => {
    const credentials: Credentials = { password: form.text("password"), new: form.text("new") };
    onSigned(await call<Me>("password", "POST", credentials));
    setSaid("Password changed.");
  };
  const signOut = () =>
    call<Me>("session", "DELETE").then(onSigned, () => setSaid("Still signed in: the server did not answer."));
  return (
    <>
      <span class="self">{account && !by_key ? `${account.name}, ${roleOf(account)}` : "By the server’s key"}</span>
      <span role="status">{said}</span>
      {account && !by_key && (
        <AskButton action="Password" look="link" title="Change your password" yes="Change it" act={changePassword}>
          {/* This tells a password manager which entry to change. */}
          <input hidden readOnly autocomplete="username" value={account.name} />
          <Field name="password" label="Present password" autocomplete="current-password" />
          <Field name="new" label="New password" autocomplete="new-password" help="8 characters or more." />
        </AskButton>
      )}
      <LinkButton onClick={signOut}>Sign out</LinkButton>
    </>
  );
}
