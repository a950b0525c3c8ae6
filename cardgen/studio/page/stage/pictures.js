// Which picture of a side a dropped file is meant for.

import { edit } from "../core/edits.js";
import { areaOf, hitsAt } from "./geometry.js";

/** @import { Layer, Side } from "../core/types.js" */
/** @import { Point } from "./geometry.js" */

/** Each once, the card's own before those that all cards share, and the largest first.
 * @param {Side} side */
export function picturesOn(side) {
  /** @param {Layer} layer */
  const rank = (layer) => areaOf({ layer, copy: 0 }) + (layer.picture?.varies ? 1e9 : 0);
  const images = side.elements.filter(({ picture }) => picture).toReversed();
  const sorted = images.sort((one, other) => rank(other) - rank(one));
  return [...Map.groupBy(sorted, ({ picture }) => picture?.source).values()].map(
    ([first]) => first,
  );
}

/** A frame or an ornament is meant only where the card has no picture of its own.
 * @param {Side} side @param {Point} [point] @returns {Layer | undefined} */
export function pictureMeant(side, point) {
  const images = side.elements.filter(({ picture }) => picture);
  const own = images.filter(({ picture }) => picture?.varies);
  const [hit] = point ? hitsAt(own.length ? own : images, point) : [];
  return hit?.layer ?? picturesOn(side)[0];
}

/** On a back, it is the whole back; and a front with no picture gets one.
 * @param {Side} side @param {File} file @param {Point} [point] */
export function dropPicture(side, file, point) {
  const at = { card: side.card, side: side.side };
  if (side.side === "back") return edit("replace_back", { at }, { file });
  const layer = pictureMeant(side, point);
  if (layer) return replacePicture(side, layer, file);
  return edit("add", { at: { ...at, scope: "card" }, kind: "image" }, { file });
}

/** @param {Side} side @param {Layer} layer @param {File} file */
export function replacePicture(side, layer, file) {
  return edit(
    "replace_picture",
    { at: { card: side.card, side: side.side, element: layer.id } },
    { file },
  );
}
