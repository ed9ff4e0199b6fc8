// The overlay for OBS shows each roll for a while. Its options are in docs/play/obs.md.

import { alarmText, alarmTone, latestThrow, portrait, result, stats, tags } from "./figures.js";
import { html, render } from "./libraries.js";
import { followState } from "./stream.js";
import { byId } from "./widgets.js";

const options = new URLSearchParams(location.hash.slice(1));
const seconds = Number(options.get("seconds") ?? 12);
const [roll, squad, lost] = ["roll", "squad", "lost"].map(byId);
let fadeTimer = 0;
let shown = { card: "", alarm: "" };
let gameCard = "";

/** @param {Api.State} state */
function onState(state) {
  setLost(false);
  // The GM's link sees secrets, which must never reach a broadcast.
  if (state.seat === "gm") return showMessage("The overlay needs the table link, not the GM's.");
  const { spotlight } = state;
  const alarm = state.acknowledged ? null : spotlight.alarm;
  const panel = html`<div class="panel">${result(spotlight)}${latestThrow(state)}</div>`;
  const card = html`
    ${alarm && html`<div class="alarm" data-tone=${alarmTone(alarm)}>${alarmText(alarm)}</div>`}
    ${(spotlight.figure || spotlight.headline) && panel}`;
  render(card, roll);
  if (options.has("squad")) render(spotlight.status.map(member), squad);
  // Acknowledging an alarm, or closing a roll, redraws a faded card and must not bring it back.
  const [alarmWords, resultWords] = [".alarm", ".result"].map(
    (part) => roll.querySelector(part)?.textContent ?? "",
  );
  const values = state.marks.map(({ value }) => value);
  const now = { card: `${[state.log_id, state.roll, resultWords, values]}`, alarm: alarmWords };
  // Nor does the game's old roll come back when a request for dice leaves the screen.
  const isOld = !state.request && now.card === gameCard;
  if ((now.card !== shown.card && !isOld) || (alarm && now.alarm !== shown.alarm)) showThenFade();
  else if (now.card !== shown.card) roll.classList.add("faded");
  if (!state.request) gameCard = now.card;
  shown = now;
}

/** @param {Api.Row} row */
const member = (row) =>
  html`<div class="panel">
    <div class="named">${portrait(row.portrait)}<h3>${row.title}</h3></div>
    ${stats(row.stats)}${tags(row.tags)}
  </div>`;

/** @param {boolean} isLost */
function setLost(isLost) {
  lost.hidden = !isLost;
  squad.classList.toggle("stale", isLost);
}

function showThenFade() {
  roll.classList.remove("faded");
  clearTimeout(fadeTimer);
  if (seconds > 0) fadeTimer = setTimeout(() => roll.classList.add("faded"), seconds * 1000);
}

/** @param {string} text */
function showMessage(text) {
  render(null, squad);
  render(html`<div class="panel">${text}</div>`, roll);
  showThenFade();
}

// The token and the options are in the fragment, and a change to that alone loads nothing.
addEventListener("hashchange", () => location.reload());
await followState(onState, () => setLost(true));
setLost(false);
showMessage("This overlay's link no longer works.");
