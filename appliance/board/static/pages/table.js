// The Table tab: the roll on the tray's screen, what is owed, and everyone's state.

import { correctDie, diceButtons, typeButton } from "../dice_pad.js";
import { paper } from "../document.js";
import { alarmText, alarmTone, box, latestThrow, result } from "../figures.js";
import { html, render } from "../libraries.js";
import { gameButtons, gameSection, inputButton, turnOrder, within } from "../views.js";
import { button } from "../widgets.js";
import { pictureFrame } from "./rolls.js";

/** @type {OpenPage} */
export const tablePage = (node) => (state) => {
  const [rows, gm] = [state.spotlight.status, state.seat === "gm"];
  const shown = state.spotlight.document && paper(state.spotlight.document);
  const hasTools = gm && state.spotlight.menu.length > 0;
  const hint = hasTools ? "Dice work with no characters. To add some, open Tools." : "";
  const page = html`<div class="columns">
    <div>${!gm && shown}<section>${currentRoll(state)} ${gm && [controls(state), line(state), shown]}</section></div>
    <div>${turnOrder(state.spotlight, state)} ${gameSection(rows.length > 0 ? { title: "Squad", rows } : { text: hint }, state)}</div>
  </div>`;
  render(page, node);
};

/** @param {Api.State} state */
export function currentRoll(state) {
  const { spotlight, question, acknowledged } = state;
  const { figure, who, doing, terms, consequences, alarm } = spotlight;
  const sum = terms.map(
    ({ label, amount, rolled }) =>
      `${label} ${amount < 0 ? "−" : rolled ? "rolled " : "+"}${Math.abs(amount)}`,
  );
  const odds = spotlight.odds.map(({ label, value }) => `${label}: ${value}`);
  const answers = question?.answers.map(({ key, label }) =>
    inputButton(label, { type: "choose", key }, within(state, question.prompt)),
  );
  return html`<div class="panel spotlight">
    <span class="label">${state.game}</span>
    ${(figure || who || doing) && result(spotlight)} ${latestThrow(state)}
    ${sum.length > 0 && html`<p class="note">${sum.join(" · ")}</p>`}
    ${consequences.map((line) => html`<p>${line}</p>`)}
    ${odds.length > 0 && html`<p class="note">${odds.join(" · ")}</p>`}
    ${alarm && acknowledged && pastAlarm(alarm)}
    <p class="next">${question?.prompt ?? state.next_throw}</p>
    ${state.seat === "gm" && [ringedDie(state), box("buttons", answers ?? [])]}
  </div>`;
}

/** @type {{ key: string, frame: Element } | undefined} It is fetched once for each throw. */
let trayPicture;

/** Shows where the die in question lies, as the GM may sit far from it. @param {Api.State} state */
function ringedDie(state) {
  const { question, marks, picture } = state;
  const mark = marks.find(({ id }) => id === question?.die);
  if (!mark) return null;
  if (picture && trayPicture?.key !== picture) {
    trayPicture = { key: picture, frame: pictureFrame(picture) };
  }
  const ring =
    mark.place &&
    html`<svg><circle cx="${100 * mark.place.x}%" cy="${100 * mark.place.y}%" r="${130 * mark.place.width}%"/></svg>`;
  const tapValue = () => correctDie(state, marks, { die: mark.id });
  return html`${picture && html`<div class="ringed">${trayPicture?.frame}${ring}</div>`}
    ${box("buttons", [button("Tap its value", tapValue, { meaning: state.seen })])}`;
}

/** Lists the rolls that wait, if any does besides the next. @param {Api.State} state */
function line({ spotlight: { line: waiting } }) {
  const all = waiting.map(
    ({ name, doing, on_their_turn: later }) =>
      html`<li>${name}: ${doing}${later && ", on their turn"}</li>`,
  );
  const isNews = all.length > 1 || waiting.some((each) => each.on_their_turn);
  return isNews
    ? html`<div class="panel"><span class="label">In line</span><ol>${all}</ol></div>`
    : null;
}

/** @param {Api.Alarm} alarm */
const pastAlarm = (alarm) =>
  html`<div class="past-alarm" data-tone=${alarmTone(alarm)}>${alarmText(alarm)}</div>`;

/** @param {Api.State} state */
function controls(state) {
  const { spotlight, owed, undo, redo } = state;
  const offered = [...(spotlight.alarm?.buttons ?? []), ...spotlight.buttons];
  const distinct = [...new Map(offered.map((each) => [each.label, each])).values()];
  const owedRows = owed.map(
    ({ id: ask, title }, index) => html`<article class="row" data-tone="warning">
      <h3>Waiting: ${title}</h3>
      <div class="buttons">
        ${typeButton("Type it", owed[index], state)}
        ${inputButton("Roll digitally", { type: "roll", ask }, within(state, title))}
        ${inputButton("Skip it", { type: "waive", ask }, within(state, title))}
      </div>
    </article>`,
  );
  return [
    box("buttons", gameButtons(distinct, state)),
    diceButtons(state),
    box("rows", owedRows),
    box("buttons history", [
      undo && inputButton("Undo", { type: "undo" }, state, undo),
      redo && inputButton("Redo", { type: "redo" }, state, redo),
    ]),
  ];
}
