import { duration } from "../words/format";
import { useInterval, useRedraw } from "./hooks";

/** The time left, in ms as `left` tells it. A screen reader is not told of every second. */
export function Countdown({ left }: { left(): number }) {
  useInterval(useRedraw(), 250);
  return (
    <span class="countdown" aria-live="off">
      {duration(left())}
    </span>
  );
}
