// Lists the pictures on a side, and decides which of them a dropped file replaces.

import { edit } from "../core/edits.js";
import { params } from "../core/router.js";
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
  return own.find(({ picture }) => picture.copies.includes(Number(params.copy))) ?? own.at(0);
}

/** Returns the `at` argument of an edit to a picture. @param {Side} side @param {Image} image */
export function imageAt(side, { id, picture }) {
  return { card: side.card, side: side.side, element: id, copy: picture.copies[0] };
}

/** Lists each picture once: the card's own before the shared ones, and the largest first.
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

/** Returns the picture that a drop replaces. It is a shared one, such as a frame, only if the
 * card has none of its own.
 * @param {Side} side @param {Point} [point] @returns {Image | undefined} */
export function pictureForDrop(side, point) {
  const images = imagesOn(side);
  const own = images.filter(({ picture }) => picture.varies);
  const [hit] = point ? hitsAt(own.length ? own : images, point) : [];
  return hit?.layer ?? picturesOn(side)[0];
}

/** Puts a file on a side. It replaces a whole back, and is added to a front with no picture.
 * @param {Side} side @param {File} file @param {Point} [point] */
export function dropPicture(side, file, point) {
  const at = { card: side.card, side: side.side };
  if (side.side === "back") return edit("replace_back", { at }, { file });
  const layer = pictureForDrop(side, point);
  if (layer) return replacePicture(side, layer, file);
  return edit("add", { at: { ...at, scope: "card" }, kind: "image" }, { file });
}

/** @param {Side} side @param {Image} image @param {File} file */
export function replacePicture(side, image, file, scope = "layout") {
  return edit("replace_picture", { at: { ...imageAt(side, image), scope } }, { file });
}
