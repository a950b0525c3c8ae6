// Which picture of a side a dropped file is meant for.

import { edit } from "../core/edits.js";
import { place } from "../core/place.js";
import { areaOf, hitsAt } from "./geometry.js";
import { selectedLayer } from "./selection.js";

/** @import { Image, Side } from "../core/types.js" */
/** @import { Point } from "./geometry.js" */

/** @param {Side} side @returns {Image[]} */
export function imagesOn(side) {
  return side.elements.flatMap((layer) =>
    layer.pictures.map((picture) => ({
      ...layer,
      picture,
      copies: picture.copies.map((index) => layer.copies[index]),
    })),
  );
}

/** @param {Side} side */
export function selectedImage(side) {
  const own = imagesOn(side).filter(({ id }) => id === selectedLayer(side)?.id);
  return own.find(({ picture }) => picture.copies.includes(Number(place.copy))) ?? own.at(0);
}

/** For an edit. @param {Side} side @param {Image} image */
export function imageAt(side, { id, picture }) {
  return { card: side.card, side: side.side, element: id, copy: picture.copies[0] };
}

/** Each once, the card's own before those that all cards share, and the largest first.
 * @param {Side} side */
export function picturesOn(side) {
  /** @param {Image} layer */
  const rank = (layer) =>
    (layer.copies.length && areaOf({ layer, copy: 0 })) + (layer.picture.varies ? 1e9 : 0);
  const sorted = imagesOn(side)
    .toReversed()
    .sort((one, other) => rank(other) - rank(one));
  return [...Map.groupBy(sorted, ({ picture }) => picture.file && picture.source).values()].map(
    ([first]) => first,
  );
}

/** A frame or an ornament is meant only where the card has no picture of its own.
 * @param {Side} side @param {Point} [point] @returns {Image | undefined} */
export function pictureMeant(side, point) {
  const images = imagesOn(side);
  const own = images.filter(({ picture }) => picture.varies);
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

/** @param {Side} side @param {Image} image @param {File} file */
export function replacePicture(side, image, file, scope = "layout") {
  return edit("replace_picture", { at: { ...imageAt(side, image), scope } }, { file });
}
