// What must be seen from any page: the alarm, the question of consent, and faults.

import { ask } from "./api.js";
import { box, h } from "./dom.js";
import { key } from "./feedback.js";
import { alarmText } from "./figures.js";
import { send } from "./taps.js";

export const LIGHTS = { off: "Live", owed: "Check owed", bad: "Went badly", fault: "Fault" };
const NOT_SAVED = "Not saved: the latest moves will be lost if the tray is switched off.";

export function alertsOf(state) {
  const { seat, consent_asked, stored, faults } = state;
  return { seat, alarm: alarmOf(state), consent_asked, stored, faults };
}

/** The phone says in words whatever has lit the GM's light, until it is acknowledged. */
export function alarmOf({ spotlight, acknowledged, light, owed }) {
  if (spotlight.alarm && !acknowledged) return spotlight.alarm;
  if (light !== "owed" && light !== "bad") return null;
  const heading = owed.map((ask) => ask.title).join(" · ") || LIGHTS[light];
  return { heading, tone: light === "owed" ? "warning" : "bad" };
}

export function alerts({ seat, alarm, consent_asked, stored, faults }) {
  const acknowledge =
    seat === "gm" && key("Acknowledge", (tap) => send({ type: "acknowledge" }, tap));
  return [
    alarm && h(".alarm", { "data-tone": alarm.tone }, alarmText(alarm), box(".keys", acknowledge)),
    consent_asked && consent(),
    !stored && h("p.fault", { "data-tone": "bad" }, NOT_SAVED),
    faults.map((fault) => h("p.fault", {}, fault)),
  ];
}

function consent() {
  const answer = (allow) => () => ask("consent", "POST", { allow });
  return h(
    ".consent",
    {},
    h("p", {}, "Someone at the tray asks to see the GM's code. Whoever scans it can do all that you can."),
    h(".keys", {}, key("Refuse", answer(false)), key("Show it", answer(true), "warning")),
  );
}
