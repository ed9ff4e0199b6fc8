// The board: pairs, follows the tray, and keeps the page that is open up to date.

import { alarmOf, alerts, alertsOf, LIGHTS } from "./alerts.js";
import { h, paint } from "./dom.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { cause, mention, toast } from "./feedback.js";
import { refreshForm } from "./form.js";
import { filesPage } from "./pages/files.js";
import { linksPage } from "./pages/links.js";
import { rollsPage } from "./pages/rolls.js";
import { tablePage } from "./pages/table.js";
import { gamePage, toolsPage } from "./pages/tools.js";
import { drawnFrom, switched } from "./source.js";
import { follow } from "./stream.js";
import { resumeTaps } from "./taps.js";
import { forget, remember, token, tokenIn, use } from "./token.js";

const PAGES = {
  table: tablePage,
  rolls: rollsPage,
  tools: toolsPage,
  page: gamePage,
  links: linksPage,
  files: filesPage,
};
const TABS = { table: "Table", rolls: "Rolls", tools: "Tools" };

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);

let state = null;
let page = null;
let updating = Promise.resolve();

function open() {
  if (tokenIn(location.href)) return location.reload(); // Another link was scanned into this tab.
  if (!state) return;
  const [, route, path = ""] = location.hash.split("/");
  const name = Object.hasOwn(PAGES, route) ? route : "table";
  page = PAGES[name](decodeURIComponent(path));
  main.replaceChildren(page.node);
  scrollTo(0, 0);
  paint(byId("tabs"), Object.hasOwn(TABS, name) ? name : "tools", tabs);
  update();
}

/** One update at a time, so that an old answer never overwrites a newer one. */
function update() {
  updating = updating
    .then(() => page?.update(state))
    .catch((error) => toast(cause(error), "bad"));
}

function arrived(next) {
  const before = state;
  state = next;
  drawMasthead(state.light, LIGHTS[state.light]);
  drawnFrom(byId("alerts"), state);
  paint(byId("alerts"), alertsOf(state), alerts);
  if (!before) {
    remember(state.seat);
    if (state.seat === "gm") resumeTaps();
    return open();
  }
  if (state.notice && state.notice.id !== before.notice?.id) {
    toast(state.notice.text, state.notice.tone);
  } else if (state.undo !== before.undo && state.undo && !state.redo && !page.showsUndo) {
    mention(state.undo); // What was just done, be it on this phone or at the tray.
  }
  if (alarmOf(state) && !alarmOf(before)) buzz();
  refreshForm(state);
  const news = switched(before, state);
  if (news) toast(news, "warning");
  if (news && page.ofGame) return leavePage();
  update();
}

function leavePage() {
  history.replaceState(null, "", "#/table");
  open();
}

/** A browser vibrates only once its page has been tapped, and on iOS never. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.([200, 100, 200]);
}

function drawMasthead(light, words) {
  const seat = state && (state.seat === "gm" ? "GM" : "Table");
  paint(byId("masthead"), [light, words, seat, state?.campaign], () => [
    h("span.wordmark", {}, "zerotray"),
    seat && h("span.tag", {}, seat),
    h("span.campaign", {}, state?.campaign),
    h("span.light.label", { "data-light": light }, words),
  ]);
}

function tabs(current) {
  return Object.entries(TABS).map(([name, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, label),
  );
}

function unpaired(why) {
  state = page = null;
  drawMasthead("lost", "Not paired");
  for (const node of [byId("alerts"), byId("tabs")]) node.replaceChildren();
  document.querySelector("dialog")?.close();
  const how = "Open the pairing screen on the tray, and scan a code with this phone's camera.";
  main.replaceChildren(h(".panel.unpaired", {}, h("h1", {}, why), h("p.text", {}, how)));
}

async function start() {
  const scanned = tokenIn(location.href);
  if (scanned) {
    use(scanned);
    history.replaceState(null, "", "#/table");
  }
  addEventListener("hashchange", open);
  ignoreDoubleTaps();
  if (!token()) return unpaired("This phone is not paired");
  drawMasthead("lost", "Connecting");
  const lost = () => drawMasthead("lost", "Reconnecting");
  forget(await follow({ state: arrived, reset: update, lost }));
  unpaired("This link no longer works");
}

start();
