// Draws the game's pages, which arrive as data. See appliance/games/views.py.

import { box, h } from "./dom.js";
import { key } from "./feedback.js";
import { stats, tags } from "./figures.js";
import { openForm } from "./form.js";
import { send } from "./taps.js";

export function go(route) {
  location.hash = `#/${route}`;
}

function press({ type, action, entries, page }, tap) {
  if (type === "go") return go(`page/${encodeURIComponent(page)}`);
  if (type === "fill") return openForm(action, entries, tap);
  return send({ type: "act", action, entries }, tap);
}

/** A table link can read pages and do nothing else, so it is shown no other button. */
function usable(button, seat) {
  if (!button || seat === "gm") return button;
  return button.type === "go" && !button.to_act && !button.page.startsWith("tray/");
}

export function buttons(list, seat) {
  return list
    .filter((button) => usable(button, seat))
    .map((button) => key(button.label, (tap) => press(button, tap), button.tone));
}

export function section({ title, text, stats: figures = [], buttons: keys = [], rows = [] }, seat) {
  return box(
    "section",
    title && h("h2.heading", {}, title),
    text && h("p.text", {}, text),
    box(".panel", stats(figures)),
    box(".keys", buttons(keys, seat)),
    box(
      ".rows",
      rows.map((each) => row(each, seat)),
    ),
  );
}

function row({ title, note, stats: figures, tags: labels, tap: opens, buttons: keys, tone }, seat) {
  const words = h(".words", {}, h("h3", {}, title), note && h("p.note", {}, note));
  const head = usable(opens, seat) ? key(words, (tap) => press(opens, tap)) : words;
  if (head !== words) head.className = "opens";
  return h(
    "article.row",
    { "data-tone": tone },
    head,
    stats(figures),
    tags(labels),
    box(keys.every(({ label }) => label.length <= 2) ? ".keys.pad" : ".keys", buttons(keys, seat)),
  );
}

export function title(text) {
  const back = h("button.back", { "aria-label": "Back", onclick: () => history.back() });
  return h(".title", {}, back, h("h1", {}, text));
}
