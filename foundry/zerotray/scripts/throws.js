// Works out which dice a roll needs, and divides them into throws.

const SIDES = [4, 6, 8, 10, 12, 20, 100];
const MOST_DICE = 40; // This is the tray's limit for one request.
const NEARLY_ZERO = 1e-9;
/** @type {Record<string, Kind | undefined>} */
const ALIEN_KINDS = { b: "base", s: "stress" };
const KIND_WORDS = { base: "base", stress: "Stress" };

/**
 * @param {Roll} roll
 * @param {DiceTerm} term
 * @param {number} count
 * @returns {Lot}
 */
export function lotOf(roll, term, count) {
  // A coin runs from 0 and a Fate die from -1.
  const ends = [NEARLY_ZERO, 1 - NEARLY_ZERO].map((chance) => term.mapRandomFace(chance));
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return { term, count, sides: term.faces ?? most, least, most, kind: kindOf(roll, term) };
}

/** @param {Lot} lot */
export const fitsTray = ({ sides, least }) => least === 1 && SIDES.includes(sides);

/**
 * Returns the colour of a term's dice, or undefined if any colour will do.
 * @param {Roll} roll
 * @param {DiceTerm} term
 * @returns {Kind | undefined}
 */
export function kindOf(roll, term) {
  /** @type {string} */
  const system = game.system.id;
  if (system === "alienrpg") {
    const { DENOMINATION } = /** @type {typeof foundry.dice.terms.DiceTerm} */ (term.constructor);
    return ALIEN_KINDS[DENOMINATION];
  }
  if (system !== "zero-engine") return undefined;
  // A lone term is base dice, a push of Stress dice or a Panic die, so it takes any colour.
  // A d66 is written like one base and one Stress die. The base die is then the tens.
  const [base, operator, stress, ...rest] = roll.terms;
  const isPool = isD6(base) && operator?.formula.trim() === "+" && isD6(stress) && !rest.length;
  if (isPool && term === base) return "base";
  return isPool && term === stress ? "stress" : undefined;
}

/** @param {unknown} term */
const isD6 = (term) => term instanceof foundry.dice.terms.Die && term.faces === 6;

/**
 * Puts as many lots in each throw as can be told apart in the tray.
 * @param {Lot[]} lots
 * @returns {Lot[][]}
 */
export function intoThrows(lots) {
  /** @type {Lot[][]} */
  const throws = [];
  for (const lot of lots.flatMap(inHandfuls)) {
    const open = throws.find(
      (others) =>
        !others.some((other) => looksLike(lot, other)) && inHand([...others, lot]) <= MOST_DICE,
    );
    if (open) open.push(lot);
    else throws.push([lot]);
  }
  return throws;
}

/**
 * Two d100 in one throw would not show which tens die goes with which d10.
 * @param {Lot} lot
 * @returns {Lot[]}
 */
function inHandfuls(lot) {
  const most = lot.sides === 100 ? 1 : MOST_DICE;
  return Array.from({ length: Math.ceil(lot.count / most) }, (_, index) => ({
    ...lot,
    count: Math.min(most, lot.count - index * most),
  }));
}

/** @param {Lot[]} lots */
const inHand = (lots) =>
  lots.reduce((sum, lot) => sum + lot.count * (lot.sides === 100 ? 2 : 1), 0);

/** @param {Lot} one @param {Lot} other */
function looksLike(one, other) {
  const shape = (/** @type {Lot} */ { sides }) => (sides === 100 ? 10 : sides);
  return shape(one) === shape(other) && !(one.kind && other.kind && one.kind !== other.kind);
}

/**
 * Returns the faces for each lot, or undefined if these are not the dice that were asked for.
 * @param {Lot[]} lots
 * @param {TrayDie[]} dice
 */
export function shareOut(lots, dice) {
  const faces = lots.map(({ sides, kind }) =>
    dice
      .filter((die) => die.sides === sides && (!kind || die.kind === kind))
      .map((die) => die.value),
  );
  return lots.every((lot, index) => faces[index]?.length === lot.count) ? faces : undefined;
}

/** Returns words such as "5 base" or "2 d8". @param {Lot} lot */
export function inWords({ count, kind, term, sides, least }) {
  if (kind) return `${count} ${KIND_WORDS[kind]}`;
  return `${count} d${least === 1 ? sides : term.denomination}`;
}
