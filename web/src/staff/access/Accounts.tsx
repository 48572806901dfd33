import { useState } from "preact/hooks";
import { address } from "../../net/http";
import { Copyable } from "../../ui/Copyable";
import { Field } from "../../ui/Field";
import { capitalise, Heading } from "../../ui/parts";
import type { Account, ServerKey } from "../../wire.gen";
import { call, path } from "../api";
import { AskButton, type Form } from "../Modal";
import { Option, Table } from "../parts";
import { usePoll } from "../poll";
import { roleOf } from "./Self";

const kinds: Array<[Omit<Account, "name">, string]> = [
  [{ role: "owner" }, "Does everything: studies, pay, withdrawals and accounts."],
  [{ role: "assistant" }, "Runs the lab, and sees names and conditions. Cannot export."],
  [{ role: "assistant", blinded: true }, "Runs the lab, and sees names but no conditions."],
  [{ role: "analyst" }, "Follows progress and exports data. Sees no names, and changes nothing."],
];

/** `onChanged` is called after any change, since it may have been to their own account. */
export function Accounts({ onChanged }: { onChanged(): void }) {
  const { value: accounts, report } = usePoll<Account[]>("accounts", 10_000);
  const change = (route: string, method: string, account?: object) => call(route, method, account).then(onChanged);
  const add = (form: Form) =>
    change("accounts", "POST", { ...chosen(form), name: form.text("name"), password: form.text("password") });

  const row = (account: Account) => {
    const { name } = account;
    const put = (changed: object) => change(path("accounts", name), "PUT", changed);
    return (
      <tr key={name}>
        <td>{name}</td>
        <td>{capitalise(roleOf(account))}</td>
        <td class="choices">
          <AskButton
            action="Role"
            label={`Role of ${name}`}
            look="link"
            title={`What may ${name} do?`}
            yes="Change the role"
            act={(form) => put({ name, ...chosen(form) })}
          >
            <Roles initially={roleOf(account)} />
          </AskButton>
          <AskButton
            action="Password"
            label={`Password of ${name}`}
            look="link"
            title={`Set a password for ${name}`}
            yes="Set it"
            act={(form) => put({ ...account, password: form.text("password") })}
          >
            <Password />
          </AskButton>
          <AskButton
            action="Delete"
            label={`Delete ${name}`}
            look="link"
            title={`Delete ${name}?`}
            yes="Delete the account"
            danger
            act={() => change(path("accounts", name), "DELETE")}
          >
            <p>They are signed out at once. What they did stays in the log, under their name.</p>
          </AskButton>
        </td>
      </tr>
    );
  };
  return (
    <div class="modest">
      <div class="bar">
        <Heading>Accounts</Heading>
        <AskButton action="Add an account" look="primary" title="Add an account" yes="Add it" act={add}>
          <Field name="name" label="Name" />
          <Password />
          <Roles initially="assistant" />
        </AskButton>
      </div>
      {report}
      {accounts && (
        <Table label="Accounts" columns={["Name", "Role", "Change"]} empty="There are no accounts yet.">
          {accounts.map(row)}
        </Table>
      )}
      <Key />
    </div>
  );
}

const Password = () => (
  <Field
    name="password"
    label="Password"
    autocomplete="new-password"
    help="8 characters or more. They can change it."
  />
);

function Roles({ initially }: { initially: string }) {
  return (
    <fieldset>
      <legend>Role</legend>
      {kinds.map(([kind, meaning]) => {
        const role = roleOf(kind);
        return (
          <Option key={role} name="role" value={role} label={capitalise(role)} initially={role === initially}>
            {meaning}
          </Option>
        );
      })}
    </fieldset>
  );
}

const chosen = (form: Form) => kinds.find(([kind]) => roleOf(kind) === form.text("role"))?.[0];

function Key() {
  const [key, setKey] = useState<string>();
  const replace = async () => setKey((await call<ServerKey>("key", "POST")).key);
  return (
    <section class="card apart">
      <h2>The server’s key</h2>
      <p class="quiet">
        It is in the link that <code>drillhall serve --show-key</code> prints, and whoever has it acts as an owner.
        Replace it if it has been seen by someone who should not have it.
      </p>
      {key && <Copyable label="The new staff link, shown here only once" text={address(`staff?key=${key}`)} />}
      <div class="actions">
        <AskButton action="Replace the key" title="Replace the server’s key?" yes="Replace it" danger act={replace}>
          <p>The old staff link stops working, and so do scripts that use the old key. Accounts are unaffected.</p>
        </AskButton>
      </div>
    </section>
  );
}
