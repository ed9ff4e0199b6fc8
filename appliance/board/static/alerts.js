// What must be seen from any page: the alarm, the question of consent, and faults.

import { ask, send } from "./api.js";
import { box, h } from "./dom.js";
import { key } from "./feedback.js";
import { alarmText } from "./figures.js";

export function alertsOf({ seat, spotlight, acknowledged, consent_asked, faults }) {
  return { seat, alarm: !acknowledged && spotlight.alarm, consent_asked, faults };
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
