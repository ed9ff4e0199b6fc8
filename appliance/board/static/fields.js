// Draws one control for each kind of field in appliance/games/forms.py.

import { html, live, noChange } from "./libraries.js";

const MOST_CHIPS = 10; // More would fill a phone's screen, so they become a list.
const ONE_LINE = 120; // Text that may be longer, in characters, gets several lines.

/** @type {(field: Api.Field, change: OnEntry) => unknown} */
export function control(field, change) {
  if (field.type === "number") return number(field, change);
  if (field.type === "words") return labelled(field, words(field, change));
  if (field.type === "switch") return labelled(field, toggle(field, change), "field inline");
  if (field.type === "several" || field.options.length <= MOST_CHIPS) return chips(field, change);
  return labelled(field, select(field, change));
}

/** @param {Api.Field} field @param {unknown} input */
const labelled = ({ label }, input, style = "field") =>
  html`<label class=${style}><span class="label">${label}</span>${input}</label>`;

/** Text that is being typed, or is out of range, is left alone. @param {Api.Field} field */
function textOf({ name, value }) {
  const input = document.querySelector(`dialog [name="${CSS.escape(name)}"]`);
  const leave = input && (input === document.activeElement || input.matches(":invalid"));
  return leave ? noChange : live(String(value));
}

/** @type {(field: Api.Pick, change: OnEntry) => unknown} */
const select = (field, change) => html`
  <select @change=${(/** @type {FieldEvent} */ { target }) => change(target.value)}>
    ${field.options.map(
      ({ value, label, note }) => html`
      <option value=${value} .selected=${live(value === field.value)}>
        ${note ? `${label} · ${note}` : label}
      </option>`,
    )}
  </select>`;

/** @type {(field: Api.Pick | Api.PickSeveral, change: OnEntry) => unknown} */
function chips({ type, name, label, options, value: chosen }, change) {
  /** @param {{ currentTarget: Element }} event */
  function onChange({ currentTarget }) {
    const checked = [...currentTarget.querySelectorAll("input")].filter((each) => each.checked);
    change(type === "pick" ? checked[0].value : checked.map(({ value }) => value));
  }
  const all = options.map(
    ({ value, label, note }) => html`<label class="chip">
      <input type=${type === "pick" ? "radio" : "checkbox"} name=${name} value=${value}
        .checked=${live([chosen].flat().includes(value))}>
      <span>${label}</span>${note && html`<small>${note}</small>`}
    </label>`,
  );
  return html`<fieldset class="field" @change=${onChange}>
    <legend class="label">${label}</legend><div class="chips">${all}</div>
  </fieldset>`;
}

/** @type {(field: Api.Number, change: OnEntry) => unknown} */
function number(field, change) {
  const { name, label, least, most } = field;
  /** @param {{ target: HTMLInputElement }} event */
  const onInput = ({ target }) => target.validity.valid && change(target.valueAsNumber);
  /** @param {number} by */
  const step =
    (by) =>
    (/** @type {{ target: Element }} */ { target }) => {
      const input = /** @type {HTMLInputElement} */ (target.parentElement?.querySelector("input"));
      input.stepUp(by);
      onInput({ target: input });
    };
  const keypad = least >= 0 && "numeric"; // A phone's numeric pad has no minus.
  return html`<div class="field inline"><span class="label">${label}</span><div class="stepper">
    <button type="button" class="button" aria-label="Less ${label}" @click=${step(-1)}>−</button>
    <input type="number" required name=${name} min=${least} max=${most} inputmode=${keypad}
      aria-label=${label} .value=${textOf(field)} @input=${onInput} @focus=${selectAll}>
    <button type="button" class="button" aria-label="More ${label}" @click=${step(1)}>+</button>
  </div></div>`;
}

/** @param {FieldEvent} event */
export const selectAll = ({ target }) => target.select();

/** @type {(field: Api.Switch, change: OnEntry) => unknown} */
const toggle = ({ value }, change) => html`
  <input type="checkbox" role="switch" .checked=${live(value)}
    @change=${(/** @type {FieldEvent} */ { target }) => change(target.checked)}>`;

/** @type {(field: Api.Words, change: OnEntry) => unknown} */
function words(field, change) {
  const { name, longest } = field;
  /** @param {FieldEvent} event */
  const onInput = ({ target }) => change(target.value);
  return longest > ONE_LINE
    ? html`<textarea name=${name} maxlength=${longest} autocomplete="off"
        .value=${textOf(field)} @input=${onInput}></textarea>`
    : html`<input name=${name} maxlength=${longest} autocomplete="off"
        .value=${textOf(field)} @input=${onInput}>`;
}
