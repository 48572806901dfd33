import type { Error as Refusal } from "../wire.gen";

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

export async function request(path: string, method = "GET"): Promise<Response> {
  const response = await fetch(address(path), { method }).catch(() => {
    throw new RequestError("The server cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return response;
  const body: { error?: Refusal } = await response.json().catch(() => ({}));
  throw new RequestError(body.error?.message ?? `The server answered with error ${response.status}.`, body.error?.code);
}

export async function requestJSON<T>(path: string, method = "GET"): Promise<T> {
  return (await request(path, method)).json();
}
