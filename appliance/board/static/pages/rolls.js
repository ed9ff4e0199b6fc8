// The roll feed, newest first, each roll with its picture of the tray.

import { ask, deadline, LONG_ANSWER_MS, request } from "../api.js";
import { box, h, paint } from "../dom.js";
import { key } from "../feedback.js";
import { dice, tags } from "../figures.js";

const BATCH = 20;
const MOST = 200;

export function rollsPage() {
  const node = h("section");
  const pictures = new Map();
  let limit = BATCH;

  async function update() {
    const { rolls } = await ask(`rolls?limit=${limit}`);
    paint(node, rolls, () => [
      h("h2.heading", {}, "Rolls"),
      box(".rows", rolls.map(card)) || h("p.text", {}, "Nothing has been thrown yet."),
      rolls.length === limit && limit < MOST && h(".keys", {}, key("Earlier rolls", earlier)),
    ]);
  }

  function earlier() {
    limit += BATCH;
    return update();
  }

  function card({ id, at, who, headline, faces, notes, sure, secret, picture: name }) {
    if (name && !pictures.has(name)) pictures.set(name, picture(name));
    const when = new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return h(
      "article.row.roll",
      {},
      h(
        ".about",
        {},
        h("span.label", {}, [`#${id}`, when, who].filter(Boolean).join(" · ")),
        h("h3", {}, headline),
        dice(faces),
        tags([...notes, !sure && "not sure", secret && "GM only"].filter(Boolean)),
      ),
      pictures.get(name),
    );
  }

  return { node, update };
}

/** An <img> cannot send the token, so the picture is fetched for it. A tap enlarges it. */
function picture(name) {
  const image = h("img", { alt: "The tray", onload: () => URL.revokeObjectURL(image.src) });
  const frame = h("button.picture", { onclick: () => frame.classList.toggle("large") }, image);
  request(`pictures/${encodeURIComponent(name)}`, { signal: deadline(LONG_ANSWER_MS) })
    .then(async (response) => (image.src = URL.createObjectURL(await response.blob())))
    .catch(() => (frame.hidden = true));
  return frame;
}
