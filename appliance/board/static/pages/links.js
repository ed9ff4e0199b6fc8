// The page that shows who is paired, the overlay's address, and the Discord webhook.

import { sendConsent } from "../alerts.js";
import { errorText, fetchJson, LONG_TIMEOUT_MS } from "../api.js";
import { selectAll } from "../fields.js";
import { box } from "../figures.js";
import { html, render } from "../libraries.js";
import { renewGmToken } from "../token.js";
import { pageTitle } from "../views.js";
import { button, toast } from "../widgets.js";

const STATUS_EVERY_MS = 1000;
const UNPAIRED = {
  gm: "Every other GM phone",
  players: "Every player's phone",
  table: "Every watching phone, and the overlay,",
};

/** @type {OpenPage} */
export function linksPage(node) {
  const status = new Text();
  const poll = setInterval(async () => {
    if (!node.isConnected) return clearInterval(poll);
    status.data = await fetchJson("discord").then((discord) => discord.status, errorText);
  }, STATUS_EVERY_MS);
  const webhook = () => /** @type {HTMLInputElement} */ (node.querySelector("[type=url]"));

  async function update() {
    const { gm, players, table, overlay, bridge, discord } = await fetchJson("links");
    const { claims } = await fetchJson("claims");
    status.data = discord.status;
    const page = html`${pageTitle("Links and Discord")}
      <section>
        <h2 class="heading">Players' phones</h2>
        <p>Each phone that scans this claims a character, and plays only that one.</p>
        ${box("rows", claims.map(claimRow))}
        <img class="code" src=${players.qr} alt="QR code of the players' link"> ${address(players)}
        ${button("Revoke players' link", () => revoke("players"), { tone: "bad" })}
      </section>
      <section>
        <h2 class="heading">Table link</h2>
        <p>Sees what the players see, and changes nothing. ${paired(table)}</p>
        <img class="code" src=${table.qr} alt="QR code of the table link"> ${address(table)}
        ${button("Revoke table link", () => revoke("table"), { tone: "bad" })}
      </section>
      <section>
        <h2 class="heading">Overlay for OBS</h2>
        <p>Add it as a browser source, 1920 × 1080.</p> ${address(overlay)}
      </section>
      <section>
        <h2 class="heading">Foundry VTT</h2>
        <p>Enter this address and token in the module's settings. The token may only ask for dice.
          ${paired(bridge)}</p>
        ${address(bridge)}
        <input readonly .value=${bridge.token} aria-label="Bridge token" @focus=${selectAll}>
        ${button("Revoke bridge token", revokeBridge, { tone: "bad" })}
      </section>
      <section>
        <h2 class="heading">GM link</h2>
        <p>Sees secrets, and may change anything. ${paired(gm)}</p>
        <div class="buttons">
          ${button("Show its code on the tray", showGmCode)}
          ${button("Revoke GM link", () => revoke("gm"), { tone: "bad" })}
        </div>
      </section>
      <section>
        <h2 class="heading">Discord</h2>
        <p>Posts each roll that the players may see. ${status}</p>
        <label class="field"><span class="label">Webhook address</span>
          <input type="url" placeholder="https://discord.com/api/webhooks/…" autocomplete="off">
        </label>
        <div class="buttons">
          ${button("Save webhook", () => webhook().value.trim() && saveWebhook(webhook().value))}
          ${discord.set && button("Turn off", () => saveWebhook(""))}
        </div>
      </section>`;
    render(page, node);
  }

  /** @param {Api.HeldClaim} claim */
  function claimRow({ id, name, address: from, making }) {
    const undo = () => fetchJson("claims/", { rest: id, method: "DELETE" }).then(update);
    return html`<article class="row" data-tone="plain">
      <div class="words"><h3>${name || "No character yet"}</h3>
        <p class="note">${making ? "Being made on" : "Played from"} ${from}</p></div>
      <div class="buttons">${button("Undo claim", undo, { meaning: id })}</div>
    </article>`;
  }

  /** @param {keyof typeof UNPAIRED} name */
  async function revoke(name) {
    if (!confirm(`${UNPAIRED[name]} will have to pair again.`)) return;
    const link = fetchJson("links/", { rest: name, method: "DELETE", timeout: LONG_TIMEOUT_MS });
    await (name === "gm" ? renewGmToken(link) : link);
    toast("The old link no longer works.");
    await update();
  }

  async function revokeBridge() {
    if (!confirm("Foundry will need the new token.")) return;
    await fetchJson("links/", { rest: "bridge", method: "DELETE", timeout: LONG_TIMEOUT_MS });
    toast("The old token no longer works.");
    await update();
  }

  /** @param {string} url */
  async function saveWebhook(url) {
    await fetchJson("discord", { method: "PUT", body: { url } });
    webhook().value = "";
    await update();
  }

  return update;
}

async function showGmCode() {
  await sendConsent(true);
  toast("For one minute, the tray's pairing screen shows the GM's code.");
}

/** @param {Api.Link} link */
const paired = ({ phones }) =>
  phones[0] ? `Paired from ${phones.join(", ")}.` : "Nobody is paired.";

/** The clipboard API needs https, so a tap selects it for copying. @param {Api.Url} link */
const address = ({ url }) =>
  html`<input readonly .value=${url} aria-label="Address" @focus=${selectAll}>`;
