import { Picker } from "../replay/Picker";
import { capitalise, Heading } from "../ui/parts";
import type { Order, Overview } from "../wire.gen";
import { Data } from "./data/Data";
import { Log } from "./Log";
import { Live } from "./live/Live";
import { order } from "./live/orders";
import { AskButton, type Form } from "./Modal";
import { useMay } from "./me";
import { Protocol } from "./Protocol";
import { Confirmation, Missing, Note, Tag } from "./parts";
import { usePoll } from "./poll";
import { Results } from "./Results";
import { href } from "./route";
import { summary } from "./Studies";
import { shelfOf } from "./shelf";

const tabs = {
  live: "Live",
  results: "Results",
  replay: "Replay",
  data: "Data and links",
  log: "Log",
  protocol: "Protocol",
};

/** `person` is the one whose dossier is open, if any. */
export function Study({ name, tab, person }: { name: string; tab: string; person?: string }) {
  const { value: studies, report } = usePoll<Overview[]>("studies?brief");
  const seesAll = useMay()("conditions"); // a recording says who was an agent
  const offered = Object.entries(tabs).filter(([key]) => key !== "replay" || seesAll);
  const study = studies?.find((s) => s.name === name);
  if (!studies) return <>{report}</>;
  if (!study) return <Missing title="No such study">No study is named “{name}”.</Missing>;
  return (
    <>
      <div class="bar">
        <Heading>{study.title}</Heading>
        <Tag is={study.standing} />
        <span class="quiet grows">{summary(study)}</span>
        {study.standing !== "closed" && <Switches study={study} />}
      </div>
      <nav class="tabs" aria-label="Study">
        {offered.map(([key, text]) => (
          <a key={key} href={href("studies", name, key)} aria-current={key === tab ? "page" : undefined}>
            {text}
          </a>
        ))}
      </nav>
      {tab === "data" ? (
        <>
          {report}
          <Data study={study} />
        </>
      ) : tab === "protocol" ? (
        <>
          {report}
          <Protocol study={study} />
        </>
      ) : tab === "replay" ? (
        <Picker shelf={shelfOf(name)} />
      ) : tab === "results" ? (
        <Results study={name} />
      ) : tab === "log" ? (
        <Log study={name} />
      ) : (
        <Live study={study} chosen={person} />
      )}
    </>
  );
}

const switches = {
  pause: {
    action: "Pause the study",
    effect: "Running games are played out, but nobody can start another. No deadline runs until you resume.",
  },
  resume: { action: "Resume the study", effect: "People can start trials again, and deadlines run again." },
};

function Switches({ study }: { study: Overview }) {
  const may = useMay();
  const act = (action: Order["action"]) => (form: Form) => order(study.name, { action, note: form.text("note") });
  const toggle = study.standing === "paused" ? "resume" : "pause";
  const { action, effect } = switches[toggle];
  return (
    <>
      {may("run") && (
        <AskButton action={action} title={`${action}?`} yes={capitalise(toggle)} act={act(toggle)}>
          <p>{effect}</p>
          <Note />
        </AskButton>
      )}
      {may("manage") && (
        <AskButton action="Close the study" title="Close the study?" yes="Close for good" danger act={act("close")}>
          <p>
            Nobody else can join, and everyone who has not finished is told that the study has closed. The data stay,
            and can be exported. <strong>A closed study cannot be opened again.</strong>
          </p>
          <Confirmation word={study.name} />
          <Note />
        </AskButton>
      )}
    </>
  );
}
