// What keys do to the selected element.

import { nudged } from "./gestures.js";
import { beginChange, pending, sendChange, showChange } from "./pending_change.js";
import { editElement, select, selectedCopy, selectedLayer } from "./selection.js";

/** @import { Layer, Side } from "../core/types.js" */

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {Record<string, number>} */
const TURNS = { "[": -1, "]": 1, "{": -15, "}": 15 };
// A run of key presses makes one edit.
const PAUSE = 250;
let pausing = 0;

/** @param {KeyboardEvent} event @param {Side} side */
export function pressKey(event, side) {
  const [layer, { key }] = [selectedLayer(side), event];
  if (!layer || ["Shift", "Alt"].includes(key)) return;
  clearTimeout(pausing);
  if ((ARROWS[key] || TURNS[key]) && layer.copies.length && !layer.fixed) {
    event.preventDefault();
    return nudge(event, side, layer);
  }
  sendChange();
  if (key === "Escape") select(layer.parent);
  else if (["Delete", "Backspace"].includes(key)) editElement("delete", side, layer.id);
  else if (key === "d" && (event.ctrlKey || event.metaKey))
    editElement("duplicate", side, layer.id);
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event @param {Side} side @param {Layer} layer */
function nudge({ key, shiftKey, altKey }, side, layer) {
  const isGoingOn = pending?.id === layer.id && !pending.isSent;
  const start = (isGoingOn && pending) || beginChange(side, layer, selectedCopy(layer));
  const before = start.change;
  const [x, y] = (ARROWS[key] ?? [0, 0]).map((way) => way * (shiftKey ? 2 : 0.25));
  const { box } = altKey ? { box: [0, 0, x, y] } : nudged(start.from, { x, y });
  const angle = TURNS[key] ? (before.angle ?? start.from.angle) + TURNS[key] : before.angle;
  showChange({ ...start, change: { box: box.map((by, index) => by + before.box[index]), angle } });
  pausing = setTimeout(sendChange, PAUSE);
}
