import { h } from "./dom.js";

const SHOWN_MS = 5000;

export function toast(text, tone = "plain") {
  const note = h(".toast", { "data-tone": tone }, text);
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), SHOWN_MS);
}

export function cause(error) {
  return error instanceof TypeError ? "The tray does not answer." : error.message;
}

/** A button that cannot be tapped again until its work is done, and that reports a failure. */
export function key(label, work, tone = "plain") {
  async function onclick({ currentTarget: button }) {
    button.disabled = true;
    try {
      await work();
    } catch (error) {
      toast(cause(error), "bad");
    } finally {
      button.disabled = false;
    }
  }
  return h("button.key", { type: "button", "data-tone": tone, onclick }, label);
}
