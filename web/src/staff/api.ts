// Requests to the staff's routes. docs/console.md lists them.

import { RequestError, request } from "../net/http";
import { save } from "../ui/save";

/** Tells of a request that `changed` something, and of one that was `denied`, as when a session has ended. */
export const news = new EventTarget();

/** Joins the parts of a path, escaping each. */
export const path = (...parts: Array<string | number>) => parts.map(encodeURIComponent).join("/");

export async function send(route: string, method = "GET", content?: object): Promise<Response> {
  try {
    const response = await request(`api/staff/${route}`, method, content);
    if (method !== "GET") news.dispatchEvent(new Event("changed"));
    return response;
  } catch (error) {
    if (error instanceof RequestError && error.code === "denied") news.dispatchEvent(new Event("denied"));
    throw error;
  }
}

export async function call<T>(route: string, method = "GET", content?: object): Promise<T> {
  return (await send(route, method, content)).json();
}

/** Downloads one of a study's files, unless the server refuses it. A plain link would save the refusal. */
export async function download(study: string, file: string, name: string): Promise<void> {
  const blob = await (await send(`${path("studies", study)}/${file}`)).blob();
  if (blob.size === 0) throw new Error("There is nobody to list.");
  save(blob, `${study}-${name}`);
}
