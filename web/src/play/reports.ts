import { type Frame, linesKept } from "../wire.gen";

/** Adds to a frame's news all that still stands from the frame before, so that it can be shown alone. */
export function completeReports(frame: Frame, before?: Frame): void {
  if (!frame.reports) {
    frame.reports = before?.reports;
    return;
  }
  const all = new Map(before?.reports?.map((report) => [report.role, report]));
  for (const news of frame.reports) {
    const old = all.get(news.role);
    // A spectator who has missed frames is told again of lines that they may have.
    const known = old?.printed?.at(-1)?.tick ?? -1;
    const lines = news.printed?.filter(({ tick }) => tick > known);
    const printed = lines ? [...(old?.printed ?? []), ...lines].slice(-linesKept) : old?.printed;
    all.set(news.role, { ...old, ...news, printed });
  }
  frame.reports = [...all.values()];
}
