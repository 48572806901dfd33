import { useEffect } from "preact/hooks";
import { views } from "../games";
import type { Verdicts } from "../games/view";
import type { Assignment } from "../input/devices";
import { Playing } from "../play/Playing";
import { useSeat } from "../play/seat";
import { Notice, Wait } from "../ui/parts";
import type { Seat } from "../wire.gen";

interface Props {
  assignments: Assignment[];
  askForSeat(): Promise<Seat>;
  whyStopped?: string;
  verdicts?: Verdicts;
}

/** One run, from the seat of someone who is ready. */
export function Seated({ assignments, askForSeat, ...rest }: Props) {
  const { client, problem, setAssignments } = useSeat("", askForSeat);
  useEffect(() => setAssignments(assignments), [assignments]);
  const { welcome, timeline, end } = client?.state ?? {};
  const game = welcome && views[welcome.game];
  if (problem) return <Notice>{problem} Reload the page to try again.</Notice>;
  if (end?.status === "unknown") {
    return <Notice>This run has ended, or the page is open in another window. To carry on here, reload it.</Notice>;
  }
  if (!client || !welcome || !timeline || !game) return <Wait>Joining the exercise…</Wait>;
  return <Playing players={[{ client, welcome, timeline, game, assignments }]} {...rest} />;
}
