// Requests to the tray. See docs/reference/http-api.md.

import { token } from "./token.js";

export const TIMEOUT_MS = 4000; // A person must know within 5 s that the tray is silent.
export const LONG_TIMEOUT_MS = 600_000; // For a file, or an answer that cannot be asked for again.

/** The tray answered with an error status, which is the error's `cause`. */
export class Refused extends Error {}

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
export async function request(path, options) {
  const headers = { Authorization: `Bearer ${token()}`, ...options.headers };
  const response = await fetch(`/api/v1/${path}`, { ...options, headers });
  if (!response.ok) throw new Refused((await response.json()).error, { cause: response.status });
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {{ rest?: string, method?: string, body?: object, timeout?: number }} options
 * @returns {Promise<Answers[Route]>}
 */
export async function fetchJson(route, { rest = "", method, body, timeout = TIMEOUT_MS } = {}) {
  const options = { method, body: JSON.stringify(body), signal: deadline(timeout) };
  return (await request(route + rest, options)).json();
}

/** `AbortSignal.timeout` needs iOS 16. @param {number} ms */
export function deadline(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} error */
export function errorText(error) {
  const silent = error instanceof TypeError || error instanceof DOMException;
  return error instanceof Error && !silent ? error.message : "The tray does not answer.";
}

/** The rest of `log_id` changes with every restart. @param {Source} source */
const campaignOf = (source) => source.log_id.split("-")[0];

/** Describes a switch of campaign or game, if any. @type {(...states: Source[]) => string} */
export function switchBetween(before, after) {
  if (campaignOf(before) !== campaignOf(after)) return "The tray has opened another campaign.";
  return before.game === after.game ? "" : `The tray has switched to ${after.game}.`;
}
