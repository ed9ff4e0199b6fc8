// The page for downloads and uploads.

import { deadline, errorText, fetchJson, LONG_TIMEOUT_MS, request } from "../api.js";
import { box } from "../figures.js";
import { html, render } from "../libraries.js";
import { postOnce } from "../taps.js";
import { pageTitle, section } from "../views.js";
import { button } from "../widgets.js";

/** @type {OpenPage} */
export function filesPage(node) {
  const report = Object.assign(document.createElement("div"), { role: "status" });
  /** @param {string[]} lines */
  function showReport(lines) {
    const paragraphs = lines.map((line) => html`<p>${line}</p>`);
    render(box("preview", paragraphs), report);
  }

  /** @param {Api.UploadOffer} offer */
  function uploadButton(offer) {
    /** @param {FieldEvent} event */
    async function onChange({ target: input }) {
      const file = input.files?.[0];
      if (file && (!offer.warning || confirm(offer.warning))) {
        showReport([`Sending ${file.name}…`]);
        showReport(
          await upload(offer, file).catch((error) => [`${file.name}: ${errorText(error)}`]),
        );
      }
      input.value = "";
    }
    return html`<label class="button">
      ${offer.label}<input class="unseen" type="file" @change=${onChange}>
    </label>`;
  }

  return async () => {
    const { downloads, uploads } = await fetchJson("files");
    const buttons = downloads.map(({ key, label }) => button(label, () => download(key)));
    const page = html`${pageTitle("Files and backups")}
      ${section("Download", "", box("tiles", buttons))}
      ${section("Upload", "", box("tiles", uploads.map(uploadButton)), report)}`;
    render(page, node);
  };
}

/** @type {(offer: Api.UploadOffer, file: File) => Promise<string[]>} */
async function upload({ key, label, most_bytes }, file) {
  const limit = `${(most_bytes / 1024).toLocaleString()} kB`;
  if (file.size > most_bytes) throw new Error(`too large: the limit is ${limit}`);
  const what = `${label}: ${file.name}`;
  const receipt = await postOnce(`files/${key}`, file, { what, meaning: what }, LONG_TIMEOUT_MS);
  return receipt.stored ? receipt.report : [...receipt.report, `Not saved: ${receipt.fault}`];
}

/** @param {string} key */
async function download(key) {
  const response = await request(`files/${key}`, { signal: deadline(LONG_TIMEOUT_MS) });
  const name = response.headers.get("Content-Disposition")?.split("''")[1] ?? key;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONG_TIMEOUT_MS);
}
