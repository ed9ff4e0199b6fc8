// The board's entry point: it pairs, follows the tray, and keeps the open page up to date.

import { alarmOf, alerts, LIGHTS } from "./alerts.js";
import { errorText, switchBetween } from "./api.js";
import { reportHourly } from "./document.js";
import { currentForm } from "./form.js";
import { html, render } from "./libraries.js";
import { filesPage } from "./pages/files.js";
import { linksPage } from "./pages/links.js";
import { playerPage } from "./pages/player.js";
import { rollsPage } from "./pages/rolls.js";
import { tablePage } from "./pages/table.js";
import { gamePage, toolsPage } from "./pages/tools.js";
import { followState } from "./stream.js";
import { resumeTaps } from "./taps.js";
import {
  forgetToken,
  rememberToken,
  returnToClaim,
  returnToPlayersCode,
  token,
  tokenIn,
  useTokenIn,
} from "./token.js";
import { homeOf } from "./views.js";
import { byId, dropDoubleTap, hasToast, toast } from "./widgets.js";

/** @type {Record<string, OpenPage>} */
const PAGES = {
  me: playerPage,
  table: tablePage,
  rolls: rollsPage,
  tools: toolsPage,
  page: gamePage,
  links: linksPage,
  files: filesPage,
};
/** @type {Record<Api.State["seat"], { tag: string, tabs: string[], others: string[] }>} */
const SEATS = {
  gm: { tag: "GM", tabs: ["table", "rolls", "tools"], others: ["page", "links", "files"] },
  table: { tag: "Table", tabs: ["table", "rolls", "tools"], others: ["page"] },
  guest: { tag: "Player", tabs: ["me", "table"], others: [] },
  "new-player": { tag: "Player", tabs: ["me", "table"], others: ["page"] },
  player: { tag: "Player", tabs: ["me", "table", "rolls"], others: ["page"] },
};
const wasScanned = tokenIn(location.href) !== null;

/** @type {Api.State | undefined} */
let state;
/** @type {{ name: string, path: string, update: ReturnType<OpenPage> } | undefined} */
let page;
/** @type {Promise<unknown>} Updates run one at a time, so that the newest answer is drawn last. */
let updating = Promise.resolve();

function openPage() {
  if (tokenIn(location.href)) return location.reload(); // Another link was scanned into this tab.
  if (!state) return;
  const [, route, encoded = ""] = location.hash.split("/");
  const { tabs, others } = SEATS[state.seat];
  const name = [...tabs, ...others].includes(route) ? route : homeOf(state);
  const path = decodeURIComponent(encoded);
  const node = document.createElement("div");
  page = { name, path, update: PAGES[name](node, path) };
  render(node, byId("page"));
  scrollTo(0, 0);
  const current = tabs.includes(name) ? name : tabs.includes("tools") ? "tools" : "me";
  const links = tabs.map(
    (tab) => html`<a href="#/${tab}" aria-current=${tab === current && "page"}>${tab}</a>`,
  );
  render(links, byId("tabs"));
  updatePage();
}

function updatePage() {
  const update = () => state && page?.update(state);
  updating = updating.then(update).catch((error) => toast(errorText(error), "bad"));
}

/** @param {Api.State} next */
function onState(next) {
  const before = state;
  state = next;
  drawHeader(LIGHTS[state.light], state.light);
  render(alerts(state), byId("alerts"));
  reportHourly(state);
  if (!before || !page) return begin(state);
  const { notice, undo, redo } = state;
  const isNews = state.seat === "gm" && undo !== before.undo;
  if (notice && notice.id !== before.notice?.id) toast(notice.text, notice.tone);
  // Undo's label says what was just done, on this phone or at the tray. The Table tab shows it.
  else if (isNews && undo && !redo && page.name !== "table" && !hasToast(undo)) toast(undo);
  // A browser vibrates only once its page has been tapped, and on iOS never.
  const mayVibrate = navigator.userActivation?.hasBeenActive ?? true;
  if (needsAttention(state) && !needsAttention(before) && mayVibrate)
    navigator.vibrate?.([200, 100, 200]);
  currentForm?.refresh(state);
  const switched = switchBetween(before, state);
  if (switched) toast(switched, "warning");
  const isOfOtherGame = switched && page.name === "page" && !page.path.startsWith("tray/");
  const isOtherPlayer =
    state.seat !== before.seat || state.own?.character.id !== before.own?.character.id;
  if (!isOfOtherGame && !isOtherPlayer) return updatePage();
  history.replaceState(null, "", `#/${homeOf(state)}`);
  openPage();
}

/** A player's phone calls them to throw, and any other to an alarm. @param {Api.State} shown */
const needsAttention = (shown) => (shown.own ? shown.own.roll?.when === "now" : !!alarmOf(shown));

/** A player's own token is kept when it is given, and not here. @param {Api.State} first */
function begin({ seat }) {
  if (seat === "gm" || seat === "table" || (seat === "guest" && wasScanned)) rememberToken(seat);
  if (seat === "guest" && wasScanned && returnToClaim()) return;
  if (seat !== "table") resumeTaps();
  openPage();
}

/** @param {string} status */
function drawHeader(status, light = "lost") {
  const header = html`<span class="wordmark">zerotray</span>
    ${state && html`<span class="tag">${SEATS[state.seat].tag}</span>`}
    <span class="campaign">${state?.campaign}</span>
    <span class="light label" data-light=${light}>${status}</span>`;
  render(header, byId("masthead"));
}

/** @param {string} why */
function drawUnpaired(why) {
  state = page = undefined;
  drawHeader("Not paired");
  for (const id of ["alerts", "report", "tabs"]) render(null, byId(id));
  currentForm?.close();
  const how = "Open the pairing screen on the tray, and scan a code with this phone's camera.";
  render(html`<div class="panel unpaired"><h1>${why}</h1><p>${how}</p></div>`, byId("page"));
}

if (wasScanned) {
  useTokenIn(location.href);
  history.replaceState(null, "", "#/");
}
addEventListener("hashchange", openPage);
addEventListener("click", dropDoubleTap, { capture: true });
if (token()) {
  drawHeader("Connecting");
  followState(onState, () => drawHeader("Reconnecting")).then((refused) => {
    if (returnToPlayersCode(refused)) return;
    forgetToken(refused);
    drawUnpaired("This link no longer works");
  });
} else drawUnpaired("This phone is not paired");
