// The live board: the roll on the tray's screen, what is owed, and everyone's state.

import { box, h, paint } from "../dom.js";
import { key } from "../feedback.js";
import { alarmText, latest, result } from "../figures.js";
import { drawnFrom } from "../source.js";
import { send } from "../taps.js";
import { buttons, section } from "../views.js";

// The keys of the state that the upper half draws. A change to any other leaves its buttons alone.
const NOW = "seat marks taken_as next_throw question owed undo redo acknowledged".split(" ");

export function tablePage() {
  const now = h(".now");
  const squad = h(".squad");
  const node = h(".columns", {}, now, squad);
  function update(state) {
    drawnFrom(node, state);
    const { status, ...shown } = state.spotlight;
    paint(now, { shown, ...Object.fromEntries(NOW.map((name) => [name, state[name]])) }, drawNow);
    paint(squad, status, (rows) => drawSquad(rows, state.seat));
  }
  return { node, update, showsUndo: true };
}

function drawSquad(rows, seat) {
  const hint = seat === "gm" && "Dice work with no characters. To add some, open Tools.";
  return section(rows.length > 0 ? { title: "Squad", rows } : { text: hint }, seat);
}

function drawNow({ seat, shown, next_throw, question, owed, undo, redo, acknowledged, ...thrown }) {
  const { alarm } = shown;
  const gm = seat === "gm";
  const offered = new Map([...(alarm?.buttons ?? []), ...shown.buttons].map((b) => [b.label, b]));
  return box(
    "section",
    h(
      ".panel.spotlight",
      {},
      (shown.figure || shown.who || shown.doing) && result(shown),
      latest(thrown),
      shown.terms.length > 0 && h("p.note", {}, shown.terms.map(term).join(" · ")),
      shown.consequences.map((line) => h("p", {}, line)),
      alarm && acknowledged && h(".past-alarm", { "data-tone": alarm.tone }, alarmText(alarm)),
      h("p.next", {}, question?.prompt ?? next_throw),
      gm && question && box(".keys", question.answers.map(answer)),
    ),
    gm && box(".keys", buttons([...offered.values()], seat)),
    gm && box(".rows", owed.map(debt)),
    gm && box(".keys.history", step("undo", "Undo", undo), step("redo", "Redo", redo)),
  );
}

function term({ label, amount }) {
  return `${label} ${amount < 0 ? "−" : "+"}${Math.abs(amount)}`;
}

function answer({ key: choice, label }) {
  return key(label, (tap) => send({ type: "choose", key: choice }, tap));
}

function debt({ id: ask, title }) {
  return h(
    "article.row",
    { "data-tone": "warning" },
    h("h3", {}, `Owed: ${title}`),
    h(
      ".keys",
      {},
      key("Roll digitally", (tap) => send({ type: "roll", ask }, tap)),
      key("Waive", (tap) => send({ type: "waive", ask }, tap)),
    ),
  );
}

function step(type, label, what) {
  const take = (tap) => send({ type }, tap);
  return what && key([h("span", {}, label), h("small", {}, what)], take);
}
