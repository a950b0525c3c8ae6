// Names the parts of the hand that is open, and saves changes to them.

import { editHand } from "./ranking.js";

/** @import { Path } from "../../parts/game_settings.js" */
/** @import { Hand, Ranking } from "./ranking.js" */

/** A part of a hand, and the path from the hand to it.
 * @typedef {{ranking: Ranking, hand: Hand, path: Path}} Place */

/** @param {Place} place @param {Path} keys @returns {Place} */
export function inside(place, ...keys) {
  return { ...place, path: [...place.path, ...keys] };
}

/** Saves a part. Null removes it. @param {Place} place @param {unknown} value @param {number} [seen] */
export function save(place, value, seen) {
  return change(place, () => [[[], value]], seen);
}

/** Saves changes that build on a part as the edits ahead leave it, such as a total just typed.
 * @param {Place} place
 * @param {(now: any) => [Path, unknown][]} changesTo Its paths start at the part.
 * @param {number} [seen] */
export function change({ hand, path }, changesTo, seen) {
  /** @param {any} settings */
  const values = (settings) => {
    const now = path.reduce((value, key) => value?.[key], settings);
    return { changes: changesTo(now).map(([keys, value]) => [[...path, ...keys], value]) };
  };
  return editHand("change_hand", hand, values, seen);
}

/** Adds to a list or removes from it, unless an earlier press has done so since it was `shown`.
 * @template T
 * @param {Place} place @param {T[]} shown @param {(now: T[]) => T[] | null} resized */
export function resize(place, shown, resized) {
  return change(place, (now = []) => (now.length === shown.length ? [[[], resized(now)]] : []));
}

/** Returns the attributes of a part's control. @param {Place} place @param {string} [label] */
export function controlAt({ path }, label) {
  const keys = path.map((key) => String(key).replace(/[.\s]/g, "_"));
  const setting = ["ranking.hands.x", ...keys].join(".");
  return { id: ["hand", ...keys].join("-"), "data-setting": setting, "aria-label": label };
}
