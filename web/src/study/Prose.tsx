import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Demonstration } from "../play/Demonstration";

/** A page of the study's own. The server renders it from Markdown, and escapes any HTML in that. */
export function Prose({ html }: { html: string }) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!html || !page.current) return;
    const places = [...page.current.querySelectorAll<HTMLElement>("[data-demonstration]")];
    for (const place of places) {
      const { demonstration = "", caption } = place.dataset;
      render(<Demonstration name={demonstration} caption={caption} />, place);
    }
    return () => {
      for (const place of places) render(null, place);
    };
  }, [html]);
  return <div ref={page} class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
