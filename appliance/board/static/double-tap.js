// The second touch of a double tap lands on whatever has been drawn since the first, and so names
// a state that nobody has looked at. The tray cannot tell it from a new tap, so the page drops it.

const DOUBLE_TAP_MS = 450; // Systems allow 300 to 500 ms.
const SAME_PLACE_PX = 32; // Less than the distance between the middles of two buttons.

let first = null;

export function ignoreDoubleTaps() {
  addEventListener("click", onClick, { capture: true });
}

function onClick(event) {
  const tap = { at: event.timeStamp, ...place(event) };
  const soon = first && tap.at - first.at < DOUBLE_TAP_MS;
  if (soon && Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_PLACE_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button") && !event.target.closest(".stepper")) {
    first = tap;
  }
}

/** A click from the keyboard has no place of its own. */
function place({ detail, clientX, clientY, target }) {
  if (detail > 0) return { x: clientX, y: clientY };
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
