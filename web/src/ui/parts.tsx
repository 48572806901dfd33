// The pieces that every page is made of.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../words/say";
import { useLatest } from "./hooks";

interface PageProps {
  title: string;
  aside?: ComponentChildren;
  footer?: ComponentChildren;
  layout?: "narrow" | "wide" | "stage";
  children: ComponentChildren;
}

export function Page({ title, aside, footer, layout = "narrow", children }: PageProps) {
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class={`page ${layout}`}>
      <header>
        <img src="assets/icon.svg" alt="" width="24" height="24" />
        <bdi class="title">{title}</bdi>
        <span class="aside">{aside}</span>
      </header>
      <main>{children}</main>
      {footer && <footer>{footer}</footer>}
    </div>
  );
}

/** A screen's heading. It takes the focus, so that readers and keyboards start from the top. */
export function Heading({ children }: { children: ComponentChildren }) {
  const ref = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    ref.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={ref} tabIndex={-1}>
      {children}
    </h1>
  );
}

const takesEnter = "button, a, input, textarea, select, summary, video, dialog";

interface PrimaryProps {
  onPress(): void;
  disabled?: boolean;
  children: ComponentChildren;
}

/**
 * A screen's main action, which Enter works from anywhere. It never takes the focus itself, since
 * Space is a game's trigger and a late shot would press it.
 */
export function Primary({ onPress, disabled = false, children }: PrimaryProps) {
  const press = useLatest(() => disabled || onPress());
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const elsewhere = event.target instanceof Element && event.target.closest(takesEnter);
      if (event.key === "Enter" && !event.repeat && !elsewhere) press.current();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [press]);
  return (
    <button type="button" class="primary" onClick={onPress} disabled={disabled} aria-keyshortcuts="Enter">
      {children}{" "}
      <span class="shortcut" aria-hidden="true">
        {say("page.enter_key")}
      </span>
    </button>
  );
}

/** A lesser action, which looks like a link. */
export function LinkButton({ onClick, children }: { onClick(): void; children: ComponentChildren }) {
  return (
    <button type="button" class="link" onClick={onClick}>
      {children}
    </button>
  );
}

export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <p class="notice" role="alert">
      {children}
    </p>
  );
}

export function Wait({ children }: { children: ComponentChildren }) {
  return (
    <p class="wait" role="status">
      {children}
    </p>
  );
}

/** A page that has nothing to show yet, or says why it never will. For staff pages only, since it is in English. */
export function Opening({ problem }: { problem?: string }) {
  return (
    <Page title="drillhall">
      <h1 class={problem ? undefined : "hidden"}>{problem ? "This page cannot be opened" : "Opening"}</h1>
      {problem ? <Notice>{problem}</Notice> : <Wait>Loading…</Wait>}
    </Page>
  );
}

/** For staff pages only, since not every language allows it. */
export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Makes a sentence of the server's message, so that more can follow it. One that begins with a file's name keeps its case. */
export const sentence = (message: string) => message.replace(/^[a-z]+ /, capitalise).replace(/[^.?]$/, "$&.");
