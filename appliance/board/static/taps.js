// Sends what a tap asks for, at most once, and finds out what became of one that got no answer.

import { deadline, fetchJson, Refused, request, sleep, TIMEOUT_MS } from "./api.js";
import { html, render } from "./libraries.js";
import { button, byId, Reported, toast } from "./widgets.js";

const RETRY_AFTER_MS = [300, 1000];
const ASK_AGAIN_MS = 1000;
/** A tap is stored under this prefix and its Idempotency-Key until its outcome is known. */
const STORED = "tap:";
/** Undo has this label while a throw is held, whatever else has been done meanwhile. */
const HELD_THROW = "This throw";
const NOT_SAVED = "The tray could not save it.";
const WILL_TELL = "Once the tray is back, this will say whether it was done.";

/** @typedef {{ what: string, meaning: string }} Tap Its name for people, and what it asks for. */
/** @type {Map<string, Tap>} The taps that wait for an answer, by key. */
const waiting = new Map();
/** @type {Map<string, string>} What the page says of taps that had no answer in time, by key. */
const reports = new Map();
let lastDone = "";

export class Unanswered extends Reported {
  /** @param {ReturnType<typeof findOutcome>} outcome It resolves once the tray is back. */
  constructor(outcome) {
    super(`No answer yet. ${WILL_TELL}`);
    this.outcome = outcome;
  }
}

/** @type {(input: Api.Input, from: Source & { titles?: string[] }) => Promise<void>} */
export async function sendInput(input, { seen, titles }) {
  const what = [...new Set(titles)].filter(Boolean).join(": ");
  const tap = { what, meaning: JSON.stringify(input) };
  const { undo, stored } = await postOnce("inputs", JSON.stringify({ ...input, seen }), tap);
  const booked = input.type === "act" && !input.action.startsWith("tray/");
  const done = booked && undo && undo !== HELD_THROW ? undo : what;
  if (!stored) toast(`${done}. ${NOT_SAVED}`, "bad", done);
  else if (booked) toast(done === lastDone ? `Again: ${done}` : done, "plain", done);
  else if (input.type === "undo" || input.type === "redo") toast(done);
  lastDone = done;
}

/**
 * Each call has a key of its own, so a second, like tap is a second action.
 * @param {string} path @param {BodyInit} body @param {Tap} tap @returns {Promise<Api.Receipt>}
 */
export async function postOnce(path, body, tap, timeout = TIMEOUT_MS) {
  if ([...waiting.values()].some(({ meaning }) => meaning === tap.meaning)) {
    throw new Error("That has been sent, and the tray has not answered yet.");
  }
  for (const key of reports.keys()) if (!waiting.has(key)) setReport(key, "");
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID needs https.
  waiting.set(key, tap);
  localStorage.setItem(STORED + key, JSON.stringify(tap));
  const signal = deadline(timeout);
  const options = { method: "POST", body, headers: { "Idempotency-Key": key }, signal };
  for (const wait of [0, ...RETRY_AFTER_MS]) {
    if (wait) await sleep(wait);
    try {
      const receipt = await (await request(path, options)).json();
      stopWaiting(key);
      return receipt;
    } catch (error) {
      if (error instanceof Refused) {
        stopWaiting(key);
        throw error;
      }
      if (signal.aborted) break;
    }
  }
  throw new Unanswered(findOutcome(key, tap));
}

/** Finds out about the taps that had no answer when the page was last closed. */
export function resumeTaps() {
  for (const [name, tap] of Object.entries(localStorage)) {
    if (name.startsWith(STORED)) findOutcome(name.slice(STORED.length), JSON.parse(tap));
  }
}

/** @param {string} key @param {Tap} tap */
async function findOutcome(key, tap) {
  waiting.set(key, tap);
  setReport(key, `No answer yet to “${tap.what}”. ${WILL_TELL}`);
  const receipt = await withdraw(key);
  const text = outcomeText(tap.what, receipt);
  stopWaiting(key);
  setReport(key, text);
  return { done: receipt?.outcome === "done", text };
}

/** Withdrawing makes "not done" certain, as the tap may still be on its way. @param {string} key */
async function withdraw(key) {
  for (; ; await sleep(ASK_AGAIN_MS)) {
    try {
      return await fetchJson("requests/", { rest: key, method: "DELETE" });
    } catch (error) {
      if (error instanceof Refused) return null;
    }
  }
}

/** @type {(what: string, receipt: Api.Receipt | null) => string} */
function outcomeText(what, receipt) {
  if (!receipt) return `The tray cannot tell whether “${what}” was done. Check first.`;
  if (receipt.outcome === "done") return `“${what}” was done. ${receipt.stored ? "" : NOT_SAVED}`;
  return `“${what}” was not done. ${receipt.error || "Tap again if you still want it."}`;
}

/** @param {string} key */
function stopWaiting(key) {
  waiting.delete(key);
  localStorage.removeItem(STORED + key);
}

/** An empty text removes the report. @type {(key: string, text: string) => void} */
function setReport(key, text) {
  if (text) reports.set(key, text);
  else reports.delete(key);
  const all = [...reports].map(([each, words]) => {
    const dismiss = !waiting.has(each) && button("OK", () => setReport(each, ""));
    return html`<div class="report"><p>${words}</p>${dismiss}</div>`;
  });
  render(all, byId("unanswered"));
}
