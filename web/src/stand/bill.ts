import { useEffect, useState } from "preact/hooks";
import { requestJSON } from "../net/http";
import type { Seat } from "../wire.gen";

const askEvery = 1000;

/** Asks for a ticket with the secret in this page's address. The answer comes once there is a game. */
export const askForSeat = () => requestJSON<Seat>(`api/${location.pathname.split("/").slice(-2).join("/")}`, "POST");

/** Follows the games of the run command. Call `ended` when the present one has, and `attempt` becomes any next. */
export function useBill() {
  const [attempt, setAttempt] = useState<string>();
  const [over, setOver] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const [closed, setClosed] = useState(false);
  useEffect(() => {
    if (attempt !== over) return;
    let [timer, wanted] = [0, true];
    const ask = async () => {
      try {
        const seat = await askForSeat();
        if (seat.attempt !== over) setAttempt(seat.attempt);
        else if (wanted) timer = setTimeout(ask, askEvery);
      } catch (error) {
        if (over)
          setClosed(true); // that was the last
        else setProblem((error as Error).message);
      }
    };
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [attempt, over]);
  return { attempt, problem, closed, ended: () => setOver(attempt) };
}
