// What a drag does to an element's box: move it, resize it by a handle, or turn it.

import { carried, frameOf, pointOn } from "./geometry.js";
import { linesOf, snapped } from "./snapping.js";

/** @import { Copy } from "../core/types.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Lines } from "./snapping.js" */

/**
 * @typedef {object} Change
 * @property {number[]} box What is added to x, y, width and height.
 * @property {number} [angle]
 * @property {Lines} [guides]
 */

const SMALLEST = 1;

/** @param {Copy} copy @param {Change} change @returns {Copy} */
export function changed(copy, { box, angle = copy.angle }) {
  return { ...copy, box: copy.box.map((value, index) => value + box[index]), angle };
}

/** @param {Copy} copy @param {Point} dragged @param {Lines} magnets @param {boolean} isStraight @returns {Change} */
export function moved(copy, dragged, magnets, isStraight) {
  const { by, guides } = snapped(dragged, linesOf(copy), magnets);
  if (isStraight) by[Math.abs(dragged.x) > Math.abs(dragged.y) ? "y" : "x"] = 0;
  return { ...nudged(copy, by), guides };
}

/** @param {Copy} copy @param {Point} by On the card, however the element's groups are turned. @returns {Change} */
export function nudged(copy, by) {
  const { x, y } = carried(new DOMMatrix(copy.matrix).inverse(), by);
  return { box: [x, y, 0, 0] };
}

/** The opposite side stays where it is.
 * @param {Copy} copy @param {number[]} handle From -1 to 1, across and down. @param {Point} dragged
 * @param {Lines} magnets @param {boolean} keepsShape @returns {Change} */
export function resized(copy, [across, down], dragged, magnets, keepsShape) {
  const [frame, held] = [frameOf(copy), pointOn(copy, across, down)];
  const outward = carried(frame, { x: across, y: down });
  const moving = {
    x: Math.abs(outward.x) > 0.01 ? [held.x] : [],
    y: Math.abs(outward.y) > 0.01 ? [held.y] : [],
  };
  const { by, guides } = snapped(dragged, moving, magnets);
  const own = carried(frame.inverse(), by);
  const [, , width, height] = copy.box;
  let wider = across && Math.max(across * own.x, SMALLEST - width);
  let taller = down && Math.max(down * own.y, SMALLEST - height);
  if (keepsShape && across && down) {
    const growth = Math.max(wider / width, taller / height);
    [wider, taller] = [growth * width, growth * height];
  }
  const middle = carried(new DOMMatrix().rotate(copy.angle), {
    x: (across * wider) / 2,
    y: (down * taller) / 2,
  });
  return { box: [middle.x - wider / 2, middle.y - taller / 2, wider, taller], guides };
}

/** It clicks into place at each 15°, unless it `isFree`.
 * @param {Copy} copy @param {Point} from @param {Point} to @param {boolean} isFree @returns {Change} */
export function turned(copy, from, to, isFree) {
  const middle = pointOn(copy, 0, 0);
  /** @param {Point} point */
  const bearing = ({ x, y }) => (Math.atan2(y - middle.y, x - middle.x) * 180) / Math.PI;
  const angle = ((((copy.angle + bearing(to) - bearing(from)) % 360) + 540) % 360) - 180;
  const notch = Math.round(angle / 15) * 15;
  return {
    box: [0, 0, 0, 0],
    angle: !isFree && Math.abs(notch - angle) < 4 ? notch : Math.round(angle),
  };
}

/** Follows a press until it is let go, or Escape is pressed.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onMove Only once the pointer has really moved.
 * @param {(how: "drag" | "click" | "cancel") => void} onEnd */
export function followDrag(press, onMove, onEnd) {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let isDrag = false;
  /** @param {"drag" | "click" | "cancel"} how */
  const end = (how) => {
    stop.abort();
    onEnd(how);
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 3;
    if (isDrag) onMove(event);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    end("cancel");
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", () => end(isDrag ? "drag" : "click"), options);
  addEventListener("pointercancel", () => end("cancel"), options);
  addEventListener("keydown", key, options);
}
