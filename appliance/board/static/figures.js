// Stats and dice, shared by the board and the overlay.

import { box, h } from "./dom.js";

const MOST_SEGMENTS = 16;
// Which cells of a 3 x 3 grid hold a pip.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function stats(list) {
  return box(".stats", list.map(stat));
}

function stat({ label, value, most, tone }) {
  return h(
    ".stat",
    { "data-tone": tone },
    h("span.label", {}, label),
    h("span.value", {}, value, most != null && h("small", {}, `/${most}`)),
    most > 0 && most <= MOST_SEGMENTS && track(value, most),
  );
}

function track(value, most) {
  const segments = Array.from({ length: most }, (_, index) => h(index < value ? "i.on" : "i"));
  return h(".track", { "aria-hidden": "true" }, segments);
}

export function tags(list) {
  return box(
    ".tags",
    list.map((tag) => h("span.tag", {}, tag)),
  );
}

/** Plain dice first, and high before low. */
export function dice(faces) {
  const sorted = [...faces].sort((a, b) => a.kind.localeCompare(b.kind) || b.value - a.value);
  return box(".dice", sorted.map(die));
}

/** The latest throw. It is named, since a follow-up's die lies under its roll's result. */
export function latest({ marks, taken_as }) {
  return marks.length > 0 && h(".latest", {}, dice(marks), h("span.label", {}, taken_as));
}

function die({ value, kind, sides, doubt }) {
  const pips = sides === 6 && PIPS[value];
  const name = `${kind} d${sides}: ${value ?? "unread"}`;
  return h(
    pips ? ".die.pips" : ".die",
    { role: "img", "aria-label": name, "data-kind": kind, "data-doubt": Boolean(doubt) },
    pips
      ? Array.from({ length: 9 }, (_, cell) => h(pips.includes(cell) ? "i.on" : "i"))
      : (value ?? "?"),
  );
}

/** The large result, with whose it is. */
export function result({ figure, caption, tone, who, doing, stats: lesser }) {
  return h(
    ".result",
    { "data-tone": tone },
    figure && h(".figure", {}, h("strong", {}, figure), h("span.label", {}, caption)),
    h(".about", {}, who && h("h2", {}, who), doing && h("p.note", {}, doing), stats(lesser)),
  );
}

export function alarmText({ heading, who, working, name, effect }) {
  return h(
    ".words",
    {},
    h("h2", {}, [heading, who].filter(Boolean).join(" · ")),
    box("p.outcome", name && h("strong", {}, name), working && h("span", {}, working)),
    effect && h("p", {}, effect),
  );
}
