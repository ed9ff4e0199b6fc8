// Draws the document that the table is being shown, and the GM's hourly status report.

import { html, render } from "./libraries.js";
import { pictureFrame } from "./pages/rolls.js";
import { gameSection } from "./views.js";
import { button, byId } from "./widgets.js";

const HOUR_MS = 3_600_000;
const LAST_REPORT = "zerotray-last-report";

/** @type {Map<string, Element>} */
const pictures = new Map();

/** @param {Api.Document} shown */
export function paper(shown) {
  const photos = shown.photos.map(({ picture, caption }) => {
    if (!pictures.has(picture)) pictures.set(picture, pictureFrame(picture));
    return html`<figure>${pictures.get(picture)}<figcaption>${caption}</figcaption></figure>`;
  });
  const parts = shown.parts.map(
    ({ title, items }) => html`<h3>${title}</h3>
      ${items.map(({ label, amount }) => html`<p><span>${label}</span><b>${amount}</b></p>`)}`,
  );
  return html`<article class="paper">
    <header>${shown.issuer} · ${shown.kind}</header>
    <h2>${shown.title}</h2>
    ${shown.figure && html`<div><strong>${shown.figure}</strong> ${shown.caption}</div>`}
    <p>${shown.text}</p>
    ${parts} <div class="photos">${photos}</div>
    <footer><small>${shown.small_print}</small>${shown.stamp && html`<em>${shown.stamp}</em>`}</footer>
  </article>`;
}

/**
 * Shows the GM everyone's state once an hour. The time of the last report outlasts a reload.
 * @param {Api.State} state
 */
export function reportHourly(state) {
  const [rows, last] = [state.spotlight.status, Number(sessionStorage.getItem(LAST_REPORT))];
  if (state.seat !== "gm" || rows.length === 0 || Date.now() - last < HOUR_MS) return;
  sessionStorage.setItem(LAST_REPORT, String(Date.now()));
  if (!last) return;
  const time = new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const plain = rows.map((row) => ({ ...row, tap: null, buttons: [] }));
  const report = html`${gameSection({ title: `Status report, ${time}`, rows: plain }, state)}
    <div class="buttons">${button("Noted", () => render(null, byId("report")))}</div>`;
  render(report, byId("report"));
}
