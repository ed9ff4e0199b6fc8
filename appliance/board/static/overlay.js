// The overlay for OBS: each roll for a while, over a transparent page.
// After the token, `&seconds=N` says for how long (0: until the next) and `&squad` adds the squad.

import { h, paint } from "./dom.js";
import { alarmText, latest, result, stats, tags } from "./figures.js";
import { follow } from "./stream.js";

const options = new URLSearchParams(location.hash.slice(1));
const seconds = Number(options.get("seconds") ?? 12);
const roll = document.getElementById("roll");
const squad = document.getElementById("squad");
const lost = document.getElementById("lost");
let fading;
let shownCard;
let shownAlarm;

function arrived(state) {
  setLost(false);
  // The GM's link sees secrets, which must never reach a broadcast.
  if (state.seat === "gm") return say("The overlay needs the table link, not the GM's.");
  const { spotlight, marks, taken_as, acknowledged } = state;
  const { figure, caption, tone, who, doing, stats: lesser, status } = spotlight;
  const shown = { figure, caption, tone, who, doing, stats: lesser };
  const alarm = acknowledged ? null : spotlight.alarm;
  paint(roll, [shown, alarm, marks, taken_as], () => [
    alarm && h(".alarm", { "data-tone": alarm.tone }, alarmText(alarm)),
    figure && h(".panel", {}, result(shown), latest(state)),
  ]);
  // Acknowledging an alarm, or closing a roll, redraws a faded card and must not bring it back.
  const values = marks.map(({ value }) => value);
  const card = JSON.stringify([state.log_id, state.roll, shown, values]);
  const alarmWords = alarm && alarmText(alarm).textContent;
  if (card !== shownCard || (alarm && alarmWords !== shownAlarm)) show();
  shownCard = card;
  shownAlarm = alarmWords;
  if (options.has("squad")) paint(squad, status, (rows) => rows.map(member));
}

function setLost(isLost) {
  lost.hidden = !isLost;
  squad.classList.toggle("stale", isLost);
}

function member({ title, stats: figures, tags: labels }) {
  return h(".panel", {}, h("h3", {}, title), stats(figures), tags(labels));
}

function show() {
  roll.classList.remove("faded");
  clearTimeout(fading);
  if (seconds > 0) fading = setTimeout(() => roll.classList.add("faded"), seconds * 1000);
}

function say(text) {
  squad.replaceChildren();
  paint(roll, text, () => h(".panel", {}, text));
  show();
}

await follow({ state: arrived, lost: () => setLost(true) });
setLost(false);
say("This overlay's link no longer works.");
