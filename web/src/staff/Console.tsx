import { useEffect, useMemo, useState } from "preact/hooks";
import { Debriefing } from "../exercise/Debriefing";
import { Exercises } from "../exercise/Exercises";
import { Library, tools } from "../games/tools";
import { Replays } from "../replay/Replays";
import { useInterval } from "../ui/hooks";
import { Opening, Page } from "../ui/parts";
import type { Me } from "../wire.gen";
import { Accounts } from "./access/Accounts";
import { Self } from "./access/Self";
import { SetUp } from "./access/SetUp";
import { SignIn } from "./access/SignIn";
import { call, news, path } from "./api";
import { Editor } from "./editor/Editor";
import { Signed, useMay } from "./me";
import { Missing } from "./parts";
import { href, useRoute } from "./route";
import { Landing, Studies } from "./Studies";
import { Study } from "./Study";
import { shelfOf } from "./shelf";
import "./style.css";
import "./live/style.css";
import "./editor/style.css";

export { Part } from "../exercise/Part";
export { Booth } from "../replay/Replays";
export { Pitch } from "../stand/Pitch";
export { Stand } from "../stand/Stand";

/** The staff's pages. Signing in leaves the address alone, so it leads back to wherever they were. */
export function Console() {
  const [me, setMe] = useState<Me>();
  const [problem, setProblem] = useState<string>();
  const [lapsed, setLapsed] = useState(false);
  const signedIn = Boolean(me?.rights.length);
  const check = () => call<Me>("me").then(setMe, (error: Error) => setProblem(error.message));
  const change = (next: Me) => {
    setLapsed(false);
    setMe(next);
  };
  useEffect(() => void check(), []);
  useInterval(() => me || check(), 3000);
  useEffect(() => {
    if (!signedIn) return;
    // A refusal may mean that the session has ended, or that the account's rights have changed.
    const doubt = () => {
      setLapsed(true);
      check();
    };
    news.addEventListener("denied", doubt);
    return () => news.removeEventListener("denied", doubt);
  }, [signedIn]);

  if (!me) return <Opening problem={problem} />;
  if (!signedIn) return <SignIn setUp={me.set_up} lapsed={lapsed} onSigned={change} />;
  const menu = (
    <nav aria-label="Console">
      <a href={href("studies")}>Studies</a>
      {me.exercises && me.rights.includes("run") && (
        <>
          <a href={href("exercises")}>Exercises</a>
          <a href={href("scenarios")}>Scenarios</a>
        </>
      )}
      {me.rights.includes("manage") &&
        Object.entries(tools).map(([name, tool]) => (
          <a key={name} href={href("tools", name)}>
            {tool?.title}
          </a>
        ))}
      {me.rights.includes("manage") && <a href={href("accounts")}>Accounts</a>}
      <Self me={me} onSigned={change} />
    </nav>
  );
  return (
    <Signed.Provider value={me}>
      <Page title="drillhall" aside={menu} layout="wide">
        {me.set_up && <SetUp onSigned={change} />}
        <Routed recheck={check} />
      </Page>
    </Signed.Provider>
  );
}

function Routed({ recheck }: { recheck(): void }) {
  const [page, name, ...rest] = useRoute();
  const [tab = "live", person] = rest;
  const shelf = useMemo(() => shelfOf(name ?? ""), [name]);
  const manages = useMay()("manage");
  const leads = useMay()("run");
  if (!page) return <Landing />;
  if (page === "studies") return name ? <Study key={name} name={name} tab={tab} person={person} /> : <Studies />;
  if (page === "replay" && rest.length > 0) return <Replays shelf={shelf} ids={rest} />;
  if (page === "debrief" && name && rest[0]) {
    return <Debriefing key={rest[0]} shelf={shelf} route={path("studies", name)} id={rest[0]} />;
  }
  if (page === "exercises" && leads) return <Exercises id={name} rest={rest} />;
  if (page === "scenarios" && leads) return <Library name={name} tab={rest[0]} />;
  if (page === "drafts" && name && manages) return <Editor key={name} name={name} />;
  const tool = page === "tools" && manages && Object.hasOwn(tools, name ?? "") && tools[name ?? ""];
  if (tool) return <tool.Page />;
  if (page === "accounts" && manages) return <Accounts onChanged={recheck} />;
  return <Missing title="Nothing here">There is no such page, or it is only for owners.</Missing>;
}
