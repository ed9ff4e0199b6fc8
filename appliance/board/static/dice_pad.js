// Lets the GM type dice, have the tray roll them, and correct a die, in any game.

import { errorText } from "./api.js";
import { box, dice, numeral, PERCENTILE } from "./figures.js";
import { html, render } from "./libraries.js";
import { sendInput, Unanswered } from "./taps.js";
import { go, inputButton, within } from "./views.js";
import { button } from "./widgets.js";

const SHAPES = [4, 6, 8, 10, 12, 20, PERCENTILE];

/** @type {Partial<Record<Api.Kind, string>>} */
const INITIALS = { stress: "S", skill: "Sk", gear: "G" };

/** @typedef {(face: Api.Face) => unknown} OnFace */

/** The keys for the next throw, and for the one on screen. @param {Api.State} state */
export function diceButtons(state) {
  const { expected, again, marks, retakes, as_a_push: push } = state;
  const onThisState = { meaning: state.seen };
  const ask = expected?.id;
  const isSent = state.request && state.roll;
  const counted = ask && expected && diceOf(expected).length > 0;
  return box("buttons", [
    push && inputButton(push.label, { type: "retake", key: push.key }, state),
    expected && typeButton("Type dice", expected, state),
    counted &&
      inputButton(rollLabel(expected), { type: "roll", ask }, within(state, expected.title)),
    again && again.id !== ask && typeButton(again.title, again, state),
    marks.length > 0 &&
      !isSent &&
      button("Correct a die", () => correctDie(state, marks), onThisState),
    retakes.length > 0 && button("It was something else", () => retake(state), onThisState),
  ]);
}

/** @param {Api.Ask} ask */
const rollLabel = ({ who }) => `Roll for ${who || "me"}`;

/** @param {Api.State} state */
function retake(state) {
  const keys = () =>
    state.retakes.map(({ key, label }) => button(label, () => pad.send({ type: "retake", key })));
  /** @type {Pad} */
  const pad = new Pad("The last throw", state, () => ({
    body: [html`<p>It was taken as: ${state.taken_as}. What was it?</p>`, box("buttons", keys())],
    footer: [],
  }));
  pad.draw();
}

/** @type {(label: string, ask: Api.Ask, state: Api.State) => unknown} */
export const typeButton = (label, ask, state) =>
  button(label, () => typeDice(ask, state), { meaning: [label, ask, state.seen] });

/** Lists an ask's dice one by one. @param {Api.Ask} ask */
const diceOf = (ask) => ask.dice.flatMap((lot) => Array.from({ length: lot.count }, () => lot));

/** The game's kinds of one shape. @type {(state: Api.State, sides: number) => Api.Kind[]} */
function kindsOf({ die_types: types }, sides) {
  const kinds = types.filter((type) => type.sides === sides).map(({ kind }) => kind);
  return kinds.length > 0 ? kinds : ["base"];
}

/** @param {Api.Kind} kind */
const nameOf = (kind) => kind.charAt(0).toUpperCase() + kind.slice(1);

/** @param {Api.Ask} ask @param {Api.State} state */
function typeDice(ask, state) {
  const wanted = diceOf(ask);
  // A pool of d6 that the game is to judge may have any number of dice of either colour.
  const free = wanted.length === 0 || (!ask.exact && wanted.every(({ sides }) => sides === 6));
  const single = !free && wanted.length === 1;
  /** @type {Api.Face[]} */
  const faces = [];
  const shapes = SHAPES.filter((each) => state.die_types.some((type) => type.sides === each));
  let shape = 6;
  const enter = () => pad.send({ type: "enter", ask: ask.id, faces });

  /** @type {OnFace} */
  function add(face) {
    if (single) faces.length = 0;
    faces.push(face);
    return single ? enter() : pad.draw();
  }

  function keys() {
    if (free) {
      const faceKeys = kindsOf(state, shape).map((kind) => pad.keys(shape, kind, add));
      if (shapes.length < 2) return faceKeys;
      return [pad.shapeKeys(shapes, shape, (to) => (shape = to)), ...faceKeys];
    }
    const next = wanted[single ? 0 : faces.length];
    return next && pad.keys(next.sides, next.kind ?? "base", add);
  }

  function erase() {
    faces.pop();
    pad.draw();
  }

  const pad = new Pad(ask.title, state, () => ({
    body: [
      html`<p>${wanted.length > 0 ? ask.prompt : "Tap each die as it fell."}</p>`,
      !single && html`<div class="typed">${dice(faces)}</div>`,
      // Like faces are tapped quickly, which must not count as a double tap.
      html`<div class=${single ? "pad-keys" : "pad-keys repeats"}>${keys()}</div>`,
    ],
    footer: [
      wanted.length > 0 && button(rollLabel(ask), () => pad.send({ type: "roll", ask: ask.id })),
      !single && button("Erase", erase),
      !single && button("Done", enter, { style: "button main" }),
    ],
  }));
  pad.draw();
}

/**
 * Corrects the throw on screen, or an earlier `roll`. With `die`, that one is already chosen.
 * @param {Api.State} state @param {Api.Mark[]} marks
 * @param {{ roll?: number, die?: number }} which
 */
export function correctDie(state, marks, { roll, die } = {}) {
  const stress = marks.some(({ kind }) => kind === "stress");
  /** @type {Api.Mark | null | undefined} It is null for a die that the tray missed. */
  let chosen = marks.find(({ id }) => id === die || marks.length === 1);
  /** @type {number | undefined} This shape has been chosen in place of the die's own. */
  let shape;
  const allDice = [...marks, ...state.die_types, ...(state.expected?.dice ?? [])];
  const onlyD6 = allDice.every(({ sides }) => sides === 6);

  /** @param {string} label @param {Api.Mark | null} mark */
  function chooser(label, mark) {
    const choose = () => {
      chosen = mark;
      pad.draw();
    };
    return button(label, choose, { meaning: mark });
  }

  /** @param {Api.Mark} mark */
  function dieButton(mark) {
    const kind = mark.kind === "base" ? "" : `${nameOf(mark.kind)} `;
    const label = `${kind}${onlyD6 ? "" : `d${mark.sides}: `}${numeral(mark.value, mark.sides)}`;
    return chooser(label, mark);
  }

  /** With no value, the die is removed. @param {Partial<Api.Face>} face */
  async function send({ value, kind, sides }) {
    const change = { die: chosen?.id ?? null, value: value ?? null, kind, sides, roll };
    await pad.send({ type: "correct", ...change });
    if (roll !== undefined) go("table"); // The tray asks there before it changes a closed roll.
  }

  /** @param {Api.Mark | null} mark */
  function newFace(mark) {
    const sides = shape ?? (mark ?? marks[0]).sides;
    const tensDie = mark?.tens || sides !== mark?.sides;
    const kinds = kindsOf(state, sides).filter((kind) => stress || !mark || kind !== "stress");
    const read = mark ? `It was read as ${mark.value ?? "no face"}.` : "The tray missed a die.";
    return {
      body: [
        html`<p>${read} What does it show?</p>`,
        !onlyD6 && pad.shapeKeys(SHAPES, sides, (to) => (shape = to)),
        ...kinds.map((kind) => pad.keys(sides, kind, send, tensDie)),
      ],
      footer: mark ? [marks.length === 1 && missed(), button("Not a die", () => send({}))] : [],
    };
  }

  const missed = () => chooser("A die was missed", null);
  const whichDie = () => ({
    body: [html`<p>Which die is wrong?</p>`, box("buttons", marks.map(dieButton))],
    footer: [missed()],
  });
  const content = () => (chosen === undefined ? whichDie() : newFace(chosen));
  const pad = new Pad("Correct a die", state, content);
  pad.draw();
}

/** A dialog of dice keys. The tray refuses its input if the table has moved on since it opened. */
class Pad {
  #dialog = document.createElement("dialog");
  #title;
  #state;
  #content;
  #problem = "";
  #sending = false;
  /** @type {number | undefined} A d100 takes two taps: the tens, then the units. */
  #tens;

  /**
   * @param {string} title @param {Api.State} state
   * @param {() => { body: unknown[], footer: unknown[] }} content
   */
  constructor(title, state, content) {
    this.#title = title;
    this.#state = state;
    this.#content = content;
    this.#dialog.onclose = () => this.#dialog.remove();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
  }

  draw() {
    const { body, footer } = this.#content();
    const cancel = button("Cancel", () => this.#dialog.close());
    const content = html`<div class="scroll">
        <h2>${this.#title}</h2>${body.filter(Boolean)}
      </div>
      <footer>
        ${this.#problem !== "" && html`<p class="problem" role="alert">${this.#problem}</p>`}
        ${box("buttons", [cancel, ...footer])}
      </footer>`;
    render(content, this.#dialog);
  }

  /** @param {Api.Input} input */
  async send(input) {
    if (this.#sending) return;
    this.#sending = true;
    try {
      await sendInput(input, within(this.#state, this.#title));
      this.#dialog.close();
    } catch (error) {
      if (error instanceof Unanswered) this.#dialog.close(); // The page reports what became of it.
      this.#problem = errorText(error);
      this.draw();
    }
    this.#sending = false;
  }

  /** @param {number[]} shapes @param {number} current @param {(sides: number) => unknown} choose */
  shapeKeys(shapes, current, choose) {
    const key = (/** @type {number} */ sides) => {
      const press = () => {
        this.#tens = undefined;
        choose(sides);
        this.draw();
      };
      return button(`d${sides}`, press, { style: sides === current ? "button main" : "button" });
    };
    return box("buttons", shapes.map(key));
  }

  /** @param {number} sides @param {Api.Kind} kind @param {OnFace} onFace */
  keys(sides, kind, onFace, tensDie = false) {
    const initial = INITIALS[kind] ?? "";
    /** @type {(label: string, press: () => unknown) => unknown} */
    const key = (label, press) => button(label, press, { meaning: [label, sides, kind] });
    const faceKey = (/** @type {number} */ value) =>
      key(`${initial}${numeral(value, sides)}`, () => onFace({ value, kind, sides }));
    const values =
      sides === PERCENTILE
        ? Array.from({ length: 10 }, (_, index) => 10 * index)
        : Array.from({ length: sides }, (_, index) => index + 1);
    const all =
      sides === PERCENTILE && !tensDie
        ? this.#digits(onFace).map(({ label, press }) => key(label, press))
        : values.map(faceKey);
    const byColour = kind !== "base" || kindsOf(this.#state, sides).length > 1;
    return html`<div class="field">
      <span class="label">${byColour ? `${nameOf(kind)} die` : `d${sides}`}</span>
      <div class="faces" data-kind=${kind} data-sides=${sides}>${all}</div>
    </div>`;
  }

  /** @param {OnFace} onFace */
  #digits(onFace) {
    const tens = this.#tens;
    return Array.from({ length: 10 }, (_, digit) => ({
      label: tens === undefined ? `${digit}0` : `${tens}${digit}`,
      press: () => {
        this.#tens = tens === undefined ? digit : undefined;
        if (tens === undefined) return this.draw();
        return onFace({ value: 10 * tens + digit || PERCENTILE, kind: "base", sides: PERCENTILE });
      },
    }));
  }
}
