// Requests to the tray. See docs/http-api.md.

import { token } from "./token.js";

const RETRY_AFTER_MS = [300, 1000, 3000];

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(path, { headers, ...options } = {}) {
  const response = await fetch(`/api/v1/${path}`, {
    ...options,
    headers: { Authorization: `Bearer ${token()}`, ...headers },
  });
  if (!response.ok) throw new Refused((await response.json()).error, response.status);
  return response;
}

export async function ask(path, method = "GET", body = undefined) {
  return (await request(path, { method, body: JSON.stringify(body) })).json();
}

/** Keys whose answer never came, by what was sent: tapping again must not do the thing twice. */
const unanswered = new Map();

/** POST something that must happen once, however often the Wi-Fi makes us send it. */
export async function once(path, body, identity = body) {
  if (!unanswered.has(identity)) unanswered.set(identity, newKey());
  const headers = { "Idempotency-Key": unanswered.get(identity) };
  for (const wait of RETRY_AFTER_MS) {
    try {
      const answer = await (await request(path, { method: "POST", body, headers })).json();
      unanswered.delete(identity);
      return answer;
    } catch (error) {
      if (error instanceof Refused) {
        unanswered.delete(identity);
        throw error;
      }
      await pause(wait);
    }
  }
  throw new Error("The tray does not answer. Try again: it will not be done twice.");
}

export function send(input) {
  return once("inputs", JSON.stringify(input));
}

export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

// crypto.randomUUID exists only on https.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
