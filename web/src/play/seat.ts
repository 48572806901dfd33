import { useEffect, useState } from "preact/hooks";
import { type Assignment, devicesOf } from "../input/devices";
import { TrialClient } from "../net/trial";
import { useLatest, useRedraw } from "../ui/hooks";
import type { Seat } from "../wire.gen";
import { allowSound } from "./sound";

/** A person's seat outside any study. It is taken once their controls are assigned, and afresh when `id` changes. */
export function useSeat(id: string, askForSeat: () => Promise<Seat>) {
  const redraw = useRedraw();
  const latest = useLatest(askForSeat);
  const [client, setClient] = useState<TrialClient>();
  const [problem, setProblem] = useState<string>();
  const [assignments, assign] = useState<Assignment[]>();

  useEffect(() => {
    let [ticket, opened, wanted]: [Seat?, TrialClient?, boolean?] = [undefined, undefined, true];
    const ask = async () => {
      ticket = await latest.current();
    };
    // If no fresh ticket is to be had, the socket goes on saying that the connection is lost.
    const owner = { seat: () => ticket as Seat, needTicket: () => ask().catch(() => {}), changed: redraw };
    ask().then(
      () => {
        if (wanted) opened = new TrialClient(owner);
        setClient(opened);
      },
      (error: Error) => setProblem(error.message),
    );
    return () => {
      wanted = false;
      opened?.close();
    };
  }, [id, latest, redraw]);

  useEffect(() => {
    if (assignments) client?.ready({ devices: devicesOf(assignments) });
  });

  /** Must follow a press, without which a browser allows neither sound nor a held pointer. */
  const setAssignments = (chosen: Assignment[]) => {
    allowSound();
    if (chosen.some((a) => a.device === "mouse")) document.body.requestPointerLock()?.catch(() => {});
    assign(chosen);
  };
  return { client, problem, assignments, setAssignments };
}
