// What must be seen from any page: the alarm, the question of consent, and faults.

import { ask, send } from "./api.js";
import { box, h } from "./dom.js";
import { key } from "./feedback.js";
import { alarmText } from "./figures.js";

export const LIGHTS = { off: "Live", owed: "Check owed", bad: "Went badly", fault: "Fault" };

export function alertsOf(state) {
  const { seat, consent_asked, faults } = state;
  return { seat, alarm: alarmOf(state), consent_asked, faults };
}

/** The phone says in words whatever has lit the GM's light, until it is acknowledged. */
export function alarmOf({ spotlight, acknowledged, light, owed }) {
  if (spotlight.alarm && !acknowledged) return spotlight.alarm;
  if (light !== "owed" && light !== "bad") return null;
  const heading = owed.map((ask) => ask.title).join(" · ") || LIGHTS[light];
  return { heading, tone: light === "owed" ? "warning" : "bad" };
}

export function alerts({ seat, alarm, consent_asked, faults }) {
  const acknowledge = seat === "gm" && key("Acknowledge", () => send({ type: "acknowledge" }));
  return [
    alarm && h(".alarm", { "data-tone": alarm.tone }, alarmText(alarm), box(".keys", acknowledge)),
    consent_asked && consent(),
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
