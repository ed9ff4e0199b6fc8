// Draws the game's pages, which arrive as data. See appliance/games/views.py.

import { box, portrait, stats, tags } from "./figures.js";
import { openForm } from "./form.js";
import { html } from "./libraries.js";
import { sendInput } from "./taps.js";
import { button } from "./widgets.js";

/** @param {string} route */
export const go = (route) => location.assign(`#/${route}`);

/** The tab that a phone starts on. @param {Pick<Context, "seat">} context */
export const homeOf = ({ seat }) => (seat === "gm" || seat === "table" ? "table" : "me");

/**
 * A label such as "3" says little alone.
 * @type {(context: Context, ...titles: string[]) => Context}
 */
export const within = (context, ...titles) => ({
  ...context,
  titles: [...(context.titles ?? []), ...titles],
});

/** @param {string} label @param {Api.Input} input @param {Context} context */
export function inputButton(label, input, context, note = "") {
  const tap = within(context, label, note);
  const words = html`<span>${label}</span>${note && html`<small>${note}</small>`}`;
  return button(words, () => sendInput(input, tap), { meaning: [input, tap.titles] });
}

/**
 * A table link can only read, so it gets no other button. A player is sent only their own.
 * @param {Api.Button} offered @param {Context} context @param {unknown} label
 */
function gameButton(offered, context, label = offered.label, style = "button") {
  const toRead = offered.type === "go" && !offered.to_act && !offered.page.startsWith("tray/");
  if (context.seat === "guest" || (context.seat === "table" && !toRead)) return null;
  const tap = within(context, offered.label);
  async function press() {
    if (offered.type === "go") return go(`page/${encodeURIComponent(offered.page)}`);
    const { type, action, entries } = offered;
    if (type === "fill") return openForm(action, entries, tap);
    await sendInput({ type: "act", action, entries }, tap);
    if (offered.type === "do" && offered.to_table) go(homeOf(context));
  }
  return button(label, press, { tone: offered.tone, style, meaning: offered });
}

/** @type {(list: Api.Button[], context: Context) => unknown[]} */
export const gameButtons = (list, context) =>
  list.map((each) => gameButton(each, context)).filter(Boolean);

/** @type {(heading: string, text: string, ...rest: unknown[]) => unknown} */
export function section(heading, text, ...rest) {
  const head = heading && html`<h2 class="heading">${heading}</h2>`;
  const parts = [head, text && html`<p class="text">${text}</p>`, ...rest];
  return parts.some(Boolean) ? html`<section>${parts.map((part) => part || null)}</section>` : null;
}

/** @type {(part: Partial<Api.Section>, context: Context) => unknown} */
export function gameSection({ title = "", text = "", buttons = [], rows = [], ...part }, context) {
  const drawnRows = rows.map((each) => row(each, within(context, each.title)));
  return section(
    title,
    text,
    box("panel", [stats(part.stats ?? [])]),
    box("buttons", gameButtons(buttons, context)),
    box("rows", drawnRows),
  );
}

/** @type {(row: Api.Row, context: Context) => unknown} */
function row({ title, note, tap, buttons, tone, ...row }, context) {
  const text = box("words", [html`<h3>${title}</h3>`, note && html`<p class="note">${note}</p>`]);
  const words = box("named", [portrait(row.portrait), text]);
  const isNumberPad = buttons.every(({ label }) => label.length <= 2);
  return html`<article class="row" data-tone=${tone}>
    ${(tap && gameButton(tap, context, words, "opens")) ?? words}
    ${stats(row.stats)} ${tags(row.tags)}
    ${box(isNumberPad ? "buttons pad" : "buttons", gameButtons(buttons, context))}
  </article>`;
}

/** @type {(spotlight: Api.Spotlight, context: Context) => unknown} */
export function turnOrder({ order, order_title }, context) {
  const people = order.map(({ name, condition, tone, tap, acting, targeted, out, ...person }) => {
    const note = [acting && "Up now", targeted && "Target", condition].filter(Boolean);
    const words = html`${portrait(person.portrait)}
      <span class="words"><span>${name}</span><small data-tone=${tone}>${note.join(" · ")}</small></span>`;
    const style = ["person", acting && "acting", targeted && "targeted", out && "out"]
      .filter(Boolean)
      .join(" ");
    return (
      (tap && gameButton(tap, context, words, style)) ?? html`<div class=${style}>${words}</div>`
    );
  });
  const heading = ["Turn order", order_title].filter(Boolean).join(" · ");
  return order.length > 0 ? section(heading, "", box("tiles", people)) : null;
}

/** @param {string} text */
export const pageTitle = (text) => html`<div class="title">
  <button class="back" aria-label="Back" @click=${() => history.back()}></button><h1>${text}</h1>
</div>`;
