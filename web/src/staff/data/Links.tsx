import { useState } from "preact/hooks";
import { address } from "../../net/http";
import type { Overview } from "../../wire.gen";

export function Links({ study }: { study: Overview }) {
  return (
    <div class="card">
      <h2>Links for joining</h2>
      <dl class="links">
        <div>
          <dt>Any condition, at random</dt>
          <dd>
            <Link path={`join/${study.invitation}`} name="the link for random assignment" />
          </dd>
        </div>
        {study.recruiter && (
          <div>
            <dt>The same, with a blank for the recruiter to fill</dt>
            <dd>
              <Link
                path={`join/${study.invitation}`}
                query={recruiterQuery(study.recruiter)}
                name="the recruiter’s link"
              />
            </dd>
          </div>
        )}
        {study.conditions.map((c) => (
          <div key={c.name}>
            <dt>
              Only {c.name}{" "}
              <span class="quiet">
                {c.enrolled} of {c.places} places
              </span>
            </dt>
            <dd>
              <Link path={`join/${c.invitation}`} name={`the link for ${c.name}`} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The blank is as Prolific writes it. */
const recruiterQuery = (parameter: string) => `?${parameter}={{%${parameter}%}}`;

const select = (input: HTMLInputElement | null) => input?.select();

/** A link to hand out. Over plain HTTP there is no clipboard, so it is then shown for copying by hand. */
export function Link({ path, query = "", name }: { path: string; query?: string; name: string }) {
  const [state, setState] = useState<"copied" | "shown">();
  const link = address(path) + query;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setState("copied");
      setTimeout(() => setState(undefined), 2000);
    } catch {
      setState("shown");
    }
  };
  if (state === "shown") {
    return <input type="text" readOnly value={link} aria-label={name} ref={select} />;
  }
  return (
    <button type="button" class="link" onClick={copy} aria-label={`Copy ${name}`} data-link={link}>
      {state === "copied" ? "Copied" : "Copy"}
    </button>
  );
}
