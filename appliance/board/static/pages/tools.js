// The game's menu, and any page that it leads to.

import { ask, Refused } from "../api.js";
import { box, h, paint } from "../dom.js";
import { key } from "../feedback.js";
import { drawnFrom, switched } from "../source.js";
import { buttons, go, section, title } from "../views.js";

const TRAY_MENU = { type: "go", label: "Tray menu", page: "tray/menu", tone: "plain" };

export function toolsPage() {
  const node = h("div");
  function update({ seat, spotlight: { menu, people }, ...source }) {
    drawnFrom(node, source);
    paint(node, [menu, people], () => [
      tiles("Tools", buttons(menu, seat)),
      seat === "gm" && tiles("Characters", buttons(people, seat)),
      seat === "gm" &&
        tiles("This tray", [
          key("Links and Discord", () => go("links")),
          key("Files and backups", () => go("files")),
          ...buttons([TRAY_MENU], seat),
        ]),
    ]);
  }
  return { node, update };
}

function tiles(heading, keys) {
  return keys.length > 0 && box("section", h("h2.heading", {}, heading), h(".tiles", {}, keys));
}

export function gamePage(path) {
  const ofGame = !path.startsWith("tray/");
  const node = h("div");
  async function update(state) {
    const page = await ask(`pages/${encodeURIComponent(path)}`).catch((error) => {
      if (!(error instanceof Refused)) throw error;
      return { ...state, title: "Not here", sections: [{ text: error.message }] };
    });
    // The board is about to leave a page that was opened for another campaign or game.
    if (ofGame && switched(state, page)) return;
    drawnFrom(node, page);
    paint(node, [page.title, page.sections], () => [
      title(page.title),
      page.sections.map((part) => section(part, state.seat)),
    ]);
  }
  return { node, update, ofGame };
}
