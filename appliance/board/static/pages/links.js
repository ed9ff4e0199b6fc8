// Who is paired, the overlay's address, and the Discord webhook.

import { ask, LONG_ANSWER_MS } from "../api.js";
import { h, paint } from "../dom.js";
import { key, toast } from "../feedback.js";
import { remember, tokenIn, use } from "../token.js";
import { title } from "../views.js";

const STATUS_EVERY_MS = 1000;

export function linksPage() {
  const node = h("div");
  const webhook = h("input", {
    type: "url",
    placeholder: "https://discord.com/api/webhooks/…",
    autocomplete: "off",
  });
  const status = h("span");
  const watching = setInterval(watchDiscord, STATUS_EVERY_MS);

  async function watchDiscord() {
    if (!node.isConnected) return clearInterval(watching);
    const unknown = { status: "The tray does not answer." };
    status.textContent = (await ask("discord").catch(() => unknown)).status;
  }

  async function update() {
    const { gm, table, overlay, discord } = await ask("links");
    status.textContent = discord.status;
    paint(node, [gm, table, overlay, discord.set], () => [
      title("Links and Discord"),
      part(
        "Table link",
        `Sees what the players see, and changes nothing. ${paired(table)}`,
        h("img.code", { src: table.qr, alt: "QR code of the table link" }),
        address(table.url),
        h(".keys", {}, key("Revoke table link", () => revoke("table"), "bad")),
      ),
      part("Overlay for OBS", "Add it as a browser source, 1920 × 1080.", address(overlay.url)),
      part(
        "GM link",
        `Sees secrets, and may change anything. ${paired(gm)}`,
        h(
          ".keys",
          {},
          key("Show its code on the tray", reveal),
          key("Revoke GM link", () => revoke("gm"), "bad"),
        ),
      ),
      part(
        "Discord",
        ["Posts each roll that the players may see. ", status],
        h("label.field", {}, h("span.label", {}, "Webhook address"), webhook),
        h(
          ".keys",
          {},
          key("Save webhook", () => webhook.value.trim() && post(webhook.value)),
          discord.set && key("Turn off", () => post("")),
        ),
      ),
    ]);
  }

  async function revoke(name) {
    const who = name === "gm" ? "Every other GM phone" : "Every watching phone, and the overlay,";
    if (!confirm(`${who} will have to pair again.`)) return;
    const { url } = await ask(`links/${name}`, "DELETE", undefined, LONG_ANSWER_MS);
    if (name === "gm") {
      use(tokenIn(url));
      remember("gm");
    }
    toast("The old link no longer works.");
    await update();
  }

  async function post(url) {
    await ask("discord", "PUT", { url });
    webhook.value = "";
    await update();
  }

  return { node, update };
}

async function reveal() {
  await ask("consent", "POST", { allow: true });
  toast("For one minute, the tray's pairing screen shows the GM's code.");
}

function part(heading, text, ...rest) {
  return h("section", {}, h("h2.heading", {}, heading), h("p.text", {}, text), rest);
}

function paired({ phones }) {
  return phones.length > 0 ? `Paired from ${phones.join(", ")}.` : "Nobody is paired.";
}

// The clipboard API exists only on https, so a tap selects the address for copying.
function address(url) {
  const onfocus = (event) => event.target.select();
  return h("input", { readonly: true, value: url, "aria-label": "Address", onfocus });
}
