// An action's form, in a sheet over the page. The tray offers it afresh after every change.

import { ask, Refused, send } from "./api.js";
import { h, paint } from "./dom.js";
import { cause } from "./feedback.js";
import { control } from "./fields.js";

const offer = (action, entries) => ask("form", "POST", { action, entries });
const valuesOf = (form) => Object.fromEntries(form.fields.map((each) => [each.name, each.value]));

export async function openForm(action, preset) {
  new Sheet(action, preset, await offer(action, preset));
}

class Sheet {
  #action;
  #preset;
  #shown;
  /** Only what was touched is sent, so that another person's edit of another field stands. */
  #changed = {};
  #offers = 0;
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
    this.#shown = valuesOf(form);
    const cancel = h("button.key", { type: "button", onclick: () => this.#dialog.close() }, "Cancel");
    const body = h(
      "form",
      { onsubmit: (event) => this.#send(event) },
      // The focus starts here, or a phone would raise its keyboard over the form.
      h(".scroll", { tabindex: -1, autofocus: true }, this.#title, this.#fields, this.#preview),
      h("footer", {}, this.#problem, h(".keys", {}, cancel, this.#submit)),
    );
    this.#dialog = h("dialog", { onclose: () => this.#dialog.remove() }, body);
    this.#draw(form);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
  }

  get #entries() {
    return { ...this.#preset, ...this.#changed };
  }

  async #change(name, value) {
    this.#changed[name] = value;
    const turn = ++this.#offers;
    try {
      const form = await offer(this.#action, this.#entries);
      if (turn !== this.#offers) return;
      // One field's choices may depend on another's, so an entry may have had to give way.
      const offered = Object.entries(valuesOf(form));
      this.#changed = Object.fromEntries(offered.filter(([each]) => each in this.#entries));
      this.#draw(form);
    } catch (error) {
      if (turn === this.#offers) this.#problem.textContent = cause(error);
    }
  }

  #draw(form) {
    this.#title.textContent = form.title;
    this.#submit.textContent = form.submit;
    this.#problem.textContent = form.problem ?? "";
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

  async #send(event) {
    event.preventDefault();
    this.#submit.disabled = true;
    this.#offers++;
    try {
      const opened = { preset: this.#preset, shown: this.#shown };
      await send({ type: "act", action: this.#action, entries: this.#entries, ...opened });
      this.#dialog.close();
    } catch (error) {
      if (error instanceof Refused) await this.#catchUp();
      this.#problem.textContent = cause(error);
    } finally {
      this.#submit.disabled = false;
    }
  }

  /** Once told of another person's edit, sending again overrules it knowingly. */
  async #catchUp() {
    try {
      this.#shown = valuesOf(await offer(this.#action, this.#preset));
      this.#draw(await offer(this.#action, this.#entries));
    } catch {
      // The refusal that is about to be shown says more than this one would.
    }
  }
}
