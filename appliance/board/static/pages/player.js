// The first tab of a player's phone: choosing or making a character, and then playing them.

import { fetchJson } from "../api.js";
import { paper } from "../document.js";
import { box, portrait, stats, tags } from "../figures.js";
import { html, render } from "../libraries.js";
import { postOnce } from "../taps.js";
import { switchToToken } from "../token.js";
import { gameButtons, gameSection, inputButton, section, turnOrder, within } from "../views.js";
import { button } from "../widgets.js";
import { currentRoll } from "./table.js";
import { tiles } from "./tools.js";

/** @type {OpenPage} */
export const playerPage = (node) => async (state) => {
  const draw = state.seat === "guest" ? choosing : state.seat === "player" ? playing : making;
  render(await draw(state), node);
};

/** @param {Api.State} state */
async function choosing(state) {
  const { characters, can_make: canMake } = await fetchJson("claims");
  const rows = characters.map(({ id, name, taken, ...character }) => {
    const words = html`<div class="named">${portrait(character.portrait)}
      <div class="words"><h3>${name}</h3>${taken && html`<p class="note">On another phone</p>`}</div>
    </div>`;
    const key = button(words, () => claim(id, name), { style: "opens", meaning: id });
    return html`<article class="row" data-tone="plain">${taken ? words : key}</article>`;
  });
  const make = button("Make a character", () => claim(null, "Make a character"), {
    style: "button main",
  });
  return html`<div class="title"><h1>Who do you play?</h1></div>
    ${section(state.game, "", box("rows", rows), box("buttons", [canMake && make]))}`;
}

/** @type {(character: string | null, what: string) => Promise<void>} */
async function claim(character, what) {
  const body = JSON.stringify({ character });
  switchToToken((await postOnce("claims", body, { what, meaning: body })).token);
}

/** @param {Api.State} state */
async function making(state) {
  const character = state.own?.character;
  const page = await ownPage(character?.blank_sheet ?? "join", state);
  const finish = () => fetchJson("claim/finish", { method: "POST" });
  const help = "Fill in your sheet. Once you start playing, its figures are changed at the tray.";
  const start = button("Start playing", finish, { style: "button main" });
  return html`<div class="title"><h1>${page.title}</h1></div>
    ${!!character && section("", help, box("buttons", [start]))} ${page.sections}
    ${box("buttons history", [undoButton(state), leaveButton("Choose someone else")])}`;
}

/** @param {Api.State} state */
async function playing(state) {
  const { own, spotlight } = state;
  if (!own) return null;
  const page = await ownPage(own.character.page, state);
  const isOwn = spotlight.who === own.character.name;
  const keys = ownButtons(own, state, page.buttons);
  const now = section("", "", isOwn ? currentRoll(state) : glance(state), keys);
  return html`<div class="columns">
    <div>
      ${section("", "", card(own.character, spotlight.status))} ${now}
      ${spotlight.document && paper(spotlight.document)} ${turnOrder(spotlight, state)}
    </div>
    <div>
      <h2 class="heading own">Your rolls and moves</h2> ${page.sections}
      ${tiles("More", gameButtons(spotlight.menu, state))}
      ${box("buttons", [leaveButton(`Stop playing ${own.character.name} on this phone`)])}
    </div>
  </div>`;
}

/** Others' rolls take two lines, so that they move no key. @param {Api.State} state */
function glance(state) {
  const { who, headline, figure, caption } = state.spotlight;
  const result = headline?.text ?? `${figure} ${caption}`.trim();
  const latest = [who, result].filter(Boolean).join(": ") || "At the table";
  return html`<a class="panel glance" href="#/table">
    <span class="label">${latest}</span>
    <span>${whatIsNext(state)}</span>
  </a>`;
}

/** @param {Api.State} state */
function whatIsNext({ own, question, expected, request, spotlight }) {
  if (own?.roll?.when === "now") return "You throw next.";
  if (question) return "The tray has a question.";
  if (expected?.who) return `${expected.who} throws next.`;
  return request && expected ? `Next is ${spotlight.doing}` : "The tray is free.";
}

/** @param {string} path @param {Api.State} state */
async function ownPage(path, state) {
  const page = await fetchJson("pages/", { rest: encodeURIComponent(path) });
  const context = { ...page, seat: state.seat, titles: [page.title] };
  // In play, the card above already has the character's tracks.
  const parts = page.sections.map((part) =>
    state.seat === "player" ? { ...part, stats: [] } : part,
  );
  return {
    title: page.title,
    sections: parts.map((part) => gameSection(part, context)),
    buttons: parts.flatMap((part) => part.buttons),
  };
}

/** @param {Api.Character} character @param {Api.Row[]} status */
function card({ name, ...character }, status) {
  const row = status.find(({ title }) => title === name);
  return html`<article class="row own" data-tone=${row?.tone ?? "plain"}>
    <div class="named">${portrait(character.portrait)}
      <div class="words"><h1>${name}</h1><p class="note">${row?.note}</p></div>
    </div>
    ${stats(row?.stats ?? [])} ${tags(row?.tags ?? [])}
  </article>`;
}

/** @param {Api.OwnCharacter} own @param {Api.State} state @param {Api.Button[]} onPage */
function ownButtons({ push, owed }, state, onPage) {
  /** @type {(label: string, ask: string | null) => unknown} */
  const expect = (label, ask) => inputButton(label, { type: "expect", ask }, within(state));
  const isPushing = push?.id === state.expected?.id;
  const offered = [...(state.spotlight.alarm?.buttons ?? []), ...state.spotlight.buttons];
  const distinct = [...new Map(offered.map((each) => [each.label, each])).values()].filter(
    (each) => !onPage.some((other) => meaningOf(other) === meaningOf(each)),
  );
  return box("buttons", [
    push && (isPushing ? expect("Don't push", null) : expect(push.title, push.id)),
    ...owed.map(({ id, title }) => expect(title, id)),
    ...gameButtons(distinct, state),
    undoButton(state),
  ]);
}

/** @param {Api.Button} key */
const meaningOf = (key) =>
  key.type === "go" ? key.page : JSON.stringify([key.type, key.action, key.entries]);

/** @param {Api.State} state */
const undoButton = (state) =>
  state.undo && inputButton("Undo", { type: "undo" }, state, state.undo);

/** @param {string} label */
const leaveButton = (label) =>
  button(label, () => confirm(`${label}?`) && fetchJson("claim", { method: "DELETE" }), {
    style: "button quiet",
  });
