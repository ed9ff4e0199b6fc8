// The board's entry point: it pairs, follows the tray, and keeps the open page up to date.

import { alarmOf, alerts, LIGHTS } from "./alerts.js";
import { errorText, switchBetween } from "./api.js";
import { reportHourly } from "./document.js";
import { currentForm } from "./form.js";
import { html, render } from "./libraries.js";
import { filesPage } from "./pages/files.js";
import { linksPage } from "./pages/links.js";
import { rollsPage } from "./pages/rolls.js";
import { tablePage } from "./pages/table.js";
import { gamePage, toolsPage } from "./pages/tools.js";
import { followState } from "./stream.js";
import { resumeTaps } from "./taps.js";
import { forgetToken, rememberToken, token, tokenIn, useTokenIn } from "./token.js";
import { byId, dropDoubleTap, hasToast, toast } from "./widgets.js";

const TABS = { table: tablePage, rolls: rollsPage, tools: toolsPage };
const PAGES = new Map(
  Object.entries({ ...TABS, page: gamePage, links: linksPage, files: filesPage }),
);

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
  const [name, path] = [PAGES.has(route) ? route : "table", decodeURIComponent(encoded)];
  const node = document.createElement("div");
  page = { name, path, update: (PAGES.get(name) ?? tablePage)(node, path) };
  render(node, byId("page"));
  scrollTo(0, 0);
  const current = name in TABS ? name : "tools";
  const tabs = Object.keys(TABS).map(
    (tab) => html`<a href="#/${tab}" aria-current=${tab === current && "page"}>${tab}</a>`,
  );
  render(tabs, byId("tabs"));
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
  if (!before || !page) {
    rememberToken(state.seat);
    if (state.seat === "gm") resumeTaps();
    return openPage();
  }
  const { notice, undo, redo } = state;
  if (notice && notice.id !== before.notice?.id) toast(notice.text, notice.tone);
  // Undo's label says what was just done, on this phone or at the tray. The Table tab shows it.
  else if (undo && undo !== before.undo && !redo && page.name !== "table" && !hasToast(undo))
    toast(undo);
  // A browser vibrates only once its page has been tapped, and on iOS never.
  const mayVibrate = navigator.userActivation?.hasBeenActive ?? true;
  if (alarmOf(state) && !alarmOf(before) && mayVibrate) navigator.vibrate?.([200, 100, 200]);
  currentForm?.refresh(state);
  const switched = switchBetween(before, state);
  if (switched) toast(switched, "warning");
  if (!switched || page.name !== "page" || page.path.startsWith("tray/")) return updatePage();
  history.replaceState(null, "", "#/table"); // The page belonged to the other campaign or game.
  openPage();
}

/** @param {string} status */
function drawHeader(status, light = "lost") {
  const header = html`<span class="wordmark">zerotray</span>
    ${state && html`<span class="tag">${state.seat === "gm" ? "GM" : "Table"}</span>`}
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

if (tokenIn(location.href)) {
  useTokenIn(location.href);
  history.replaceState(null, "", "#/table");
}
addEventListener("hashchange", openPage);
addEventListener("click", dropDoubleTap, { capture: true });
if (token()) {
  drawHeader("Connecting");
  followState(onState, () => drawHeader("Reconnecting")).then((refused) => {
    forgetToken(refused);
    drawUnpaired("This link no longer works");
  });
} else drawUnpaired("This phone is not paired");
