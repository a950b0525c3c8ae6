// Turns a drag into a move, a resize or a turn, and snaps it to the card and to other elements.

import { boundsOf, cornersOf, frameOf, isWithin, pointOn, transformVector } from "./geometry.js";

/** @import { Copy, Deck, Layer } from "../core/types.js" */
/** @import { Point } from "./geometry.js" */

/**
 * @typedef {object} Change What a gesture does to an element.
 * @property {number[]} box What is added to x, y, width and height.
 * @property {number} [angle]
 * @property {Lines} [guides]
 */

const MIN_SIZE = 1;

/** @typedef {{x: number[], y: number[]}} Lines */
/** @typedef {Lines & {reach: number}} Magnets Lines that pull from within `reach` millimetres. */

const SNAP_DISTANCE = 0.7;

/** @param {Copy} copy @param {Change} change @returns {Copy} */
export function applyChange(copy, { box, angle = copy.angle }) {
  return { ...copy, box: copy.box.map((value, index) => value + box[index]), angle };
}

/** Moves elements that snap as one, and returns the change to the first.
 * @param {Copy[]} copies @param {Point} dragged @param {Magnets} snapLines
 * @param {boolean} isStraight @returns {Change} */
export function moveChange(copies, dragged, snapLines, isStraight) {
  const { by, guides } = snap(dragged, linesOf(copies), snapLines);
  if (isStraight) by[Math.abs(dragged.x) > Math.abs(dragged.y) ? "y" : "x"] = 0;
  return { ...nudgeChange(copies[0], by), guides };
}

/** @param {Copy} copy
 * @param {Point} by A distance on the card, however the element's groups are turned.
 * @returns {Change} */
export function nudgeChange(copy, by) {
  const { x, y } = transformVector(new DOMMatrix(copy.matrix).inverse(), by);
  return { box: [x, y, 0, 0] };
}

/** Resizes by a handle. The opposite side stays where it is.
 * @param {Copy} copy @param {number[]} handle From -1 to 1, across and down.
 * @param {Point} dragged @param {Magnets} snapLines @param {boolean} keepsShape @returns {Change} */
export function resizeChange(copy, [across, down], dragged, snapLines, keepsShape) {
  const [frame, held] = [frameOf(copy), pointOn(copy, across, down)];
  const outward = transformVector(frame, { x: across, y: down });
  const moving = {
    x: Math.abs(outward.x) > 0.01 ? [held.x] : [],
    y: Math.abs(outward.y) > 0.01 ? [held.y] : [],
  };
  const { by, guides } = snap(dragged, moving, snapLines);
  const own = transformVector(frame.inverse(), by);
  const [, , width, height] = copy.box;
  let wider = across && Math.max(across * own.x, MIN_SIZE - width);
  let taller = down && Math.max(down * own.y, MIN_SIZE - height);
  if (keepsShape && across && down) {
    const growth = Math.max(wider / width, taller / height);
    [wider, taller] = [growth * width, growth * height];
  }
  const middle = transformVector(new DOMMatrix().rotate(copy.angle), {
    x: (across * wider) / 2,
    y: (down * taller) / 2,
  });
  return { box: [middle.x - wider / 2, middle.y - taller / 2, wider, taller], guides };
}

/** Turns about the middle. The angle snaps to each 15°, unless it `isFree`.
 * @param {Copy} copy @param {Point} from @param {Point} to @param {boolean} isFree
 * @returns {Change} */
export function turnChange(copy, from, to, isFree) {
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
 * @param {(event: PointerEvent) => void} onMove Called only once the pointer has really moved.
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

/** Returns the middle and the two edges of some elements together, along each axis.
 * @param {Copy[]} copies @returns {Lines} */
function linesOf(copies) {
  const { x, y } = boundsOf(copies.flatMap(cornersOf));
  return { x: [(x[0] + x[1]) / 2, ...x], y: [(y[0] + y[1]) / 2, ...y] };
}

/** Returns the lines of the card and of an element's neighbours. Other elements do not count,
 * since in a rich layout every position is in line with something.
 * @param {Deck} deck @param {Layer[]} layers @param {Layer[]} dragged
 * @param {number} zoom @returns {Magnets} */
export function snapLinesFor({ width, height, safeMargin, bleed }, layers, dragged, zoom) {
  /** @param {number} side */
  const ofCard = (side) => [side / 2, safeMargin, side - safeMargin, -bleed, side + bleed];
  const isNear = (/** @type {Layer} */ layer) =>
    dragged.some(({ parent }) => [parent, ""].includes(layer.parent) || layer.id === parent);
  const others = layers.filter(
    (layer) =>
      layer.copies.length && isNear(layer) && !dragged.some((each) => isWithin(layer, each)),
  );
  const lines = others.map((layer) => linesOf(layer.copies.slice(0, 1)));
  return {
    reach: SNAP_DISTANCE / zoom,
    x: [...ofCard(width), ...lines.flatMap(({ x }) => x)],
    y: [...ofCard(height), ...lines.flatMap(({ y }) => y)],
  };
}

/** Pulls a drag onto the nearest line, or else rounds it to a tenth of a millimetre.
 * @param {Point} by @param {Lines} moving @param {Magnets} snapLines
 * @returns {{by: Point, guides: Lines}} */
function snap(by, moving, snapLines) {
  const result = { by: { ...by }, guides: /** @type {Lines} */ ({ x: [], y: [] }) };
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const pulls = moving[axis].flatMap((line) =>
      snapLines[axis].map((to) => ({ to, by: to - line })),
    );
    /** @param {{by: number}} pull */
    const gap = (pull) => Math.abs(pull.by - by[axis]);
    const [nearest] = pulls
      .filter((pull) => gap(pull) < snapLines.reach)
      .sort((one, other) => gap(one) - gap(other));
    result.by[axis] = nearest?.by ?? Math.round(by[axis] * 10) / 10;
    if (nearest) result.guides[axis] = [nearest.to];
  }
  return result;
}
