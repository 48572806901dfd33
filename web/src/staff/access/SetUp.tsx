import { Field, submitted } from "../../ui/Field";
import type { Account, Me } from "../../wire.gen";
import { call } from "../api";
import { useTask } from "../task";
import { signIn } from "./SignIn";

/** Makes the first account. It stands above every page and blocks none, so that the demo needs no set-up. */
export function SetUp({ onSigned }: { onSigned(me: Me): void }) {
  const task = useTask();
  const submit = submitted((read) =>
    task.run("Making your account…", async () => {
      const credentials = { name: read("name"), password: read("password") };
      await call("accounts", "POST", { ...credentials, role: "owner" } satisfies Account);
      onSigned(await signIn(credentials));
    }),
  );
  return (
    <form class="card set-up" aria-label="Make the first account" onSubmit={submit}>
      <p>
        <strong>Make the first account</strong>
        <span class="quiet">The server’s key works meanwhile, but the log cannot say who used it.</span>
      </p>
      <Field name="name" label="Your name" autocomplete="username" />
      <Field name="password" label="A new password" autocomplete="new-password" />
      <button type="submit" class="primary" aria-disabled={task.busy}>
        Become the owner
      </button>
      {task.report}
    </form>
  );
}
