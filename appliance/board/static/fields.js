// One control for each kind of field in appliance/games/forms.py.

import { h } from "./dom.js";

const MOST_CHIPS = 10;
const ONE_LINE = 120;

/** Gives `{ node, show(value) }`. The control calls `change(value)`, and ignores `show` mid-word. */
export function control(field, change) {
  return { pick, several: chips, number, switch: toggle, words }[field.type](field, change);
}

function labelled(field, ...parts) {
  return h("label.field", {}, h("span.label", {}, field.label), parts);
}

function pick(field, change) {
  if (field.options.length <= MOST_CHIPS) return chips(field, change);
  const options = field.options.map(({ value, label, note }) =>
    h("option", { value }, note ? `${label} · ${note}` : label),
  );
  const select = h("select", { onchange: () => change(select.value) }, options);
  return { node: labelled(field, select), show: (value) => (select.value = value) };
}

function chips(field, change) {
  const type = field.type === "pick" ? "radio" : "checkbox";
  function onchange() {
    const chosen = inputs.filter((input) => input.checked).map((input) => input.value);
    change(type === "radio" ? chosen[0] : chosen);
  }
  const inputs = field.options.map(({ value }) =>
    h("input", { type, name: field.name, value, onchange }),
  );
  const labels = field.options.map(({ label, note }, index) =>
    h("label.chip", {}, inputs[index], h("span", {}, label), note && h("small", {}, note)),
  );
  return {
    node: h("fieldset.field", {}, h("legend.label", {}, field.label), h(".chips", {}, labels)),
    show: (value) => inputs.forEach((input) => (input.checked = [value].flat().includes(input.value))),
  };
}

function number(field, change) {
  const oninput = () => input.validity.valid && change(input.valueAsNumber);
  const input = h("input", {
    type: "number",
    required: true,
    min: field.least,
    max: field.most,
    inputmode: field.least >= 0 && "numeric", // A phone's numeric pad has no minus.
    "aria-label": field.label,
    oninput,
    onfocus: () => input.select(),
  });
  function stepper(sign, label, step) {
    function onclick() {
      step();
      oninput();
    }
    return h("button.key", { type: "button", "aria-label": `${label} ${field.label}`, onclick }, sign);
  }
  const keys = h(
    ".stepper",
    {},
    stepper("−", "Less", () => input.stepDown()),
    input,
    stepper("+", "More", () => input.stepUp()),
  );
  return {
    node: h(".field.inline", {}, h("span.label", {}, field.label), keys),
    show: unlessTyping(input),
  };
}

function toggle(field, change) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => change(input.checked),
  });
  const node = labelled(field, input);
  node.classList.add("inline");
  return { node, show: (value) => (input.checked = value) };
}

function words(field, change) {
  const input = h(field.longest > ONE_LINE ? "textarea" : "input", {
    maxlength: field.longest,
    autocomplete: "off",
    oninput: () => change(input.value),
  });
  return { node: labelled(field, input), show: unlessTyping(input) };
}

function unlessTyping(input) {
  return (value) => input === document.activeElement || (input.value = value);
}
