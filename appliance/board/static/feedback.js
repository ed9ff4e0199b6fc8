import { h } from "./dom.js";
import { sourceOf } from "./source.js";

const SHOWN_MS = 5000;
const MOST_TOASTS = 2;

/** A failure that the page already shows. */
export class Reported extends Error {}

/** It replaces an earlier toast about the same `subject`. */
export function toast(text, tone = "plain", subject = text) {
  const toasts = document.getElementById("toasts");
  const note = h(".toast", { "data-tone": tone, "data-subject": subject }, text);
  const others = [...toasts.children].filter((each) => each.dataset.subject !== subject);
  toasts.replaceChildren(...[...others, note].slice(-MOST_TOASTS));
  setTimeout(() => note.remove(), SHOWN_MS);
}

/** A toast that gives way to one about the same subject. */
export function mention(text) {
  const toasts = [...document.getElementById("toasts").children];
  if (!toasts.some((each) => each.dataset.subject === text)) toast(text);
}

export function cause(error) {
  const silent = error instanceof TypeError || error instanceof DOMException;
  return silent ? "The tray does not answer." : error.message;
}

/**
 * A button that cannot be tapped again until its work is done, and that reports a failure.
 * `work` is given the tap: the state that the button was drawn from, and `what` it said.
 */
export function key(label, work, tone = "plain") {
  async function onclick({ currentTarget: button }) {
    button.disabled = true;
    try {
      await work({ ...sourceOf(button), what: describe(button) });
    } catch (error) {
      if (!(error instanceof Reported)) toast(cause(error), "bad");
    } finally {
      button.disabled = false;
    }
  }
  return h("button.key", { type: "button", "data-tone": tone, onclick }, label);
}

/** A label such as "3" says little without its page and row. */
function describe(button) {
  const page = button.closest("main")?.querySelector("h1");
  const row = button.closest(".row")?.querySelector("h3");
  const parts = [page, row, ...button.childNodes].map((node) => node?.textContent);
  return [...new Set(parts)].filter(Boolean).join(": ");
}
