// The overlay for OBS: each roll for a while, over a transparent page.
// After the token, `&seconds=N` says for how long (0: until the next) and `&squad` adds the squad.

import { h, paint } from "./dom.js";
import { alarmText, latest, result, stats, tags } from "./figures.js";
import { follow } from "./stream.js";

const options = new URLSearchParams(location.hash.slice(1));
const seconds = Number(options.get("seconds") ?? 12);
const roll = document.getElementById("roll");
const squad = document.getElementById("squad");
let fading;

function arrived(state) {
  const { spotlight, marks } = state;
  // The GM's link sees secrets, which must never reach a broadcast.
  if (state.seat === "gm") return say("The overlay needs the table link, not the GM's.");
  const { figure, caption, tone, who, doing, stats: lesser, alarm, status } = spotlight;
  const shown = { figure, caption, tone, who, doing, stats: lesser };
  paint(roll, [state.roll, shown, alarm, marks], () => {
    show();
    return [
      alarm && h(".alarm", { "data-tone": alarm.tone }, alarmText(alarm)),
      figure && h(".panel", {}, result(shown), latest(state)),
    ];
  });
  if (options.has("squad")) paint(squad, status, (rows) => rows.map(member));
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

await follow({ state: arrived });
say("This overlay's link no longer works.");
