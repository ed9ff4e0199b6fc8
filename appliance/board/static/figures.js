// Draws the stats, dice and results that the board and the overlay share.

import { html } from "./libraries.js";

export const PERCENTILE = 100;
const MOST_SEGMENTS = 16; // A longer track would be too fine to read on a phone.
const PIP_CELLS = ["", "4", "26", "246", "0268", "02468", "023568"]; // Of a 3 x 3 grid, by value.

/**
 * A box that is left out when it would be empty.
 * @type {(style: string, all: unknown[]) => unknown}
 */
export function box(style, children) {
  const present = children.filter(Boolean);
  return present.length > 0 ? html`<div class=${style}>${present}</div>` : null;
}

/** @type {(count: number, isOn: (index: number) => boolean) => unknown} */
const cells = (count, isOn) =>
  Array.from({ length: count }, (_, index) => html`<i class=${isOn(index) && "on"}></i>`);

/** @param {Api.Stat[]} list */
export const stats = (list) => box("stats", list.map(stat));

/** @param {Api.Stat} stat */
function stat({ label, value, most, tone }) {
  const segments = most && most <= MOST_SEGMENTS && cells(most, (index) => index < Number(value));
  return html`<div class="stat" data-tone=${tone}>
    <span class="label">${label}</span>
    <span class="value">${value}${most !== null && html`<small>/${most}</small>`}</span>
    ${!!segments && html`<div class="track" aria-hidden="true">${segments}</div>`}
  </div>`;
}

/** @param {(string | false)[]} list */
export function tags(list) {
  const all = list.map((tag) => tag && html`<span class="tag">${tag}</span>`);
  return box("tags", all);
}

const KINDS = ["base", "stress", "skill", "gear", "artifact"];

/** Gives each kind of die the game's colour, paled so that pips show. @param {Api.State} state */
export function colourDice({ die_types: types }) {
  for (const kind of KINDS) {
    const colour = types.find((type) => type.kind === kind)?.colour;
    const paled = colour ? `color-mix(in srgb, ${colour} 45%, white)` : null;
    document.documentElement.style.setProperty(`--${kind}`, paled);
  }
}

/** A tens die's 0 is 00. @type {(value: number | null, sides: number) => string} */
export const numeral = (value, sides) =>
  value === null ? "?" : String(value).padStart(sides === PERCENTILE ? 2 : 1, "0");

/** Base dice come first, then large and high. @param {(Api.Mark | Api.Face)[]} faces */
export function dice(faces) {
  const sorted = [...faces].sort(
    (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      b.sides - a.sides ||
      (b.value ?? 0) - (a.value ?? 0),
  );
  return box("dice", sorted.map(die));
}

/** @param {Pick<Api.Mark, "value" | "kind" | "sides"> & Partial<Api.Mark>} die */
function die({ value, kind, sides, doubt }) {
  const pips = sides === 6 && PIP_CELLS[value ?? 0];
  const face = pips ? cells(9, (index) => pips.includes(String(index))) : numeral(value, sides);
  return html`<div class=${pips ? "die pips" : "die"} data-kind=${kind} data-sides=${sides}
    ?data-doubt=${doubt} role="img" aria-label="${kind} d${sides}: ${value ?? "unread"}"
    >${face}</div>`;
}

/** It is named, as a follow-up's die lies under its roll's result. @param {Api.State} state */
export const latestThrow = ({ marks, taken_as }) =>
  marks.length > 0 &&
  html`<div class="latest">${dice(marks)}<span class="label">${taken_as}</span></div>`;

/** @param {Api.Portrait | null} face */
export const portrait = (face) =>
  face && html`<img class="portrait" alt="" src="/portrait?${new URLSearchParams({ ...face })}">`;

/** Red is kept for what is deadly. @param {Partial<Api.Alarm>} alarm */
export const alarmTone = ({ tone, grade = "deadly" }) =>
  tone === "bad" && grade !== "deadly" ? "warning" : tone;

/** @param {Api.Headline} headline */
const happened = ({ text, detail, tone }) =>
  html`<p class="headline" data-tone=${tone}><strong>${text}</strong> <span>${detail}</span></p>`;

/** @param {Api.Spotlight} spotlight */
export const result = ({ headline, figure, caption, tone, who, doing, stats: lesser }) => html`
  <div class="result" data-tone=${tone}>
    ${headline && happened(headline)}
    <div class="figure" ?hidden=${!figure}>
      <strong>${figure}</strong><span class="label">${caption}</span>
    </div>
    <div class="about">
      ${who && html`<h2>${who}</h2>`} ${doing && html`<p class="note">${doing}</p>`}
      ${stats(lesser)}
    </div>
  </div>`;

/** @param {Partial<Api.Alarm>} alarm */
export const alarmText = ({ heading, who, working, name, effect }) => html`
  <div class="words">
    <h2>${[heading, who].filter(Boolean).join(" · ")}</h2>
    <p class="outcome" ?hidden=${!name && !working}>
      ${name && html`<strong>${name}</strong>`} ${working && html`<span>${working}</span>`}
    </p>
    ${effect && html`<p>${effect}</p>`}
  </div>`;
