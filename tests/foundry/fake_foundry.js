// Stands in for the parts of Foundry VTT 13 that a roll passes through, with their traps.
// It is our own code, written to the behaviour that docs/develop/foundry-module.md lists.

const hooks = {};
const settings = new Map([
  ["core.diceConfiguration", {}],
  ["core.rollMode", "publicroll"],
]);

/** A test sees every face that was drawn at random, and every notification. */
window.seen = { randomFaces: 0, notifications: [] };
const notify = (text) => seen.notifications.push(text);
window.ui = { notifications: { info: notify, warn: notify, error: notify } };

window.Hooks = {
  on: (name, handler) => {
    hooks[name] = [...(hooks[name] ?? []), handler];
  },
  once: (name, handler) => Hooks.on(name, handler),
  callAll: (name, ...details) => {
    for (const handler of hooks[name] ?? []) handler(...details);
  },
};

window.game = {
  system: { id: "worldbuilding" },
  user: { name: "Ana", hasPermission: () => true },
  settings: {
    register: (scope, key, options) => settings.set(`${scope}.${key}`, options.default),
    set: (scope, key, value) => settings.set(`${scope}.${key}`, value),
    get(scope, key) {
      if (!settings.has(`${scope}.${key}`)) throw new Error(`${key} is not a registered setting`);
      return settings.get(`${scope}.${key}`);
    },
  },
};

const methods = { mersenne: { label: "Digital" }, manual: { label: "Manual", interactive: true } };
window.CONFIG = { Dice: { fulfillment: { methods, defaultMethod: "" } } };

const chosen = () => game.settings.get("core", "diceConfiguration");
const methodOf = (term) => chosen()[term.denomination] || CONFIG.Dice.fulfillment.defaultMethod;

class DiceTerm {
  static DENOMINATION = "";
  results = [];
  #method;

  constructor(number, faces, explodes, flavor) {
    Object.assign(this, { count: number, faces, explodes, flavor: flavor ?? "" });
  }

  /** It is undefined until an inner roll, as in (1d4)d6, has been evaluated. */
  get number() {
    return this.count instanceof Roll ? this.count.total : this.count;
  }

  get denomination() {
    return this.constructor.DENOMINATION;
  }

  get formula() {
    return `${this.number}d${this.faces}`;
  }

  get method() {
    return this.#method;
  }

  set method(method) {
    this.#method ??= method;
  }

  mapRandomFace(chance) {
    return Math.ceil((1 - chance) * this.faces);
  }

  randomFace() {
    seen.randomFaces++;
    return this.mapRandomFace(Math.random());
  }

  async evaluate(resolver) {
    if (this.count instanceof Roll) await this.count.evaluateTerms(resolver);
    if (resolver && !this._id) await resolver.addTerm(this);
    while (this.results.length < this.number) await this.roll(resolver, {});
    for (const { result } of this.results) {
      if (this.explodes && result === this.faces) await this.roll(resolver, { explode: true });
    }
  }

  async roll(resolver, options) {
    const method = methodOf(this);
    const isAsked = resolver && methods[method]?.interactive;
    const result = isAsked ? await resolver.resolveResult(this, method, options) : undefined;
    this.results.push({ result: result ?? this.randomFace(), active: true });
  }
}

class Die extends DiceTerm {
  static DENOMINATION = "d";

  get denomination() {
    return `d${this.faces}`;
  }
}

class FateDie extends DiceTerm {
  static DENOMINATION = "f";

  mapRandomFace(chance) {
    return Math.ceil(chance * 3 - 2);
  }
}

// As in alienrpg, both have the denomination d6.
class AlienBase extends Die {
  static DENOMINATION = "b";
}
class AlienStress extends Die {
  static DENOMINATION = "s";
}

class RollResolver {
  fulfillable = new Map();
  rendered = false;
  #roll;
  #slots = [];
  #resolve;

  constructor(roll) {
    this.#roll = roll;
  }

  get roll() {
    return this.#roll;
  }

  awaitFulfillment() {
    return this.#ask(this.roll.terms);
  }

  addTerm(term) {
    return this.#ask([term]);
  }

  /** A slot knows its method and denomination, but no colour. */
  registerResult(method, denomination, result) {
    const slot = this.#slots.find(
      ({ term, value }) =>
        term.method === method && term.denomination === denomination && value === undefined,
    );
    if (!slot) return notify(`${denomination} was not needed`) && false;
    slot.value = result;
    if (this.#slots.every(({ term, value }) => value && term.method !== "manual")) this.#submit();
    return true;
  }

  /** The stock window adds a read-only slot, and no hook tells of it. */
  resolveResult() {
    return new Promise(() => {});
  }

  async close() {
    const wasOpen = this.rendered;
    this.rendered = false;
    this.#submit();
    if (wasOpen) Hooks.callAll("closeRollResolver", this);
  }

  async #ask(terms) {
    const found = Roll.identifyFulfillableTerms(terms);
    if (found.length === 0) return;
    for (const term of found) {
      term._id = `term-${this.fulfillable.size}`;
      term.method = methodOf(term);
      this.fulfillable.set(term._id, { id: term._id, term, method: term.method });
      this.#slots.push(...Array.from({ length: term.number }, () => ({ term })));
    }
    window.stockWindow = this;
    setTimeout(() => {
      this.rendered = true;
      Hooks.callAll("renderRollResolver", this);
    });
    await new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  #submit() {
    for (const { term, value } of this.#slots.splice(0)) {
      term.results.push({ result: value ?? term.randomFace(), active: true });
    }
    this.#resolve?.();
  }
}

const TERM = /^(\d+|\(.+\))d(\d+|[bsf])(x?)(?:\[(.+)\])?$/;
const BY_LETTER = { b: [AlienBase, 6], s: [AlienStress, 6], f: [FateDie, 3] };

function termOf(text) {
  const [, number, faces, explodes, flavor] = TERM.exec(text) ?? [];
  if (!number) return { formula: text === "+" ? " + " : text };
  const [Term, sides] = BY_LETTER[faces] ?? [Die, Number(faces)];
  const count = number.startsWith("(") ? new Roll(number.slice(1, -1)) : Number(number);
  return new Term(count, sides, Boolean(explodes), flavor);
}

class Roll {
  static defaultImplementation = Roll;

  constructor(formula, _data = {}, options = {}) {
    this.terms = formula.split(/\s*(\+)\s*/).map(termOf);
    Object.assign(this, { formula, options });
  }

  get dice() {
    return this.terms.filter((term) => term instanceof DiceTerm);
  }

  static get resolverImplementation() {
    const isInteractive = (method) => method !== "manual" && methods[method]?.interactive;
    const [first, second] = new Set(Object.values(chosen()).filter(isInteractive));
    return (!second && methods[first]?.resolver) || RollResolver;
  }

  static identifyFulfillableTerms(terms) {
    return terms
      .flatMap((term) => [term, ...(term.count instanceof Roll ? term.count.dice : [])])
      .filter((term) => term instanceof DiceTerm && term.number)
      .filter((term) => methods[methodOf(term)]?.interactive);
  }

  async evaluate() {
    const resolver = new Roll.resolverImplementation(this);
    await resolver.awaitFulfillment();
    await this.evaluateTerms(resolver);
    resolver.close();
    return this;
  }

  async evaluateTerms(resolver) {
    for (const term of this.dice) await term.evaluate(resolver);
    this.total = this.dice.flatMap((term) => term.results).reduce((n, r) => n + r.result, 0);
  }
}

window.Roll = Roll;
window.foundry = { applications: { dice: { RollResolver } }, dice: { terms: { DiceTerm, Die } } };

// Each system is told a roll's label, and passes none to its Roll.
class ZeroEngineSheet {
  async _rollYZEDice(base, _label) {
    if (window.dialogs) await new Promise((confirm) => dialogs.push(confirm));
    return new Roll(`${base}d6 + 2d6`, {}).evaluate();
  }
}
CONFIG.Actor = { sheetClasses: { character: { "zero-engine.sheet": { cls: ZeroEngineSheet } } } };
window.sheet = new ZeroEngineSheet();
game.alienrpg = {
  yze: {
    yzeRoll: (_type, _blind, _push, _label, base, _colour, stress) =>
      new Roll(`${base}db+${stress}ds`).evaluate(),
  },
};

// Foundry serves plain HTTP on a LAN, where a page has neither of these.
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;

const manifest = await (await fetch("modules/zerotray/module.json")).json();
for (const style of manifest.styles) {
  const link = { rel: "stylesheet", href: `modules/zerotray/${style}` };
  document.head.append(Object.assign(document.createElement("link"), link));
}
for (const script of manifest.esmodules) await import(`./modules/zerotray/${script}`);
Hooks.callAll("init");
window.ready = true;
