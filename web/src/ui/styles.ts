/** Adds a stylesheet, and settles once it has been fetched. */
export const addStyles = (href: string, to: ParentNode = document.head) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${href} could not be fetched`));
    to.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
