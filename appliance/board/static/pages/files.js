// Files out of the tray and into it.

import { ask, deadline, LONG_ANSWER_MS, request } from "../api.js";
import { h, paint } from "../dom.js";
import { cause, key } from "../feedback.js";
import { once } from "../taps.js";
import { title } from "../views.js";

export function filesPage() {
  const node = h("div");
  const report = h(".preview", { role: "status" });

  async function update() {
    paint(node, await ask("files"), ({ downloads, uploads }) => [
      title("Files and backups"),
      h("section", {}, h("h2.heading", {}, "Download"), h(".tiles", {}, downloads.map(download))),
      h("section", {}, h("h2.heading", {}, "Upload"), h(".tiles", {}, uploads.map(upload)), report),
    ]);
  }

  function upload(kind) {
    async function onchange({ target: input }) {
      const [file] = input.files;
      if (file && (!kind.warning || confirm(kind.warning))) {
        tell([`Sending ${file.name}…`]);
        tell(await hand(kind, file).catch((error) => [`${file.name}: ${cause(error)}`]));
      }
      input.value = "";
    }
    return h("label.key", {}, kind.label, h("input.unseen", { type: "file", onchange }));
  }

  function tell(lines) {
    report.replaceChildren(...lines.map((line) => h("p", {}, line)));
  }

  return { node, update };
}

async function hand({ key: name, label, most_bytes }, file) {
  if (file.size > most_bytes) {
    throw new Error(`too large: the limit is ${(most_bytes / 1024).toLocaleString()} kB`);
  }
  const what = `${label}: ${file.name}`;
  const answer = await once(`files/${name}`, file, { what, meaning: what }, LONG_ANSWER_MS);
  return answer.stored ? answer.report : [...answer.report, `Not saved: ${answer.fault}`];
}

function download({ key: name, label }) {
  return key(label, async () => {
    const response = await request(`files/${name}`, { signal: deadline(LONG_ANSWER_MS) });
    const [, saveAs] = response.headers.get("Content-Disposition").split("''");
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: decodeURIComponent(saveAs) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
