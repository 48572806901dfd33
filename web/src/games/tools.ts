import type { FunctionComponent } from "preact";
import { LayoutEditor } from "./driving/editor/LayoutEditor";

/** Pages that games add to the console, by the end of their address. Participants fetch none of them. */
export const tools: Record<string, { title: string; Page: FunctionComponent } | undefined> = {
  layout: { title: "Driving layout", Page: LayoutEditor },
};

/** The pages on which scenarios for exercises are kept and edited. */
export { Library } from "./scenario/editor/Library";
