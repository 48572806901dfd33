import type { Overview } from "../../wire.gen";
import { useMay } from "../me";
import { Downloads } from "./Downloads";
import { Links } from "./Links";
import { Recruiter } from "./Recruiter";
import { Roster } from "./Roster";

/** What goes into a study, and what comes out. */
export function Data({ study }: { study: Overview }) {
  const may = useMay();
  return (
    <div class="pair">
      {may("export") && <Downloads study={study.name} />}
      {study.invitation && <Links study={study} />}
      {may("run") && <Roster study={study.name} />}
      {study.recruiter && may("names") && <Recruiter study={study} />}
    </div>
  );
}
