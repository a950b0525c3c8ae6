// Pulls a dragged edge or middle onto those of the card, its safe area and the other elements.

import { cornersOf, isWithin } from "./geometry.js";

/** @import { Copy, Deck, Layer } from "../core/types.js" */
/** @import { Point } from "./geometry.js" */
/** @typedef {{x: number[], y: number[]}} Lines */

const REACH = 0.7;

/** Its two edges and its middle, each way. @param {Copy} copy @returns {Lines} */
export function linesOf(copy) {
  /** @param {number[]} values */
  const three = (values) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return [(least + most) / 2, least, most];
  };
  const corners = cornersOf(copy);
  return { x: three(corners.map(({ x }) => x)), y: three(corners.map(({ y }) => y)) };
}

/** Only neighbours count: in a rich layout, every place is in line with something.
 * @param {Deck} deck @param {Layer[]} layers @param {Layer} dragged @returns {Lines} */
export function magnetsFor({ width, height, safeMargin, bleed }, layers, dragged) {
  /** @param {number} side */
  const ofCard = (side) => [side / 2, safeMargin, side - safeMargin, -bleed, side + bleed];
  const isNear = (/** @type {Layer} */ layer) =>
    [dragged.parent, ""].includes(layer.parent) || layer.id === dragged.parent;
  const others = layers.filter((layer) => isNear(layer) && !isWithin(layer, dragged));
  const lines = others.flatMap((layer) => layer.copies.slice(0, 1)).map(linesOf);
  return {
    x: [...ofCard(width), ...lines.flatMap(({ x }) => x)],
    y: [...ofCard(height), ...lines.flatMap(({ y }) => y)],
  };
}

/** @param {Point} by @param {Lines} moving @param {Lines} magnets
 * @returns {{by: Point, guides: Lines}} Where nothing is near, it goes in tenths of a millimetre. */
export function snapped(by, moving, magnets) {
  const result = { by: { ...by }, guides: /** @type {Lines} */ ({ x: [], y: [] }) };
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const pulls = moving[axis].flatMap((line) =>
      magnets[axis].map((to) => ({ to, by: to - line })),
    );
    /** @param {{by: number}} pull */
    const gap = (pull) => Math.abs(pull.by - by[axis]);
    const [nearest] = pulls
      .filter((pull) => gap(pull) < REACH)
      .sort((one, other) => gap(one) - gap(other));
    result.by[axis] = nearest?.by ?? Math.round(by[axis] * 10) / 10;
    if (nearest) result.guides[axis] = [nearest.to];
  }
  return result;
}
