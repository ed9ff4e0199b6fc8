// The board's buttons and toasts.

import { errorText } from "./api.js";
import { html, keyed, render } from "./libraries.js";

const TOAST_MS = 5000;
const MOST_TOASTS = 2;
const DOUBLE_TAP_MS = 450; // Systems allow 300 to 500 ms.
const SAME_PLACE_PX = 32; // This is less than the distance between the middles of two buttons.

/** A failure that the page already shows, and that needs no toast. */
export class Reported extends Error {}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{ text: string, tone: Api.Tone, subject: string }[]} */
let toasts = [];

/** It replaces a toast about the same subject. @param {string} text @param {Api.Tone} tone */
export function toast(text, tone = "plain", subject = text) {
  const added = { text, tone, subject };
  setToasts([...toasts.filter((each) => each.subject !== subject), added].slice(-MOST_TOASTS));
  setTimeout(() => setToasts(toasts.filter((each) => each !== added)), TOAST_MS);
}

/** @param {string} subject */
export const hasToast = (subject) => toasts.some((each) => each.subject === subject);

/** @param {typeof toasts} list */
function setToasts(list) {
  toasts = list;
  const all = list.map(
    ({ text, tone }) => html`<div class="toast" data-tone=${tone}>${text}</div>`,
  );
  render(all, byId("toasts"));
}

/**
 * A button that is disabled until its work is done, and that reports a failure. Its element is
 * replaced when its `meaning` changes, so that a touch that began on the old one does nothing.
 * @param {unknown} label @param {() => unknown} work
 */
export function button(label, work, { tone = "plain", style = "button", meaning = label } = {}) {
  /** @param {{ currentTarget: HTMLButtonElement }} event */
  async function onClick({ currentTarget: node }) {
    node.disabled = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Reported)) toast(errorText(error), "bad");
    }
    node.disabled = false;
  }
  return keyed(
    JSON.stringify(meaning),
    html`<button class=${style} data-tone=${tone} @click=${onClick}>${label}</button>`,
  );
}

let lastTap = { at: -Infinity, x: 0, y: 0 };

/**
 * The second touch of a double tap lands on whatever has been drawn since the first. The tray
 * cannot tell it from a new tap, so the page drops it.
 * @param {MouseEvent} event
 */
export function dropDoubleTap(event) {
  const target = /** @type {Element} */ (event.target);
  const { x, y } = event.detail > 0 ? event : target.getBoundingClientRect(); // A key has no place.
  const soon = event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if (soon && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_PLACE_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target.closest("button") && !target.closest(".stepper, .repeats")) {
    lastTap = { at: event.timeStamp, x, y };
  }
}
