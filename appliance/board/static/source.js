// Which state of the table each part of the page was drawn from, so that a tap can name it.

const sources = new WeakMap();

/** Call it along with each drawing of `node`, even one that changes nothing on screen. */
export function drawnFrom(node, { seen, log_id, game }) {
  sources.set(node, { seen, log_id, game });
}

export function sourceOf(node) {
  return node && (sources.get(node) ?? sourceOf(node.parentNode));
}

/** Says so if two states are of different campaigns or games, whose characters share ids. */
export function switched(before, after) {
  if (before.log_id !== after.log_id) return "The tray has opened another campaign, or a backup.";
  if (before.game !== after.game) return `The tray has switched to ${after.game}.`;
  return null;
}
