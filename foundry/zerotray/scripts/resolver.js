// Puts real faces into the terms of a roll, before Foundry would fill them at random.

import { takeLabel } from "./labels.js";
import { askPlayer } from "./panel.js";
import { fitsTray, intoThrows, kindOf, lotOf } from "./throws.js";

export const METHOD = "zerotray";
const PRIVATE_MODES = ["gmroll", "blindroll", "selfroll"];

/**
 * Foundry uses this when the tray is the user's only interactive method, manual entry aside.
 * It never opens the stock window, because closing that fills the empty slots at random.
 */
export class TrayResolver extends foundry.applications.dice.RollResolver {
  /** @override */
  async awaitFulfillment() {
    await fill(this.roll, this.roll.terms);
  }

  /** @override @param {DiceTerm} term */
  async addTerm(term) {
    await fill(this.roll, [term]);
  }

  /**
   * @override
   * @param {DiceTerm} term
   * @param {string} _method
   * @param {ExtraDie} [options]
   */
  async resolveResult(term, _method, options) {
    return oneMore(this.roll, term, options);
  }
}

/** @param {Roll} roll @param {foundry.dice.terms.RollTerm[]} terms */
async function fill(roll, terms) {
  const lots = [...new Set(Roll.defaultImplementation.identifyFulfillableTerms(terms))]
    .map((term) => lotOf(roll, term, Math.abs(term.number ?? 0) - term.results.length))
    .filter((lot) => lot.count > 0);
  for (const [term, { values, origin }] of await facesFor(titleOf(roll), lots)) {
    term.results.push(...values.map((result) => ({ result, active: true })));
    // The roll's tooltip in the chat names this method.
    if (origin !== "digital") term.method = origin === "tray" ? METHOD : "manual";
  }
}

/** @param {Roll} roll @param {DiceTerm} term @param {ExtraDie} [options] */
async function oneMore(roll, term, options) {
  const why = options?.explode ? "Exploding die" : options?.reroll ? "Reroll" : "One more die";
  const faces = await facesFor(`${why} · ${titleOf(roll)}`, [lotOf(roll, term, 1)]);
  return faces.get(term)?.values[0];
}

/**
 * @param {string} title
 * @param {Lot[]} lots
 * @param {AbortSignal} [signal]
 */
async function facesFor(title, lots, signal) {
  const forTray = lots.filter((lot) => methodOf(lot.term) === METHOD && fitsTray(lot));
  const toType = lots.filter((lot) => !forTray.includes(lot));
  const throws = [...intoThrows(forTray), ...(toType.length > 0 ? [toType] : [])];
  /** @type {Map<DiceTerm, {values: number[], origin: Faces["origin"]}>} */
  const found = new Map();
  for (const [index, thrown] of throws.entries()) {
    const flavours = thrown.map((lot) => lot.term.flavor).filter((text) => text && isPublic());
    const which = [`${index + 1} of ${throws.length}`, ...flavours].join(", ");
    const part = throws.length > 1 ? ` (${which})` : "";
    const byTray = thrown !== toType;
    const faces = await askPlayer({ title: title + part, lots: thrown, byTray, signal });
    if (!faces) break;
    if (faces.origin === "digital") ui.notifications.info("zerotray: those dice were digital.");
    for (const [place, { term }] of thrown.entries()) {
      const before = found.get(term);
      found.set(term, {
        values: [...(before?.values ?? []), ...(faces.values[place] ?? [])],
        origin: before && before.origin !== "tray" ? before.origin : faces.origin,
      });
    }
  }
  return found;
}

/** @param {DiceTerm} term */
function methodOf(term) {
  /** @type {Record<string, string | undefined>} */
  const chosen = game.settings.get("core", "diceConfiguration");
  return chosen[term.denomination] || CONFIG.Dice.fulfillment.defaultMethod;
}

const isPublic = () => !PRIVATE_MODES.includes(game.settings.get("core", "rollMode"));

/** Everyone sees the tray's screen, so a private roll is not named. @param {Roll} roll */
function titleOf(roll) {
  const flavour = "flavor" in roll.options ? roll.options.flavor : "";
  const label = flavour ? undefined : takeLabel(roll);
  if (!isPublic() || label?.isPrivate) return "Private roll";
  const html = String(flavour || label?.text || "");
  const text = new DOMParser().parseFromString(html, "text/html").body.textContent.trim();
  // The formula of base and Stress dice would only repeat what the tray says to throw.
  return text || (roll.dice.some((term) => kindOf(roll, term)) ? "Roll" : roll.formula);
}

/** @type {WeakMap<object, {closed: AbortController, asked: Set<DiceTerm>, waits: boolean}>} */
const helped = new WeakMap();

/**
 * With a second interactive method, such as Bluetooth dice, Foundry opens its stock window.
 * This fills the tray's slots in it. Slots know no colour, so they are filled in the terms' order.
 * @param {StockResolver} resolver
 */
export async function helpStockResolver(resolver) {
  const { roll } = resolver;
  let help = helped.get(resolver);
  if (!help) {
    help = { closed: new AbortController(), asked: new Set(), waits: false };
    helped.set(resolver, help);
    const stock = resolver.resolveResult.bind(resolver);
    resolver.resolveResult = (term, method, options) =>
      method === METHOD ? oneMore(roll, term, options) : stock(term, method, options);
  }
  const { asked, closed } = help;
  const lots = [...resolver.fulfillable.values()]
    .filter(({ term, method }) => method === METHOD && !asked.has(term))
    .map(({ term }) => lotOf(roll, term, Math.max(0, (term.number ?? 0) - term.results.length)));
  if (lots.length === 0) return;
  for (const { term } of lots) asked.add(term);
  help.waits = true;
  const faces = await facesFor(titleOf(roll), lots, closed.signal);
  help.waits = false;
  if (closed.signal.aborted) return;
  for (const { term } of lots) {
    for (const value of faces.get(term)?.values ?? []) {
      resolver.registerResult(METHOD, term.denomination, value);
    }
  }
}

/** @param {StockResolver} resolver */
export function stopHelping(resolver) {
  const help = helped.get(resolver);
  if (help?.waits) {
    ui.notifications.warn("zerotray: the tray had not answered, so Foundry rolled its dice.");
  }
  help?.closed.abort();
}
