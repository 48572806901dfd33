import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLatest } from "../ui/hooks";
import { LinkButton, Notice, sentence, Wait } from "../ui/parts";

interface Answer<T> {
  value?: T;
  problem?: string;
  /** Shows the first wait, or what went wrong. */
  report: ComponentChildren;
  again(): void;
}

/** Asks once for each `key`. The last answer stays until the next has come. */
export function useAnswer<T>(key: string, ask: () => Promise<T>, waiting = "Loading…"): Answer<T> {
  const [state, setState] = useState<{ value?: T; problem?: string }>({});
  const [round, setRound] = useState(0);
  const latest = useLatest(ask);
  useEffect(() => {
    let wanted = true;
    latest.current().then(
      (value) => wanted && setState({ value }),
      (error: Error) => wanted && setState({ problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [key, round]);

  const again = () => setRound((n) => n + 1);
  const report = state.problem ? (
    <Notice>
      {sentence(state.problem)} <LinkButton onClick={again}>Try again</LinkButton>
    </Notice>
  ) : (
    state.value === undefined && <Wait>{waiting}</Wait>
  );
  return { ...state, report, again };
}
