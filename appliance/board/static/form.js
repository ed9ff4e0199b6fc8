// An action's form, in a sheet over the page. The tray offers it afresh after every change.

import { ask, Refused } from "./api.js";
import { h, paint } from "./dom.js";
import { cause } from "./feedback.js";
import { control } from "./fields.js";
import { switched } from "./source.js";
import { send, Unanswered } from "./taps.js";

const offer = (action, entries) => ask("form", "POST", { action, entries });
const valuesOf = (form) => Object.fromEntries(form.fields.map((each) => [each.name, each.value]));

let sheet = null;

export async function openForm(action, preset, tap) {
  const form = await offer(action, preset);
  const news = switched(tap, form);
  if (news) throw new Error(news);
  sheet?.close();
  sheet = new Sheet(action, preset, form);
}

/** The table has changed under the form, if one is open. */
export function refreshForm(state) {
  sheet?.refresh(state);
}

/** What has changed between two offers for the same entries, if it alters what the form means. */
function difference(before, after) {
  if (before.title !== after.title) return `This was “${before.title}”, and is now “${after.title}”.`;
  if (after.edits) return null;
  const old = valuesOf(before);
  const changed = ({ name, value }) => JSON.stringify(old[name]) !== JSON.stringify(value);
  const labels = after.fields.filter(changed).map(({ label }) => label);
  return labels.length > 0 ? `The table has changed since you opened this: ${labels.join(", ")}.` : null;
}

class Sheet {
  #action;
  #preset;
  /** The offer that the form was opened with, or that the person has since been told about. */
  #opened;
  /** The offer on screen, and the entries that it was made for. */
  #drawn;
  /** The latest state of the table that the form has been told of. */
  #latest;
  /** Only what was touched is sent, so that another person's edit of another field stands. */
  #changed = {};
  #offers = 0;
  #sending = false;
  /** Whether the form has come to mean something else, and waits to be updated. */
  #outdated = false;
  /** Why the last sending failed. It shows until a field is changed. */
  #failure = "";
  #controls = new Map();
  #title = h("h1");
  #fields = h(".fields");
  #preview = h(".preview");
  #problem = h("p.problem", { role: "alert" });
  #submit = h("button.key.main", { type: "submit" });
  #dialog;

  constructor(action, preset, form) {
    this.#action = action;
    this.#preset = preset;
    this.#opened = this.#latest = form;
    const cancel = h("button.key", { type: "button", onclick: () => this.close() }, "Cancel");
    const body = h(
      "form",
      { onsubmit: (event) => this.#onSubmit(event) },
      // The focus starts here, or a phone would raise its keyboard over the form.
      h(".scroll", { tabindex: -1, autofocus: true }, this.#title, this.#fields, this.#preview),
      h("footer", {}, this.#problem, h(".keys", {}, cancel, this.#submit)),
    );
    this.#dialog = h("dialog", { onclose: () => this.#dialog.remove() }, body);
    this.#draw(form);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** Offers the form again. One that has come to mean something else stays as it was, and says so. */
  async refresh(state = this.#latest) {
    this.#latest = state;
    if (this.#sending || !this.#dialog.open) return;
    const turn = ++this.#offers;
    const drawn = this.#drawn;
    if (this.#stopIfSwitched(state)) return;
    try {
      const form = await offer(this.#action, this.#entries);
      const unchanged = form.seen === drawn.form.seen;
      const redrawn = unchanged ? drawn.form : await offer(this.#action, drawn.entries);
      if (turn !== this.#offers || this.#stopIfSwitched(form)) return;
      const change = difference(drawn.form, redrawn);
      if (change) this.#stop(change, true);
      else this.#draw(form);
    } catch (error) {
      if (turn === this.#offers) this.#problem.textContent = this.#failure || cause(error);
    }
  }

  get #entries() {
    return { ...this.#preset, ...this.#changed };
  }

  #change(name, value) {
    this.#changed[name] = value;
    this.#failure = "";
    this.refresh();
  }

  #stopIfSwitched(state) {
    const news = switched(this.#opened, state);
    if (news) this.#stop(`${news} This form is from before that.`, false);
    return Boolean(news);
  }

  #stop(why, canUpdate) {
    this.#outdated = this.#fields.inert = true;
    this.#problem.textContent = why;
    this.#submit.textContent = "Update the form";
    this.#submit.hidden = !canUpdate;
  }

  #draw(form) {
    // One field's choices may depend on another's, so an entry may have had to give way.
    const offered = Object.entries(valuesOf(form));
    this.#changed = Object.fromEntries(offered.filter(([each]) => each in this.#entries));
    this.#drawn = { form, entries: this.#entries };
    this.#outdated = this.#fields.inert = this.#submit.hidden = false;
    this.#title.textContent = form.title;
    this.#submit.textContent = form.submit;
    this.#problem.textContent = this.#failure || (form.problem ?? "");
    paint(this.#preview, form.preview, (lines) => lines.map((line) => h("p", {}, line)));
    const old = this.#controls;
    this.#controls = new Map(form.fields.map((field) => this.#controlFor(field, old)));
    // Controls that stay are never moved, which would drop the focus.
    for (const [shape, { node }] of old) if (!this.#controls.has(shape)) node.remove();
    [...this.#controls.values()].forEach(({ node }, index) => {
      const there = this.#fields.children[index] ?? null;
      if (there !== node) this.#fields.insertBefore(node, there);
    });
  }

  #controlFor({ value, ...field }, old) {
    const shape = JSON.stringify(field);
    const made = old.get(shape) ?? control(field, (entry) => this.#change(field.name, entry));
    made.show(value);
    return [shape, made];
  }

  async #onSubmit(event) {
    event.preventDefault();
    if (this.#sending || this.#submit.hidden) return;
    this.#sending = this.#submit.disabled = true;
    this.#offers++;
    this.#failure = "";
    try {
      await (this.#outdated ? this.#update() : this.#send());
    } catch (error) {
      this.#problem.textContent = this.#failure = cause(error);
    }
    this.#sending = this.#submit.disabled = false;
    await this.refresh();
  }

  async #send() {
    const { seen } = this.#opened;
    const opened = { preset: this.#preset, shown: valuesOf(this.#opened) };
    const input = { type: "act", action: this.#action, entries: this.#entries, ...opened };
    try {
      await send(input, { seen, what: this.#drawn.form.title });
    } catch (error) {
      if (error instanceof Refused) await this.#catchUp();
      if (!(error instanceof Unanswered)) throw error;
      this.#problem.textContent = error.message;
      const { done, text } = await error.outcome;
      if (!done) throw new Error(text);
    }
    this.close();
  }

  /** Once told of another person's deed or edit, sending again repeats or overrules it knowingly. */
  async #catchUp() {
    try {
      const opened = await offer(this.#action, this.#preset);
      const redrawn = await offer(this.#action, this.#drawn.entries);
      if (switched(this.#opened, opened) || difference(this.#drawn.form, redrawn)) return;
      this.#opened = opened;
    } catch {
      // The refusal that is about to be shown says more than this one would.
    }
  }

  async #update() {
    const opened = await offer(this.#action, this.#preset);
    const form = await offer(this.#action, this.#entries);
    if (switched(this.#opened, form)) return;
    this.#opened = opened;
    this.#draw(form);
  }
}
