// What the run command's pages for players and spectators share.

import { Opening, Page, Wait } from "../ui/parts";
import type { End, Welcome } from "../wire.gen";
import { figure } from "../words/format";

/** The page while no game is on. */
export function Interval({ heading, problem, wait }: { heading: string; problem?: string; wait: string }) {
  if (problem) return <Opening problem={problem} />;
  return (
    <Page title="drillhall" layout="stage">
      <h1 class="hidden">{heading}</h1>
      <Wait>{wait}</Wait>
    </Page>
  );
}

export const titleOf = (welcome?: Welcome) => (welcome ? `${welcome.game} · ${welcome.attempt}` : "drillhall");

export const total = (end?: End) => end?.scores?.total !== undefined && `Total: ${figure(end.scores.total)}.`;
