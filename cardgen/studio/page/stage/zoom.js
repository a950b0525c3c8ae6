// Zooms the card under Layout, and keeps the point that is being looked at where it is.

import { redraw } from "../core/state.js";
import { followDrag } from "./gestures.js";

const STEPS = [1, 1.5, 2, 3, 4];
const MOST = Math.max(...STEPS);

/** How many times larger the card is than when it just fits. */
export let zoom = 1;

/** Returns the next zoom up or down, if there is one. @param {number} way */
export function nextZoom(way) {
  return way > 0
    ? STEPS.find((step) => step > zoom + 0.01)
    : STEPS.findLast((step) => step < zoom - 0.01);
}

/** Zooms about a point of the window: by default the selection, or else the middle of the view.
 * @param {number} to @param {{x: number, y: number}} [about] */
export function setZoom(to = zoom, about) {
  const stage = document.getElementById("stage");
  const room = stage?.parentElement;
  if (!stage || !room) return;
  const view = room.getBoundingClientRect();
  const middle = centreOf(view);
  const selected = stage.querySelector(".selected")?.getBoundingClientRect();
  const [held, goal] = [about ?? (selected ? centreOf(selected) : middle), about ?? middle];
  const before = stage.getBoundingClientRect();
  zoom = Math.min(Math.max(to, 1), MOST);
  redraw();
  queueMicrotask(() => {
    const after = stage.getBoundingClientRect();
    const scale = after.width / before.width;
    room.scrollBy(
      after.left + (held.x - before.left) * scale - goal.x,
      after.top + (held.y - before.top) * scale - goal.y,
    );
  });
}

/** Zooms by the wheel with Ctrl, which is also how a touchpad's pinch arrives.
 * @param {WheelEvent} event */
export function zoomByWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const turned = Math.min(Math.max(event.deltaY * (event.deltaMode ? 16 : 1), -25), 25);
  setZoom(zoom * Math.exp(-turned / 100), { x: event.clientX, y: event.clientY });
}

/** Scrolls the zoomed card along with a press. @param {PointerEvent} press
 * @param {() => void} [onClick] */
export function pan(press, onClick) {
  const room = /** @type {Element} */ (document.getElementById("stage")?.parentElement);
  const [left, top] = [room.scrollLeft + press.clientX, room.scrollTop + press.clientY];
  followDrag(
    press,
    ({ clientX, clientY }) => room.scrollTo(left - clientX, top - clientY),
    (how) => how === "click" && onClick?.(),
  );
}

/** @param {DOMRect} box */
function centreOf({ left, top, width, height }) {
  return { x: left + width / 2, y: top + height / 2 };
}
