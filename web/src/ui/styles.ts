/** Adds a stylesheet, and settles once it has been fetched. */
export const addStyles = (href: string, to: ParentNode = document.head) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${href} could not be fetched`));
    to.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });

/** Gives a chunk of code once its stylesheet has come too. */
export const withStyles = async <Chunk>(chunk: Promise<Chunk>, href: string) =>
  (await Promise.all([chunk, addStyles(href)]))[0];
