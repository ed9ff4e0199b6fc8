// Everything is built from nodes, never from markup, so names stay text.

/** `h("button.wide", { onclick }, "Label")`. Absent children and attributes are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

/** A box that is left out when it would be empty. */
export function box(selector, ...children) {
  return present(children).length > 0 && h(selector, {}, children);
}

const painted = new WeakMap();

/** Redraws only if `data` has changed, so that a button is not replaced under a finger. */
export function paint(node, data, draw) {
  const text = JSON.stringify(data);
  if (painted.get(node) === text) return;
  painted.set(node, text);
  node.replaceChildren(...present([draw(data)]));
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
