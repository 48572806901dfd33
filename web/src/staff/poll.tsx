import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../ui/hooks";
import { Notice, sentence, Wait } from "../ui/parts";
import { call, news } from "./api";

const patience = 5000;

interface Poll<T> {
  /** The latest answer. It outlives a failure and a change of route, so that the screen does not blink. */
  value?: T;
  /** Shows the first wait, or why the value is out of date. */
  report: ComponentChildren;
}

/** Keeps asking, one request at a time: after `every` ms, or at once if the route or anything else changes. */
export function usePoll<T>(route: string, every = 3000): Poll<T> {
  const [answer, setAnswer] = useState<{ value: T; at: Date }>();
  const [problem, setProblem] = useState<string>();
  const wanted = useLatest(route);
  const wake = useRef(() => {});
  useEffect(() => wake.current(), [route]);
  useEffect(() => {
    let stopped = false;
    const hurry = () => wake.current();
    const ask = async () => {
      const slow = setTimeout(() => setProblem("The server is slow to answer."), patience);
      try {
        setAnswer({ value: await call<T>(wanted.current), at: new Date() });
        setProblem(undefined);
      } catch (error) {
        setProblem((error as Error).message);
      }
      clearTimeout(slow);
    };
    (async () => {
      while (!stopped) {
        const woken = new Promise<void>((resolve) => {
          wake.current = resolve;
        });
        await ask();
        await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, every))]);
      }
    })();
    news.addEventListener("changed", hurry);
    return () => {
      stopped = true;
      news.removeEventListener("changed", hurry);
    };
  }, [wanted, every]);

  const age = answer && ` This is how things stood at ${answer.at.toLocaleTimeString("en-GB")}.`;
  const report = problem ? (
    <Notice>
      {sentence(problem)}
      {age} The page keeps trying.
    </Notice>
  ) : (
    !answer && <Wait>Loading…</Wait>
  );
  return { value: answer?.value, report };
}
