// An action's form, in a dialog over the page. The tray offers it afresh after every change.

import { errorText, fetchJson, Refused, switchBetween } from "./api.js";
import { control } from "./fields.js";
import { box } from "./figures.js";
import { html, render, repeat } from "./libraries.js";
import { sendInput, Unanswered } from "./taps.js";
import { byId } from "./widgets.js";

/** @type {(action: string, entries: Entries) => Promise<OfferedForm>} */
const offer = (action, entries) => fetchJson("form", { method: "POST", body: { action, entries } });
/** @param {Api.Form} form */
const valuesOf = (form) => Object.fromEntries(form.fields.map((each) => [each.name, each.value]));

/** @type {FormDialog | undefined} The form that was opened last. */
export let currentForm;

/** @type {(action: string, preset: Entries, tapped: Source) => Promise<void>} */
export async function openForm(action, preset, tapped) {
  const form = await offer(action, preset);
  if (switchBetween(tapped, form)) throw new Error(switchBetween(tapped, form));
  currentForm?.close();
  currentForm = new FormDialog(action, preset, form);
}

/**
 * Says how two offers for the same entries differ in meaning.
 * @type {(...forms: Api.Form[]) => string}
 */
function difference(before, after) {
  if (before.title !== after.title)
    return `This was “${before.title}”, and is now “${after.title}”.`;
  const old = valuesOf(before);
  const changed = after.fields.filter(({ name, value }) => `${old[name]}` !== `${value}`);
  if (after.edits || changed.length === 0) return "";
  const labels = changed.map(({ label }) => label).join(", ");
  return `The table has changed since you opened this: ${labels}.`;
}

function blockPage() {
  for (const id of ["page", "tabs"]) byId(id).inert = !!document.querySelector("dialog[open]");
}

class FormDialog {
  #dialog = document.createElement("dialog");
  #action;
  #preset;
  /** The offer that the form was opened with, or that the person has since been told about. */
  #opened;
  /** The offer on screen, and the entries that it was made for. */
  #shown;
  /** @type {Entries} Only touched fields are sent, so that another's edit of the rest stands. */
  #changed = {};
  /** @type {"current" | "outdated" | "switched"} A form of a closed campaign cannot be updated. */
  #status = "current";
  #latestRequest = 0;
  #sending = false;
  /** Why the last sending failed. It shows until a field is changed. */
  #failure = "";

  /** @param {string} action @param {Entries} preset @param {OfferedForm} form */
  constructor(action, preset, form) {
    this.#action = action;
    this.#preset = preset;
    this.#opened = form;
    this.#shown = { form, entries: preset };
    this.#show(form);
    this.#dialog.onclose = () => this.close();
    document.body.append(this.#dialog);
    // A modal dialog would also block the alarm's Acknowledge, so only the page is made inert.
    this.#dialog.onkeydown = ({ key }) => void (key === "Escape" && this.close());
    this.#dialog.show();
    blockPage();
  }

  close() {
    this.#dialog.close();
    this.#dialog.remove();
    blockPage();
  }

  /**
   * A form that now means something else stays as it was, and says so.
   * @param {Source} [state]
   */
  async refresh(state) {
    if (state && switchBetween(this.#opened, state)) this.#stopForSwitch(state);
    if (this.#sending || !this.#dialog.open || this.#status === "switched") return;
    const number = ++this.#latestRequest;
    const shown = this.#shown;
    try {
      const form = await offer(this.#action, this.#entries);
      const sameTable = form.seen === shown.form.seen;
      const again = sameTable ? shown.form : await offer(this.#action, shown.entries);
      if (number !== this.#latestRequest) return;
      if (switchBetween(this.#opened, form)) return this.#stopForSwitch(form);
      if (!difference(shown.form, again)) return this.#show(form);
      this.#status = "outdated";
      this.#draw(difference(shown.form, again));
    } catch (error) {
      if (number === this.#latestRequest) this.#draw(this.#failure || errorText(error));
    }
  }

  get #entries() {
    return { ...this.#preset, ...this.#changed };
  }

  /** @param {Source} state */
  #stopForSwitch(state) {
    this.#latestRequest++;
    this.#status = "switched";
    this.#failure = `${switchBetween(this.#opened, state)} This form is from before that.`;
    this.#draw();
  }

  /** @param {OfferedForm} form */
  #show(form) {
    // One field's choices may depend on another's, so the tray may have changed an entry.
    const offered = Object.entries(valuesOf(form));
    this.#changed = Object.fromEntries(offered.filter(([name]) => name in this.#entries));
    this.#shown = { form, entries: this.#entries };
    this.#status = "current";
    this.#draw();
  }

  #draw(problem = this.#failure || this.#shown.form.problem) {
    const { title, fields, preview, submit } = this.#shown.form;
    const current = this.#status === "current";
    const controls = repeat(
      fields,
      ({ name }) => name,
      (field) => this.#control(field),
    );
    const lines = preview.map((line) => html`<p>${line}</p>`);
    // The focus starts on the scrolling part, or a phone would raise its keyboard over the form.
    const form = html`<form @submit=${this.#onSubmit}>
      <div class="scroll" tabindex="-1" autofocus>
        <h1>${title}</h1>
        <div class="fields" ?inert=${!current}>${controls}</div>
        ${box("preview", lines)}
      </div>
      <footer>
        <p class="problem" role="alert" ?hidden=${!problem}>${problem}</p>
        <div class="buttons">
          <button type="button" class="button" @click=${this.close}>Cancel</button>
          <button class="button main" ?disabled=${this.#sending}
            ?hidden=${this.#status === "switched"}>${current ? submit : "Update the form"}</button>
        </div>
      </footer>
    </form>`;
    render(form, this.#dialog, { host: this });
  }

  /** @param {Api.Field} field */
  #control(field) {
    const value = this.#changed[field.name] ?? field.value;
    return control(/** @type {Api.Field} */ ({ ...field, value }), (entry) => {
      this.#changed[field.name] = entry;
      this.#failure = "";
      this.refresh();
    });
  }

  /** @param {Event} event */
  async #onSubmit(event) {
    event.preventDefault();
    if (this.#sending || this.#status === "switched") return;
    this.#sending = true;
    this.#latestRequest++;
    this.#failure = "";
    this.#draw();
    try {
      await (this.#status === "current" ? this.#send() : this.#update());
    } catch (error) {
      this.#failure ||= errorText(error);
    }
    this.#sending = false;
    this.#draw();
    await this.refresh();
  }

  async #send() {
    const opened = { preset: this.#preset, shown: valuesOf(this.#opened) };
    const input = { action: this.#action, entries: this.#entries, ...opened };
    const source = { ...this.#opened, titles: [this.#shown.form.title] };
    try {
      await sendInput({ type: "act", ...input }, source);
    } catch (error) {
      if (error instanceof Refused) await this.#acceptChanges().catch(() => {});
      if (!(error instanceof Unanswered)) throw error;
      this.#draw(error.message);
      const { done, text } = await error.outcome;
      if (!done) throw new Error(text);
    }
    this.close();
  }

  /** After a refusal has named another's action or edit, sending again repeats or overrules it. */
  async #acceptChanges() {
    const opened = await offer(this.#action, this.#preset);
    const again = await offer(this.#action, this.#shown.entries);
    if (switchBetween(this.#opened, opened) || difference(this.#shown.form, again)) return;
    this.#opened = opened;
  }

  async #update() {
    const opened = await offer(this.#action, this.#preset);
    const form = await offer(this.#action, this.#entries);
    if (switchBetween(this.#opened, form)) return;
    this.#opened = opened;
    this.#show(form);
  }
}
