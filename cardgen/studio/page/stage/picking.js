// Which element a press on the card is meant for.

import { areaOf, depthIn, hitsAt, isWithin } from "./geometry.js";
import { selectedLayer } from "./selection.js";

/** @import { Side } from "../core/types.js" */
/** @import { Hit, Point } from "./geometry.js" */

// A group with a ground of its own, and no more than this many times the area, is a badge.
const BADGE = 4;

/** A drag moves what is `held`. A mere click goes through a selected group that has no ground.
 * @param {Side} side @param {Point} point @returns {{held?: Hit, clicked?: Hit}} */
export function picked(side, point) {
  const [hits, chosen] = [hitsAt(side.elements, point), selectedLayer(side)];
  const hit = hits.at(0);
  const copy = chosen?.copies.findIndex((each) => depthIn(each, point) >= 0) ?? -1;
  if (chosen && !chosen.fixed && copy >= 0) {
    const isBelow = !hit || isWithin(hit.layer, chosen) || hit.layer.fixed || !chosen.solid;
    if (isBelow) return { held: { layer: chosen, copy }, clicked: chosen.solid ? undefined : hit };
  }
  const badge = hit && hits.find(({ layer }) => layer.id === hit.layer.parent);
  const isWhole = badge && hit.layer.type === "text" && areaOf(badge) < BADGE * areaOf(hit);
  return { held: isWhole && chosen?.parent !== badge.layer.id ? badge : hit };
}

/** For a double click: what lies in the selected group. @param {Side} side @param {Point} point */
export function pickedWithin(side, point) {
  const chosen = selectedLayer(side);
  return hitsAt(side.elements, point).find(
    ({ layer }) => chosen && layer !== chosen && isWithin(layer, chosen),
  );
}
