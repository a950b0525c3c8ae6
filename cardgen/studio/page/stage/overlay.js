// Draws over the large card: its offcut, and a preview of a move, a resize or a turn until the card
// has been rendered with it.

import { h } from "../core/dom.js";
import { seenVersion } from "../core/fetch_cache.js";
import { redraw } from "../core/state.js";
import { asTransform, frameOf, pointsOf, transformVector } from "./geometry.js";
import { applyChange, nudgeChange } from "./gestures.js";
import { addressOf, editElement, editElements, movableLayers, selectedCopy } from "./selection.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Copy, Deck, Layer, Side } from "../core/types.js" */
/** @import { Change } from "./gestures.js" */

/**
 * @typedef {object} PendingChange
 * @property {Side} side
 * @property {string} id
 * @property {number} copy
 * @property {Copy} from
 * @property {Change} change
 * @property {{id: string, from: Copy}[]} others The other selected elements, which move along.
 * @property {string} picture The address of the card's picture before the change.
 * @property {number} seen
 * @property {boolean} [isSent]
 */

// Key presses with less than this between them make one edit.
const KEY_PAUSE_MS = 250;

/** @type {PendingChange | null} */
export let pending = null;
let sendTimer = 0;

/** Returns the card's box with its bleed. @param {Deck} deck */
function bleedBox({ width, height, bleed }) {
  return { x: -bleed, y: -bleed, width: width + 2 * bleed, height: height + 2 * bleed };
}

/** Returns an SVG that lies over the large card, in its millimetres.
 * @param {Deck} deck @param {...Content} content */
export function overlay(deck, ...content) {
  return h("svg.overlay", { viewBox: Object.values(bleedBox(deck)).join(" ") }, content);
}

/** Returns a shape that fades the part that is cut away. @param {Deck} deck */
export function offcut(deck) {
  const { x, y, width, height } = bleedBox(deck);
  const cut = deck.cut.map(
    ([across, down]) => `${x + (across * width) / 100} ${y + (down * height) / 100}`,
  );
  return h("path.offcut", {
    d: `M${x - 1} ${y - 1}h${width + 2}v${height + 2}h${-width - 2}zM${cut.join("L")}z`,
  });
}

/** @param {PendingChange | null} change */
export function showChange(change) {
  pending = change;
  redraw();
}

/** Starts a change from where the element is shown, which an earlier change may have moved.
 * @param {Side} side @param {Layer} layer @param {number} copy @returns {PendingChange} */
export function beginChange(side, layer, copy) {
  sendChange();
  const picture = document.querySelector("#stage img")?.getAttribute("src") ?? "";
  const change = { box: [0, 0, 0, 0] };
  const selected = movableLayers(side);
  return {
    side,
    id: layer.id,
    copy,
    from: shownCopy(layer, copy),
    change,
    others: (selected.includes(layer) ? selected : [])
      .filter((other) => other !== layer)
      .map((other) => ({ id: other.id, from: shownCopy(other, 0) })),
    picture,
    seen: seenVersion(),
  };
}

/** Adds one key press to the pending change, which is sent once the presses stop.
 * @param {Side} side @param {Layer} layer
 * @param {(from: Copy) => {box?: number[], turn?: number}} step */
export function stepChange(side, layer, step) {
  const continues = pending?.id === layer.id && !pending.isSent;
  const start = (continues && pending) || beginChange(side, layer, selectedCopy(layer));
  const [before, { box = [0, 0, 0, 0], turn }] = [start.change, step(start.from)];
  const angle = turn ? (before.angle ?? start.from.angle) + turn : before.angle;
  showChange({ ...start, change: { box: box.map((by, index) => by + before.box[index]), angle } });
  clearTimeout(sendTimer);
  sendTimer = setTimeout(sendChange, KEY_PAUSE_MS);
}

export async function sendChange() {
  clearTimeout(sendTimer);
  const sent = pending;
  if (!sent || sent.isSent) return;
  sent.isSent = true;
  const { side, id, copy, change, seen } = sent;
  const moves = changesOf(sent).map((each) => [
    addressOf(side, each.id, each.copy),
    each.change.box,
  ]);
  await (sent.others.length
    ? editElements("move_layers", { moves }, { seen })
    : editElement("move", side, id, { change: change.box, angle: change.angle }, { seen, copy }));
  if (pending === sent) showChange(null);
}

/** Returns what a pending change does to each element. @param {PendingChange | null} whole */
function changesOf(whole) {
  if (!whole) return [];
  const [x, y] = whole.change.box;
  const by = transformVector(new DOMMatrix(whole.from.matrix), { x, y });
  const others = whole.others.map((each) => ({
    ...each,
    copy: 0,
    change: nudgeChange(each.from, by),
  }));
  return [whole, ...others];
}

/** @param {Layer} layer @param {number} [index] */
export function shownCopy(layer, index = selectedCopy(layer)) {
  const own = changesOf(pending).find(({ id, copy }) => id === layer.id && copy === index);
  return own ? applyChange(own.from, own.change) : layer.copies[index];
}

/** Shows each element's part of the last picture, moved along with the drag. @param {Deck} deck */
export function ghost(deck) {
  const changes = changesOf(pending);
  const ghosts = changes.map(({ from, change }, index) => {
    const to = applyChange(from, change);
    const stretched = frameOf(to).scale(to.box[2] / from.box[2] || 1, to.box[3] / from.box[3] || 1);
    const transform = asTransform(stretched.multiply(frameOf(from).inverse()));
    const image = {
      ...bleedBox(deck),
      href: pending?.picture,
      "clip-path": `url(#ghost-${index})`,
    };
    return [
      h("clipPath", { id: `ghost-${index}` }, h("polygon", { points: pointsOf(from) })),
      h("g.ghost", { transform }, h("image", image)),
    ];
  });
  return [changes.map(({ from }) => h("polygon.vacated", { points: pointsOf(from) })), ghosts];
}

/** @param {Deck} deck */
export function snapGuides(deck) {
  const { x, y } = (!pending?.isSent && pending?.change.guides) || { x: [], y: [] };
  const lines = [
    ...x.map((at) => `M${at} -9V${deck.height + 9}`),
    ...y.map((at) => `M-9 ${at}H${deck.width + 9}`),
  ];
  return lines.length > 0 && h("path.magnet", { d: lines.join("") });
}
