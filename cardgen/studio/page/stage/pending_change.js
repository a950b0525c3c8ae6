// A move, resize or turn is shown at once, until the true picture of it has arrived.

import { h } from "../core/dom.js";
import { seenVersion } from "../core/resources.js";
import { redraw } from "../core/state.js";
import { asTransform, frameOf, pointsOf } from "./geometry.js";
import { changed } from "./gestures.js";
import { wholeCard } from "./overlay.js";
import { editElement, selectedCopy } from "./selection.js";

/** @import { Copy, Deck, Layer, Side } from "../core/types.js" */
/** @import { Change } from "./gestures.js" */

/**
 * @typedef {object} Pending
 * @property {Side} side
 * @property {string} id
 * @property {number} copy
 * @property {Copy} from
 * @property {Change} change
 * @property {string} picture The card as it was.
 * @property {number} seen
 * @property {boolean} [isSent]
 */

/** @type {Pending | null} */
export let pending = null;

/** @param {Pending | null} change */
export function showChange(change) {
  pending = change;
  redraw();
}

/** From where it is shown, which an earlier change may have moved.
 * @param {Side} side @param {Layer} layer @param {number} copy @returns {Pending} */
export function beginChange(side, layer, copy) {
  sendChange();
  const picture = document.querySelector("#stage img")?.getAttribute("src") ?? "";
  const change = { box: [0, 0, 0, 0] };
  return {
    side,
    id: layer.id,
    copy,
    from: shownCopy(layer, copy),
    change,
    picture,
    seen: seenVersion(),
  };
}

export async function sendChange() {
  const sent = pending;
  if (!sent || sent.isSent) return;
  sent.isSent = true;
  const { side, id, copy, change, seen } = sent;
  await editElement("move", side, id, { change: change.box, angle: change.angle }, { seen, copy });
  if (pending === sent) showChange(null);
}

/** @param {Layer} layer @param {number} [index] */
export function shownCopy(layer, index = selectedCopy(layer)) {
  return pending?.id === layer.id && pending.copy === index
    ? changed(pending.from, pending.change)
    : layer.copies[index];
}

/** The element's part of the last picture, carried along with the drag. @param {Deck} deck */
export function ghost(deck) {
  if (!pending) return null;
  const { from, change, picture } = pending;
  const to = changed(from, change);
  const stretched = frameOf(to).scale(to.box[2] / from.box[2] || 1, to.box[3] / from.box[3] || 1);
  const transform = asTransform(stretched.multiply(frameOf(from).inverse()));
  return [
    h("clipPath", { id: "ghost" }, h("polygon", { points: pointsOf(from) })),
    h("polygon.vacated", { points: pointsOf(from) }),
    h(
      "g.ghost",
      { transform },
      h("image", { ...wholeCard(deck), href: picture, "clip-path": "url(#ghost)" }),
    ),
  ];
}

/** @param {Deck} deck */
export function guides(deck) {
  const { x, y } = (!pending?.isSent && pending?.change.guides) || { x: [], y: [] };
  const lines = [
    ...x.map((at) => `M${at} -9V${deck.height + 9}`),
    ...y.map((at) => `M-9 ${at}H${deck.width + 9}`),
  ];
  return lines.length > 0 && h("path.magnet", { d: lines.join("") });
}
