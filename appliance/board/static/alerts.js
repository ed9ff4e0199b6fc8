// Draws what must be seen from any page: the alarm, a request for the GM's code, and faults.

import { fetchJson } from "./api.js";
import { alarmText, alarmTone, box } from "./figures.js";
import { html, keyed } from "./libraries.js";
import { ownRoll } from "./own_roll.js";
import { inputButton } from "./views.js";
import { button } from "./widgets.js";

export const LIGHTS = { off: "Live", owed: "Check waiting", bad: "Went badly", fault: "Fault" };
const NOT_SAVED = "Not saved: the latest moves will be lost if the tray is switched off.";

/**
 * Says in words what has lit the GM's light.
 * @type {(state: Api.State) => Partial<Api.Alarm> | null}
 */
export function alarmOf({ spotlight, acknowledged, light, owed }) {
  if (spotlight.alarm && !acknowledged) return spotlight.alarm;
  if (light !== "owed" && light !== "bad") return null;
  const heading = owed.map((ask) => ask.title).join(" · ") || LIGHTS[light];
  return { heading, tone: light === "owed" ? "warning" : "bad" };
}

/** @param {Api.State} state */
export function alerts(state) {
  const alarm = alarmOf(state);
  const buttons = [
    state.seat === "gm" && inputButton("Acknowledge", { type: "acknowledge" }, state),
  ];
  const banner =
    alarm &&
    html`
    <div class="alarm" data-tone=${alarmTone(alarm)} data-grade=${alarm.grade}>
      ${alarmText(alarm)} ${box("buttons", buttons)}
    </div>`;
  return html`
    ${state.own?.roll && ownRoll(state.own.roll)}
    ${keyed(JSON.stringify(alarm), banner)} ${state.consent_asked && consent()}
    ${!state.stored && html`<p class="fault" data-tone="bad">${NOT_SAVED}</p>`}
    ${state.faults.map((fault) => html`<p class="fault">${fault}</p>`)}`;
}

/** @param {boolean} allow */
export const sendConsent = (allow) => fetchJson("consent", { method: "POST", body: { allow } });

const consent = () => html`<div class="consent">
  <p>Someone at the tray asks to see the GM's code. Whoever scans it can do all that you can.</p>
  <div class="buttons">
    ${button("Refuse", () => sendConsent(false))}
    ${button("Show it", () => sendConsent(true), { tone: "warning" })}
  </div>
</div>`;
