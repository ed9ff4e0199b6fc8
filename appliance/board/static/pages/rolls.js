// The Rolls tab: the latest rolls, newest first, each with its picture of the tray.

import { deadline, fetchJson, LONG_TIMEOUT_MS, request } from "../api.js";
import { box, dice, tags } from "../figures.js";
import { html, render } from "../libraries.js";
import { section } from "../views.js";
import { button } from "../widgets.js";

const BATCH = 20;
const MOST = 200; // This is the API's limit.

/** @type {OpenPage} */
export function rollsPage(node) {
  /** @type {Map<string, Element>} */
  const pictures = new Map();
  let limit = BATCH;

  async function update() {
    const { rolls } = await fetchJson("rolls", { rest: `?limit=${limit}` });
    const text = rolls.length > 0 ? "" : "Nothing has been thrown yet.";
    const more = rolls.length === limit && limit < MOST && button("Earlier rolls", showEarlier);
    render(section("Rolls", text, box("rows", rolls.map(card)), box("buttons", [more])), node);
  }

  function showEarlier() {
    limit += BATCH;
    return update();
  }

  /** @param {Roll} roll */
  function card({ id, at, who, headline, faces, notes, sure, secret, picture }) {
    if (picture && !pictures.has(picture)) pictures.set(picture, loadPicture(picture));
    const when = new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return html`<article class="row roll">
      <div class="about">
        <span class="label">${[`#${id}`, when, who].filter(Boolean).join(" · ")}</span>
        <h3>${headline}</h3>
        ${dice(faces)} ${tags([...notes, !sure && "not sure", secret && "GM only"])}
      </div>
      ${picture && pictures.get(picture)}
    </article>`;
  }

  return update;
}

/** An <img> cannot send the token, so its picture is fetched for it. @param {string} key */
export function loadPicture(key) {
  const frame = Object.assign(document.createElement("button"), { className: "picture" });
  frame.onclick = () => frame.classList.toggle("large");
  request(`pictures/${encodeURIComponent(key)}`, { signal: deadline(LONG_TIMEOUT_MS) })
    .then(async (response) => {
      const url = URL.createObjectURL(await response.blob());
      render(html`<img alt="The tray" src=${url} @load=${() => URL.revokeObjectURL(url)}>`, frame);
    })
    .catch(() => frame.toggleAttribute("hidden"));
  return frame;
}
