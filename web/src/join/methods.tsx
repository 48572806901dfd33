// The ways to join a study, or to return to it. The hub judges what is typed, in the study's language.

import { useState } from "preact/hooks";
import { Field, submitted } from "../ui/Field";
import { LinkButton, Primary } from "../ui/parts";
import type { Application, Enrolment } from "../wire.gen";
import { fill, say } from "../words/say";

interface Props {
  /** Whether the study takes anyone new. */
  open: boolean;
  busy: boolean;
  apply(application: Application): void;
}

interface LinkProps extends Props {
  /** Whoever last joined in this browser. */
  earlier?: Enrolment;
  onResume(enrolment: Enrolment): void;
}

export function ByLink({ open, busy, apply, earlier, onResume }: LinkProps) {
  if (earlier) {
    const { participant } = earlier;
    return (
      <>
        <p>{fill("join.link.earlier", { participant })}</p>
        <div class="actions">
          <Primary onPress={() => onResume(earlier)}>{fill("join.link.resume", { participant })}</Primary>
          {open && (
            <button type="button" onClick={() => apply({})} disabled={busy}>
              {say("join.link.another")}
            </button>
          )}
        </div>
      </>
    );
  }
  if (!open) return null;
  return (
    <>
      <p>{say("join.link.help")}</p>
      <div class="actions">
        <Primary onPress={() => apply({})} disabled={busy}>
          {say("join.link.submit")}
        </Primary>
      </div>
    </>
  );
}

export function ByPassword({ open, busy, apply }: Props) {
  const [returning, setReturning] = useState(!open);
  const mode = returning ? "sign_in" : "register";
  const submit = submitted((read) => apply({ name: read("username"), password: read("password"), returning }));
  return (
    <form class="card" method="post" aria-labelledby="by-password" onSubmit={submit}>
      <h2 id="by-password" aria-live="polite">
        {say(`join.${mode}.title`)}
      </h2>
      <Field
        name="username"
        label={say("join.name")}
        help={returning ? undefined : say("join.register.name_help")}
        autocomplete="username"
      />
      <Field
        name="password"
        label={say("join.password")}
        help={returning ? undefined : say("join.register.password_help")}
        autocomplete={returning ? "current-password" : "new-password"}
      />
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={busy}>
          {say(`join.${mode}.submit`)}
        </button>
        {open && (
          <LinkButton onClick={() => setReturning(!returning)}>
            {say(returning ? "join.register.instead" : "join.sign_in.instead")}
          </LinkButton>
        )}
      </div>
    </form>
  );
}

export function ByTypedID({ busy, apply }: Props) {
  const submit = submitted((read) => apply({ id: read("id") }));
  return (
    <form class="card" aria-labelledby="by-id" onSubmit={submit}>
      <h2 id="by-id">{say("join.id.title")}</h2>
      <Field name="id" label={say("join.id.label")} help={say("join.id.help")} />
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={busy}>
          {say("join.id.submit")}
        </button>
      </div>
    </form>
  );
}
