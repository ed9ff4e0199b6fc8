// The only module that imports from vendor/. Its types are in libraries.d.ts.

import { html as litHtml, nothing } from "./vendor/lit-html/lit-html.js";

export { createParser } from "./vendor/eventsource-parser/index.js";
export { keyed } from "./vendor/lit-html/directives/keyed.js";
export { live } from "./vendor/lit-html/directives/live.js";
export { repeat } from "./vendor/lit-html/directives/repeat.js";
export { noChange, render } from "./vendor/lit-html/lit-html.js";

/** A lit-html template, in which `false` draws nothing. Values are always text, never markup. */
export const html = (strings, ...values) =>
  litHtml(strings, ...values.map((value) => (value === false ? nothing : value)));
