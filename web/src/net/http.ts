import type { Error as Refusal } from "../wire.gen";
import { say } from "../words/say";

/** Resolves a path from the hub's root. */
export function address(path: string): string {
  return new URL(path, document.baseURI).href;
}

/** An error whose message is fit to show. It has a code if the server gave the reason. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly code?: Refusal["code"],
  ) {
    super(message);
  }
}

/** Makes a request, with any `content`: a file or a form as it is, or else as JSON. */
export async function request(path: string, method = "GET", content?: object): Promise<Response> {
  const json = content && { body: JSON.stringify(content), headers: { "Content-Type": "application/json" } };
  const sent = content instanceof Blob || content instanceof FormData ? { body: content } : json;
  const response = await fetch(address(path), { method, ...sent }).catch(() => {
    throw new RequestError(say("server.unreachable"));
  });
  if (response.ok) return response;
  const body: { error?: Refusal } = await response.json().catch(() => ({}));
  throw new RequestError(body.error?.message ?? say("server.error", { status: response.status }), body.error?.code);
}

export async function requestJSON<T>(path: string, method = "GET", content?: object): Promise<T> {
  return (await request(path, method, content)).json();
}
