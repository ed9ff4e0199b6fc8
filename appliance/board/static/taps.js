// Sends what a tap asks for, at most once, and finds out what became of one that got no answer.

import { ANSWER_MS, ask, deadline, pause, Refused, request } from "./api.js";
import { h, paint } from "./dom.js";
import { key, Reported, toast } from "./feedback.js";

const RETRY_AFTER_MS = [300, 1000];
const ASK_AGAIN_MS = 1000;
/** A tap is stored under this prefix and its Idempotency-Key until its outcome is known. */
const STORED = "tap:";
/** What Undo names while a throw is held, whatever else has been done meanwhile. */
const HELD_THROW = "This throw";
const NOT_SAVED = "The tray could not save it.";

/** The taps that wait for an answer, by key. */
const waiting = new Map();
/** What the page says about the taps that got no answer in time, by key. */
const reports = new Map();
let lastDone = null;

export class Unanswered extends Reported {
  /** `outcome` resolves to `{ done, text }` once the tray is back. */
  constructor(outcome) {
    super("The tray does not answer. Once it is back, this will say whether it was done.");
    this.outcome = outcome;
  }
}

/** `tap` gives the `seen` of the state that was on screen, and names the button in `what`. */
export async function send(input, { seen, what }) {
  const body = JSON.stringify({ ...input, seen });
  const answer = await once("inputs", body, { what, meaning: JSON.stringify(input) });
  const booked = input.type === "act" && !input.action.startsWith("tray/");
  const done = booked && answer.undo && answer.undo !== HELD_THROW ? answer.undo : what;
  if (!answer.stored) toast(`${done}. ${NOT_SAVED}`, "bad", done);
  else if (booked) toast(done === lastDone ? `Again: ${done}` : done, "plain", done);
  else if (input.type === "undo" || input.type === "redo") toast(done);
  lastDone = done;
}

/** Each call has a key of its own, so a second, like tap is a second deed. */
export async function once(path, body, tap, patience = ANSWER_MS) {
  if ([...waiting.values()].some(({ meaning }) => meaning === tap.meaning)) {
    throw new Error("That has been sent, and the tray has not answered yet.");
  }
  for (const id of reports.keys()) if (!waiting.has(id)) report(id, null);
  const id = newKey();
  waiting.set(id, tap);
  localStorage.setItem(STORED + id, JSON.stringify(tap));
  try {
    const answer = await post(path, body, id, deadline(patience));
    close(id);
    return answer;
  } catch (error) {
    if (!(error instanceof Refused)) throw new Unanswered(findOut(id));
    close(id);
    throw error;
  }
}

/** Find out about the taps that had no answer when the page was last closed. */
export function resumeTaps() {
  for (const [name, tap] of Object.entries(localStorage)) {
    if (!name.startsWith(STORED)) continue;
    const id = name.slice(STORED.length);
    waiting.set(id, JSON.parse(tap));
    findOut(id);
  }
}

async function post(path, body, id, signal) {
  const options = { method: "POST", body, headers: { "Idempotency-Key": id }, signal };
  const attempt = async () => (await request(path, options)).json();
  for (const wait of RETRY_AFTER_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refused || signal.aborted) throw error;
      await pause(wait);
    }
  }
  return attempt();
}

async function findOut(id) {
  const { what } = waiting.get(id);
  report(id, `No answer yet to “${what}”. Once the tray is back, this will say whether it was done.`);
  const answer = await withdraw(id);
  const text = inWords(what, answer);
  close(id);
  report(id, text);
  return { done: answer.outcome === "done", text };
}

/** Withdrawing makes "not done" certain: the tap may still be on its way. */
async function withdraw(id) {
  for (;;) {
    try {
      return await ask(`requests/${id}`, "DELETE");
    } catch (error) {
      if (error instanceof Refused) return { outcome: "unknown" };
      await pause(ASK_AGAIN_MS);
    }
  }
}

function inWords(what, { outcome, stored, error }) {
  if (outcome === "done") return `“${what}” was done.${stored ? "" : ` ${NOT_SAVED}`}`;
  if (outcome === "unknown") return `The tray cannot tell whether “${what}” was done. Check first.`;
  return `“${what}” was not done. ${error ?? "Tap again if you still want it."}`;
}

function close(id) {
  waiting.delete(id);
  localStorage.removeItem(STORED + id);
}

function report(id, text) {
  if (text) reports.set(id, text);
  else reports.delete(id);
  paint(document.getElementById("unanswered"), [...reports], (all) => all.map(drawReport));
}

function drawReport([id, text]) {
  return h(".report", {}, h("p", {}, text), !waiting.has(id) && key("OK", () => report(id, null)));
}

// crypto.randomUUID exists only on https.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
