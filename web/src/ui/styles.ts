/** Adds a stylesheet to the page, and settles once it has been fetched. */
export const addStyles = (href: string) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror })),
  );
