// Lines up the selected elements, and spaces them evenly.

import { allSaved } from "../core/edits.js";
import { showMessage } from "../core/state.js";
import { boundsOf, cornersOf } from "./geometry.js";
import { nudgeChange } from "./gestures.js";
import { sendChange } from "./overlay.js";
import { addressOf, editElements, latestLayer, movableLayers } from "./selection.js";

/** @import { Deck, Layer, Side } from "../core/types.js" */

/** @typedef {"x" | "y"} Axis */

// Less than this, in millimetres, is no move.
const TOLERANCE = 0.01;
/** The setting that places what a layer shows within its box, and its label. */
const PLACED_BY = { x: ["align", "Align"], y: ["valign", "Vertically"] };
/** @type {Record<string, [number, string]>} The share of the box for each value, and its words. */
const PLACES = {
  left: [0, "at the left"],
  top: [0, "at the top"],
  center: [0.5, "in the middle"],
  middle: [0.5, "in the middle"],
  right: [1, "at the right"],
  bottom: [1, "at the bottom"],
};

/** Lines elements up with one another. One alone goes by its group, or else by the safe area.
 * @param {Side} side @param {Deck} deck @param {Axis} axis
 * @param {number} share 0 for the near edge, 0.5 for the middle, and 1 for the far edge. */
export function align(side, deck, axis, share) {
  const reasons = movableLayers(side).flatMap((layer) => whyApart(side, layer, axis, share));
  arrange(side, axis, "align", reasons, (layers) => {
    const group = side.elements.find(({ id }) => id === layers[0].parent);
    const alone = group ? corners(latestLayer(side, group)) : safeCorners(deck);
    const whole = boundsOf(layers.length > 1 ? layers.flatMap(corners) : alone)[axis];
    const lineOf = (/** @type {number[]} */ [least, most]) => least + share * (most - least);
    return layers.map((layer) => lineOf(whole) - lineOf(boundsOf(corners(layer))[axis]));
  });
}

/** Says why what a layer shows is not where its box lines up, if so. Boxes are lined up, and not
 * what is in them, since that has another size on each card and could end up over the edge.
 * @param {Side} side @param {Layer} layer @param {Axis} axis @param {number} share
 * @returns {string[]} */
function whyApart(side, layer, axis, share, outer = "") {
  const { id, name, type, settings, solid } = layer;
  const [key, label] = PLACED_BY[axis];
  if (type === "group" && !solid && !settings.stack && !settings.hug) {
    const shown = side.elements.filter(({ parent, copies }) => parent === id && copies.length);
    return shown.length === 1 ? whyApart(side, shown[0], axis, share, outer || name) : [];
  }
  const isLoose = type === "text" || (type === "group" && (!solid || settings.hug));
  const place = PLACES[settings[key] ?? (type === "text" ? { x: "left", y: "top" }[axis] : "")];
  if (!isLoose || !place || place[0] === share) return [];
  const which = outer ? `“${name}”, inside “${outer}”,` : `“${name}”`;
  return [`${which} stands ${place[1]} of its box: select it alone, and change “${label}”.`];
}

/** Makes the gaps between elements equal. The two outermost stay.
 * @param {Side} side @param {Axis} axis */
export function distribute(side, axis) {
  arrange(side, axis, "distribute", [], (layers) => {
    const spans = layers.map((layer) => boundsOf(corners(layer))[axis]);
    const sorted = spans.toSorted((one, other) => one[0] + one[1] - other[0] - other[1]);
    const filled = spans.reduce((sum, [least, most]) => sum + most - least, 0);
    const gap = (sorted[spans.length - 1][1] - sorted[0][0] - filled) / (spans.length - 1);
    return spans.map((span) => {
      const earlier = sorted.slice(0, sorted.indexOf(span));
      return earlier.reduce((at, [least, most]) => at + most - least + gap, sorted[0][0]) - span[0];
    });
  });
}

/** Moves each element along an axis. The distances are worked out once earlier edits are saved,
 * so that a double click moves nothing twice.
 * @param {Side} side @param {Axis} axis @param {string} action
 * @param {string[]} reasons Why they may look out of line when there is nothing to move.
 * @param {(layers: Layer[]) => number[]} distancesOf */
async function arrange(side, axis, action, reasons, distancesOf) {
  const chosen = movableLayers(side);
  await sendChange();
  await allSaved();
  const layers = chosen.map((layer) => latestLayer(side, layer));
  const moves = distancesOf(layers).flatMap((by, index) => {
    const { box } = nudgeChange(layers[index].copies[0], { x: 0, y: 0, [axis]: by });
    return Math.abs(by) < TOLERANCE ? [] : [[addressOf(side, layers[index].id), box]];
  });
  if (moves.length) editElements("move_layers", { moves, action });
  else if (reasons.length)
    showMessage({
      text: `The boxes are in line already, but ${reasons.join(" ")}`,
      isSticky: true,
    });
  else showMessage({ text: "Already in place" });
}

/** @param {Layer} layer */
function corners(layer) {
  return cornersOf(layer.copies[0]);
}

/** @param {Deck} deck */
function safeCorners({ safe, width, height, bleed }) {
  return safe.map(([across, down]) => ({
    x: (across * (width + 2 * bleed)) / 100 - bleed,
    y: (down * (height + 2 * bleed)) / 100 - bleed,
  }));
}
