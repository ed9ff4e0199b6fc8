// The live board: the roll on the tray's screen, what is owed, and everyone's state.

import { send } from "../api.js";
import { box, h, paint } from "../dom.js";
import { key, toast } from "../feedback.js";
import { alarmText, dice, result } from "../figures.js";
import { buttons, section } from "../views.js";

export function tablePage() {
  const now = h(".now");
  const squad = h(".squad");
  function update(state) {
    const { seat, spotlight, marks, next_throw, question, owed, undo, redo, acknowledged } = state;
    const { status, ...shown } = spotlight;
    const data = { seat, shown, marks, next_throw, question, owed, undo, redo, acknowledged };
    paint(now, data, drawNow);
    paint(squad, status, (rows) => section({ title: rows.length > 0 && "Squad", rows }, seat));
  }
  return { node: h(".columns", {}, now, squad), update, showsUndo: true };
}

function drawNow({ seat, shown, marks, next_throw, question, owed, undo, redo, acknowledged }) {
  const { alarm } = shown;
  const gm = seat === "gm";
  const offered = new Map([...(alarm?.buttons ?? []), ...shown.buttons].map((b) => [b.label, b]));
  return box(
    "section",
    h(
      ".panel.spotlight",
      {},
      (shown.figure || shown.who || shown.doing) && result(shown),
      dice(marks),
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
  return key(label, () => send({ type: "choose", key: choice }));
}

function debt({ id: ask, title }) {
  return h(
    "article.row",
    { "data-tone": "warning" },
    h("h3", {}, `Owed: ${title}`),
    h(
      ".keys",
      {},
      key("Roll digitally", () => send({ type: "roll", ask })),
      key("Waive", () => send({ type: "waive", ask })),
    ),
  );
}

function step(type, label, what) {
  async function take() {
    await send({ type });
    toast(`${label}: ${what}`);
  }
  return what && key([h("span", {}, label), h("small", {}, what)], take);
}
