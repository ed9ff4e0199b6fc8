// Learns what a roll is for in `zero-engine` and `alienrpg`. Neither gives its Roll a flavour: the
// label is an argument of the method that makes the roll, so that method is watched.

/** @type {Set<Label>} These calls have begun, and have not yet made their roll. */
const pending = new Set();

/** Call this once the system has registered its sheets. */
export function watchLabels() {
  /** @type {string} */
  const system = game.system.id;
  if (system === "alienrpg") {
    const roller = Reflect.get(game, "alienrpg")?.yze;
    watch(roller, "yzeRoll", ([, blind, , text]) => ({ text, isPrivate: Boolean(blind) }));
  } else if (system === "zero-engine") {
    const sheets = Object.values(CONFIG.Actor.sheetClasses).flatMap((each) => Object.values(each));
    for (const sheet of new Set(sheets.map(({ cls }) => cls.prototype))) {
      watch(sheet, "_rollYZEDice", ([, text]) => ({ text, isPrivate: false }));
    }
  }
}

/**
 * Gives a call's label to its first pool only, as a Panic roll may follow within the call.
 * With two of the system's dialogs open, nothing says whose roll this is, so it gets no label.
 * @param {Roll} roll
 */
export function takeLabel(roll) {
  const [label, other] = pending;
  if (!label || other || roll.dice.some((term) => term.faces !== 6)) return undefined;
  pending.delete(label);
  return label;
}

/**
 * A version of the system that lacks the method is left alone.
 * @param {any} owner
 * @param {string} name
 * @param {(details: unknown[]) => Label} labelIn
 */
function watch(owner, name, labelIn) {
  if (!owner || !Object.hasOwn(owner, name)) return;
  const original = owner[name];
  owner[name] = async function (/** @type {unknown[]} */ ...details) {
    const label = labelIn(details);
    pending.add(label);
    try {
      return await original.apply(this, details);
    } finally {
      pending.delete(label);
    }
  };
}
