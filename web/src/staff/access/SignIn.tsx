import { Field, submitted } from "../../ui/Field";
import { Heading, Notice, Page } from "../../ui/parts";
import type { Credentials, Me } from "../../wire.gen";
import { call } from "../api";
import { useTask } from "../task";

interface Props {
  /** There is no account yet. */
  setUp?: boolean;
  /** They were signed in a moment ago, and did not choose to leave. */
  lapsed: boolean;
  onSigned(me: Me): void;
}

export const signIn = (credentials: Credentials) => call<Me>("session", "POST", credentials);

export function SignIn({ setUp, lapsed, onSigned }: Props) {
  const task = useTask();
  const submit = submitted((read) =>
    task.run("Signing in…", () => signIn({ name: read("name"), password: read("password") }).then(onSigned)),
  );
  return (
    <Page title="drillhall" aside="Staff">
      <Heading>{setUp ? "Staff only" : "Sign in"}</Heading>
      {lapsed && <Notice>Your session has ended. Sign in again to carry on where you were.</Notice>}
      {setUp ? (
        <p>
          This server has no accounts yet. Open the staff link that drillhall printed when it started, and make the
          first one there.
        </p>
      ) : (
        <form onSubmit={submit}>
          <Field name="name" label="Name" autocomplete="username" />
          <Field name="password" label="Password" autocomplete="current-password" />
          {task.report}
          <div class="actions">
            <button type="submit" class="primary" aria-disabled={task.busy}>
              Sign in
            </button>
          </div>
        </form>
      )}
    </Page>
  );
}
