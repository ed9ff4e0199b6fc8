// Requests to the tray. See docs/reference/http-api.md.

import { token } from "./token.js";

/** How long the tray is given to answer. */
export const ANSWER_MS = 4000;
/** The same for a file, and for an answer that cannot be asked for again. */
export const LONG_ANSWER_MS = 600_000;

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(path, { headers, signal = deadline(ANSWER_MS), ...options } = {}) {
  const response = await fetch(`/api/v1/${path}`, {
    ...options,
    signal,
    headers: { Authorization: `Bearer ${token()}`, ...headers },
  });
  if (!response.ok) throw new Refused((await response.json()).error, response.status);
  return response;
}

export async function ask(path, method = "GET", body = undefined, patience = ANSWER_MS) {
  const signal = deadline(patience);
  return (await request(path, { method, body: JSON.stringify(body), signal })).json();
}

export function deadline(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
