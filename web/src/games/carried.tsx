// Views that games carry with them, as game/view.d.ts describes, made into the client's own kind.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Context, Stage as Picture, ViewModule } from "../../../game/view";
import { everyFrame } from "../ui/frames";
import { useLatest } from "../ui/hooks";
import { Notice } from "../ui/parts";
import { addStyles } from "../ui/styles";
import { phrases, say } from "../words/say";
import type { GameView, StageProps } from "./view";

/** What the server puts in the page about each. */
interface Listing {
  folder: string;
  styled: boolean;
  phrases?: Record<string, string>;
}

/** How long a view may keep the page from starting. */
const patience = 15_000;

/** Fetches them all. One that fails is left out, so that pages say that they cannot show it, and take no seat. */
export async function carriedViews(): Promise<Record<string, GameView>> {
  const listed: Record<string, Listing> = JSON.parse(document.getElementById("views")?.textContent ?? "{}");
  const fetched = Object.entries(listed).map(async ([name, listing]) => {
    const folder = new URL(listing.folder, document.baseURI).href;
    try {
      const late = new Promise((_, reject) => setTimeout(reject, patience, new Error("it took too long")));
      const module: ViewModule = await Promise.race([import(`${folder}view.js`), late]);
      if (typeof module.stage !== "function") throw new Error("view.js exports no function named stage");
      return [[name, adapt(module, { ...listing, folder })] as const];
    } catch (error) {
      console.error(`The view of ${name} could not be loaded:`, error);
      return [];
    }
  });
  return Object.fromEntries((await Promise.all(fetched)).flat());
}

function adapt(module: ViewModule, listing: Listing): GameView {
  const english = listing.phrases ?? {};
  const book = phrases(english);
  const contextOf = (scene: unknown): Context<unknown> => ({
    scene,
    say(key, blanks) {
      if (!(key in english)) throw new Error(`the game has no phrase "${key}"`);
      return book.say(key, blanks);
    },
  });
  // Someone who could not be briefed must not go on to play.
  let unbriefed: unknown;

  function Briefing({ scene, view }: { scene: unknown; view: unknown }) {
    const build = (root: HTMLElement) => root.append(module.briefing?.(view, contextOf(scene)) ?? "");
    const onFailure = (error: unknown) => {
      unbriefed = error;
    };
    return <Shadow listing={listing} of={view} build={build} onFailure={onFailure} />;
  }

  function Stage(props: StageProps) {
    const latest = useLatest(props);
    const build = (root: HTMLElement, fail: Fail) => {
      if (unbriefed) throw unbriefed;
      root.style.height = "100%";
      return animate(module.stage(root, contextOf(props.scene)), latest, fail);
    };
    const aspect = module.aspect ?? 4 / 3;
    return <Shadow listing={listing} of={props.scene} aspect={aspect} build={build} onFailure={props.onFailure} />;
  }

  function hasBriefing(scene: unknown, view: unknown): boolean {
    try {
      return Boolean(module.briefing?.(view, contextOf(scene)));
    } catch (error) {
      unbriefed = error;
      return true; // so that Briefing says what went wrong
    }
  }
  return { hasBriefing, Briefing, Stage };
}

type Fail = (error: unknown) => void;

/** Draws a picture until it throws, and returns the way to stop. */
function animate(picture: Picture<unknown>, props: { readonly current: StageProps }, fail: Fail): () => void {
  const stop = everyFrame((now) => picture.draw({ ...props.current.moment(now), held: props.current.held }), fail);
  return () => {
    stop();
    picture.close?.();
  };
}

interface ShadowProps {
  listing: Listing;
  /** It is built afresh whenever this changes. */
  of: unknown;
  aspect?: number;
  /** Fills the root, and may return the way to clear up. */
  build(root: HTMLElement, fail: Fail): unknown;
  onFailure?: Fail;
}

/** Runs a view's code in a shadow tree, where its styles and the client's cannot meet, and says if it fails. */
function Shadow(props: ShadowProps) {
  const { listing, of, aspect } = props;
  const host = useRef<HTMLDivElement>(null);
  const latest = useLatest(props);
  const [problem, setProblem] = useState<string>();
  const failed = problem !== undefined;

  useLayoutEffect(() => {
    if (!host.current || failed) return;
    const shadow = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const root = document.createElement("div");
    const ended = new AbortController();
    const fail: Fail = (error) => {
      if (ended.signal.aborted) return;
      console.error(error);
      setProblem(String(error));
      latest.current.onFailure?.(error);
    };
    // Its own timers and promises throw past the caller.
    const failIfOwn = (error?: Error) => error?.stack?.includes(listing.folder) && fail(error);
    addEventListener("error", (event) => failIfOwn(event.error), ended);
    addEventListener("unhandledrejection", (event) => failIfOwn(event.reason), ended);

    let clear: unknown;
    shadow.replaceChildren(root);
    Promise.resolve(listing.styled && addStyles(`${listing.folder}view.css`, shadow))
      .then(() => {
        if (!ended.signal.aborted) clear = latest.current.build(root, fail);
      })
      .catch(fail);
    return () => {
      ended.abort();
      // Later, so that if this throws it cannot upset the page's drawing.
      if (typeof clear === "function") queueMicrotask(clear as () => void);
    };
  }, [listing, of, failed, latest]);

  if (failed) return <Broken problem={problem} />;
  return <div key="host" ref={host} class={aspect ? "shaped carried" : undefined} style={{ "--aspect": aspect }} />;
}

/** Says that a view has failed, and for the game's author, how. */
export function Broken({ problem }: { problem: string }) {
  return (
    <Notice>
      {say("trial.view_failed")}
      {"\n"}
      <code lang="en">{problem}</code>
    </Notice>
  );
}
