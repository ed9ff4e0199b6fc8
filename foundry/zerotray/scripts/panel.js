// Shows what to throw, and ends when the tray, the keyboard or the Roll digitally button answers.

import { inWords, shareOut } from "./throws.js";
import { askTray, TrayError } from "./tray.js";

const LONGEST_NAME = 80; // This is the tray's limit.
const AWAY = "The tray cannot be reached. Type the faces, or wait: it is being tried again.";
const HTTPS_HINT = " On an HTTPS game, use Chrome or Edge, and allow local network access.";

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Gets the faces of one throw. Throws are asked for one at a time, in order.
 * @param {Asking} asking
 * @returns {Promise<Faces | undefined>} It is undefined only if `asking.signal` aborts.
 */
export function askPlayer(asking) {
  const faces = latest.then(() => (asking.signal?.aborted ? undefined : show(asking)));
  latest = faces.catch(() => {});
  return faces;
}

/**
 * @param {Asking} asking
 * @returns {Promise<Faces | undefined>}
 */
function show({ title, lots, byTray, signal }) {
  const dice = lots.map(inWords).join(" and ");
  const inputs = lots.map((lot) => Array.from({ length: lot.count }, () => faceInput(lot)));
  const status = element("p", { role: "status" });
  const again = element("button", { type: "button", hidden: true }, "Ask the tray again");
  const digital = element("button", { type: "button" }, "Roll digitally");
  const form = element(
    "form",
    { className: "zerotray", ariaLabel: "zerotray" },
    element("h2", {}, title),
    status,
    ...lots.map((lot, index) =>
      element("fieldset", {}, element("legend", {}, inWords(lot)), ...(inputs[index] ?? [])),
    ),
    element("footer", {}, element("button", {}, "Use typed faces"), digital, again),
  );
  const closed = new AbortController();

  /** @param {string} text */
  function say(text, isTrouble = false) {
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("trouble", isTrouble);
  }

  /** @param {number | "away"} ahead */
  function report(ahead) {
    if (ahead === "away") say(AWAY + (location.protocol === "https:" ? HTTPS_HINT : ""), true);
    else if (ahead > 0) say(`Do not throw yet: the tray has ${ahead} to take before yours.`);
    else say(`Throw ${dice} into the tray.`);
  }

  return new Promise((resolve) => {
    /** @param {Faces} [faces] */
    function finish(faces) {
      closed.abort();
      form.remove();
      resolve(faces);
    }

    async function tryTray() {
      again.hidden = true;
      say("Calling the tray…");
      try {
        const answer = await askTray(wanted(title, lots), closed.signal, report);
        const values = shareOut(lots, answer.dice);
        if (!values) throw new TrayError("The tray answered with other dice.");
        finish({ values, origin: answer.origin === "digital" ? "digital" : "tray" });
      } catch (error) {
        if (closed.signal.aborted) return;
        if (!(error instanceof TrayError)) console.error(error);
        const cause = error instanceof TrayError ? error.message : "Asking the tray failed.";
        say(`${cause} You can type the faces.`, true);
        again.hidden = false;
      }
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const values = inputs.map((row) => row.map((input) => input.valueAsNumber));
      finish({ values, origin: "typed" });
    });
    digital.addEventListener("click", () => {
      const values = lots.map(({ count, term }) =>
        Array.from({ length: count }, () => term.randomFace()),
      );
      finish({ values, origin: "digital" });
    });
    again.addEventListener("click", tryTray);
    signal?.addEventListener("abort", () => finish(), { signal: closed.signal });
    document.body.append(form);
    if (byTray) tryTray();
    else say(`Throw ${dice}, and type the faces.`);
  });
}

/**
 * @param {string} title
 * @param {Lot[]} lots
 * @returns {WantedDice}
 */
function wanted(title, lots) {
  const cut = (/** @type {string} */ text) => [...text].slice(0, LONGEST_NAME).join("");
  return {
    title: cut(title),
    who: cut(game.user.name),
    dice: lots.map(({ sides, count, kind }) => ({ sides, count, kind })),
  };
}

/** @param {Lot} lot */
const faceInput = (lot) =>
  element("input", {
    type: "number",
    required: true,
    min: String(lot.least),
    max: String(lot.most),
    className: lot.kind ?? "",
    ariaLabel: `A face of the ${inWords(lot)}`,
  });

/**
 * @template {"button" | "fieldset" | "footer" | "form" | "h2" | "input" | "legend" | "p"} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}
