// The Tools tab, and any of the game's pages that it leads to.

import { fetchJson, Refused, switchBetween } from "../api.js";
import { paper } from "../document.js";
import { box } from "../figures.js";
import { render } from "../libraries.js";
import { gameButtons, gameSection, go, pageTitle, section } from "../views.js";
import { button } from "../widgets.js";

/** @type {(heading: string, buttons: unknown[]) => unknown} */
export const tiles = (heading, all) =>
  all.length > 0 ? section(heading, "", box("tiles", all)) : null;

/** @type {OpenPage} */
export const toolsPage = (node) => (state) => {
  const { menu, people } = state.spotlight;
  const forGm = [
    tiles("Characters", gameButtons(people, state)),
    tiles("This tray", [
      button("Links and Discord", () => go("links")),
      button("Files and backups", () => go("files")),
      button("Tray menu", () => go("page/tray%2Fmenu")),
    ]),
  ];
  render([tiles("Tools", gameButtons(menu, state)), state.seat === "gm" ? forGm : null], node);
};

/** @type {OpenPage} */
export function gamePage(node, path) {
  let wasShown = false;
  return async (state) => {
    try {
      const page = await fetchJson("pages/", { rest: encodeURIComponent(path) });
      // The board is about to leave a page that was opened for another campaign or game.
      if (!path.startsWith("tray/") && switchBetween(state, page)) return;
      const context = { ...page, seat: state.seat, titles: [page.title] };
      const parts = page.sections.map((part) => gameSection(part, context));
      render([pageTitle(page.title), parts, page.document && paper(page.document)], node);
      wasShown = true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      render([pageTitle("Not here"), section("", error.message)], node);
      // Its subject has been removed, so the list that led here is the place to be.
      if (wasShown && node.isConnected && Number(error.cause) < 500) history.back();
      wasShown = false;
    }
  };
}
