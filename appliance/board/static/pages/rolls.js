// The Rolls tab: the latest rolls, newest first, each with its picture of the tray.

import { deadline, fetchJson, LONG_TIMEOUT_MS, Refused, request, sleep } from "../api.js";
import { correctDie } from "../dice_pad.js";
import { box, dice, tags } from "../figures.js";
import { html, render } from "../libraries.js";
import { section } from "../views.js";
import { button } from "../widgets.js";

const BATCH = 20;
const RETRY_MS = 2000;
const MOST = 200; // This is the API's limit.

/** @type {OpenPage} */
export function rollsPage(node) {
  /** @type {Map<string, Element>} */
  const pictures = new Map();
  let limit = BATCH;
  /** @type {Api.State} */
  let state;

  /** @param {Api.State} latest */
  async function update(latest) {
    state = latest;
    const { rolls } = await fetchJson("rolls", { rest: `?limit=${limit}` });
    const text = rolls.length > 0 ? "" : "Nothing has been thrown yet.";
    const more = rolls.length === limit && limit < MOST && button("Earlier rolls", showEarlier);
    render(
      section(`Rolls · ${state.game}`, text, box("rows", rolls.map(card)), box("buttons", [more])),
      node,
    );
  }

  function showEarlier() {
    limit += BATCH;
    return update(state);
  }

  /** @param {Roll} roll */
  function card({ id, at, who, headline, faces, marks, notes, sure, secret, picture }) {
    if (picture && !pictures.has(picture)) pictures.set(picture, pictureFrame(picture));
    const correct = () => correctDie(state, marks, { roll: id });
    const when = new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return html`<article class="row roll">
      <div class="about">
        <span class="label">${[`#${id}`, when, who].filter(Boolean).join(" · ")}</span>
        <h3>${headline}</h3>
        ${dice(faces)} ${tags([...notes, !sure && "not sure", secret && "GM only"])}
        ${state.seat === "gm" && marks.length > 0 && button("Correct a die", correct, { style: "button quiet", meaning: [id, marks] })}
      </div>
      ${picture && pictures.get(picture)}
    </article>`;
  }

  return update;
}

/** @param {string} key */
export function pictureFrame(key) {
  const frame = Object.assign(document.createElement("button"), { className: "picture" });
  frame.onclick = () => frame.classList.toggle("large");
  loadPicture(key, frame);
  return frame;
}

/**
 * An <img> cannot send the token, so its picture is fetched for it.
 * @param {string} key @param {HTMLElement} frame
 */
async function loadPicture(key, frame) {
  try {
    const options = { signal: deadline(LONG_TIMEOUT_MS) };
    const response = await request(`pictures/${encodeURIComponent(key)}`, options);
    const url = URL.createObjectURL(await response.blob());
    render(html`<img alt="The tray" src=${url} @load=${() => URL.revokeObjectURL(url)}>`, frame);
    frame.hidden = false;
  } catch (error) {
    frame.hidden = true;
    if (error instanceof Refused && Number(error.cause) < 500) return; // It is no longer kept.
    await sleep(RETRY_MS);
    if (frame.isConnected) loadPicture(key, frame);
  }
}
