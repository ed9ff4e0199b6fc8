// Tells a player, on every page, which dice to pick up and when.

import { box } from "./figures.js";
import { html } from "./libraries.js";

const MOST_DRAWN = 20; // More would take a third row on a phone. The words still say how many.

/** @param {Api.OwnRoll} roll */
export function ownRoll({ when, doing, dice, words, after }) {
  const first = after.length > 0 ? `After ${after.join(", ")}` : "In line";
  const heading = { now: "Your throw", after: first, "on-turn": "On your turn" }[when];
  const all = dice.flatMap((lot) => Array.from({ length: lot.count }, () => blankDie(lot)));
  const now = when === "now";
  return html`<div class="own-roll" data-when=${when}>
    <p><span class="label">${heading}</span> <strong>${doing}</strong></p>
    ${words && html`<p>${now && all.length > 0 ? `Pick up ${words}` : words}</p>`}
    ${now && all.length <= MOST_DRAWN && box("dice", all)}
  </div>`;
}

/** @param {Api.Dice} lot */
const blankDie = ({ kind, sides }) =>
  html`<div class="die" data-kind=${kind ?? "base"} data-sides=${sides} aria-hidden="true">${sides !== 6 && `d${sides}`}</div>`;
