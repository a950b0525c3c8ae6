// Works out where elements lie on a card, in millimetres from the corner of its cut, and what a
// click hits.

/** @import { Copy, Deck, Layer } from "../core/types.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{layer: Layer, copy: number}} Hit */

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
// How near to an outline a click must be, in millimetres.
const HIT_MARGIN = 1.2;

/** Returns the matrix to the card from the element's own space, which is centred and upright.
 * @param {Copy} copy */
export function frameOf({ box: [x, y, width, height], angle, matrix }) {
  return new DOMMatrix(matrix).translate(x + width / 2, y + height / 2).rotate(angle);
}

/** @param {Copy} copy @param {number} across @param {number} down From -1 to 1. @returns {Point} */
export function pointOn(copy, across, down) {
  return frameOf(copy).transformPoint({
    x: (across * copy.box[2]) / 2,
    y: (down * copy.box[3]) / 2,
  });
}

/** @param {Copy} copy */
export function cornersOf(copy) {
  return CORNERS.map(([across, down]) => pointOn(copy, across, down));
}

/** Returns an element's corners as the `points` of an SVG polygon. @param {Copy} copy */
export function pointsOf(copy) {
  return cornersOf(copy)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
}

/** Returns the least and the most of some points, along each axis. @param {Point[]} points */
export function boundsOf(points) {
  const ends = (/** @type {number[]} */ values) => [Math.min(...values), Math.max(...values)];
  return { x: ends(points.map(({ x }) => x)), y: ends(points.map(({ y }) => y)) };
}

/** Writes a matrix as an SVG `transform`. @param {DOMMatrix} matrix */
export function asTransform({ a, b, c, d, e, f }) {
  return `matrix(${[a, b, c, d, e, f]})`;
}

/** Turns and scales a vector by a matrix, without its translation.
 * @param {DOMMatrix} matrix @param {Point} by @returns {Point} */
export function transformVector(matrix, { x, y }) {
  return { x: matrix.a * x + matrix.c * y, y: matrix.b * x + matrix.d * y };
}

/** Returns where the pointer is on the large card. @param {MouseEvent} event @param {Deck} deck */
export function pointOnStage({ clientX, clientY }, deck) {
  const stage = /** @type {Element} */ (document.getElementById("stage"));
  const { left, top, width } = stage.getBoundingClientRect();
  const scale = (deck.width + 2 * deck.bleed) / width;
  return { x: (clientX - left) * scale - deck.bleed, y: (clientY - top) * scale - deck.bleed };
}

/** @param {Point} from @param {Point} to */
export function vectorBetween(from, to) {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** Returns the CSS position of a point on a card. @param {Point} point @param {Deck} deck */
export function inPercent({ x, y }, { width, height, bleed }) {
  const [left, top] = [(x + bleed) / (width + 2 * bleed), (y + bleed) / (height + 2 * bleed)];
  return { left: `${100 * left}%`, top: `${100 * top}%` };
}

/** Returns how far inside an element's edge a point is. Outside, it is negative.
 * @param {Copy} copy @param {Point} point */
export function depthIn(copy, point, isRound = false) {
  const { x, y } = frameOf(copy).inverse().transformPoint(point);
  const [across, down] = [copy.box[2] / 2, copy.box[3] / 2];
  if (isRound) return (1 - Math.hypot(x / across, y / down)) * Math.min(across, down);
  return Math.min(across - Math.abs(x), down - Math.abs(y));
}

/** @param {Layer} layer @param {Copy} copy @param {Point} point */
function isHit(layer, copy, point) {
  const { arc, stroke } = layer.settings;
  const depth = depthIn(copy, point, layer.type === "circle" || Boolean(arc));
  if (arc) {
    const { y } = frameOf(copy).inverse().transformPoint(point);
    return Math.abs(depth) < 2 * HIT_MARGIN && y < 0 === (arc === "top");
  }
  if (layer.solid) return depth >= (layer.type === "line" ? -HIT_MARGIN : 0);
  return Boolean(stroke) && layer.type !== "path" && Math.abs(depth) < HIT_MARGIN;
}

/** @param {Hit} hit */
export function areaOf({ layer, copy }) {
  const [, , width, height] = layer.copies[copy].box;
  return layer.solid ? width * height : (width + height) * 2 * HIT_MARGIN;
}

/** Returns the elements at a point: the smallest first, and of two alike the upper.
 * @template {Layer} T @param {T[]} layers @param {Point} point
 * @returns {{layer: T, copy: number}[]} */
export function hitsAt(layers, point) {
  const cutOff = layers.filter(
    ({ settings, copies }) => settings.clip && copies.every((copy) => depthIn(copy, point) < 0),
  );
  const every = layers
    .filter((layer) => !cutOff.some((group) => group !== layer && isWithin(layer, group)))
    .toReversed()
    .flatMap((layer) => layer.copies.map((_, copy) => ({ layer, copy })));
  const hits = every.filter(({ layer, copy }) => isHit(layer, layer.copies[copy], point));
  return hits.sort((one, other) => Math.round(weightOf(one) - weightOf(other)));
}

/** Text wins over a shape of about its own size, and a repeated line counts as the whole ruling.
 * @param {Hit} hit */
function weightOf(hit) {
  const { type, copies } = hit.layer;
  return areaOf(hit) * (type === "text" ? 0.6 : type === "line" ? copies.length : 1);
}

/** @param {Layer} layer @param {Layer} group */
export function isWithin(layer, group) {
  return `${layer.id}/`.startsWith(`${group.id}/`);
}
