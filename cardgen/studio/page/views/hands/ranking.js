// Fetches a game's hands and their odds, and sends changes of them.

import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { params } from "../../core/router.js";
import { currentCard, state } from "../../core/state.js";

/** @import { Resource } from "../../core/fetch_cache.js" */
/** @import { Diagnostic } from "../../core/types.js" */
/** @import { Where } from "../../parts/conditions.js" */
/** @import { Path } from "../../parts/game_settings.js" */

/** @typedef {string | {at_least?: string, at_most?: string}} Total */
/** @typedef {{cards: number, same?: string[], differ?: string[], run?: string, where?: Where, sum?: Record<string, Total>}} Group */
/** @typedef {{groups?: Group[], same?: string[], differ?: string[]}} Form */
/** @typedef {Form & {name: string, short?: string, forms?: Form[], ends_game?: boolean}} HandSettings */

/**
 * @typedef {object} Hand
 * @property {string} key Blank for the hand that cardgen adds below all others.
 * @property {HandSettings} settings
 * @property {string[]} example The ids of the cards in the author's own example.
 * @property {Diagnostic[]} diagnostics
 */

/**
 * @typedef {object} Ranking
 * @property {string} deck
 * @property {Hand[]} hands Lowest first.
 * @property {string[]} holders For each tie-break, the id of the card that it names.
 * @property {Diagnostic[]} diagnostics Those of no one hand.
 * @property {Record<string, {values: string[], hasNumbers: boolean}>} columns
 * @property {{hands: HandSettings[], value: string | null, showdown: object, tricks: object | null}} suggested
 */

/** @typedef {{key: string, name: string, deck: string, standsFor: string}} PlayedCard */
/** @typedef {{share?: number, percent?: string, odds?: string, advice?: string, example?: PlayedCard[][]}} HandOdds */

/** The most cards in a deal, which is also the most groups in a hand. */
export const HAND_SIZE = 8;

/** The new name of each hand that was renamed here. @type {Map<string, string>} */
const newNames = new Map();

/** @returns {Ranking | null} */
export function loadRanking() {
  const game = state.snapshot?.game;
  const hasNoRules = game && !game.settings.ranking && !game.settings.tricks;
  const deck = params.dealt || (hasNoRules ? currentCard(game).deck : "");
  return resource("/api/hands", { deck }).value;
}

/** Returns each hand's odds by its key. They may take seconds, so edits do not wait for them.
 * @returns {Resource<{hands: Record<string, HandOdds>, note: string}>} */
export function loadOdds() {
  return resource("/api/odds", {}, { slow: true });
}

/** Returns the key that a hand has by now, after any renaming. @param {string} key */
export function currentKey(key) {
  const keys = loadRanking()?.hands.map((hand) => hand.key) ?? [];
  const tried = new Set([key]);
  for (const each of tried) {
    if (keys.includes(each)) return each;
    tried.add(newNames.get(each) ?? each);
  }
  return key;
}

/** Edits a hand, even if an edit ahead of this one renames it.
 * @param {string} name @param {Hand} hand
 * @param {(now: HandSettings) => object} [valuesFor] It gets the hand as earlier edits leave it.
 * @param {number} [seen] */
export function editHand(name, hand, valuesFor, seen) {
  const values = () => {
    const key = currentKey(hand.key);
    const now = loadRanking()?.hands.find((each) => each.key === key) ?? hand;
    return { hand: key, ...valuesFor?.(now.settings) };
  };
  return edit(name, values, { seen });
}

/** @param {Hand} hand @param {string} typed @param {number} seen */
export function renameHand(hand, typed, seen) {
  const name = typed.trim().replace(/\s+/g, " ").normalize();
  newNames.set(hand.key, name);
  return editHand("rename_hand", hand, () => ({ name }), seen);
}

/** Sets a value in the rules. Null removes it.
 * @param {Path} fullPath @param {unknown} value @param {string} what @param {number} [seen] */
export function setRule([table, ...path], value, what, seen) {
  return edit("set_rule", { table, path, value, what }, { seen });
}

/** Tells whether a deal can fail to make a hand. @param {Hand | undefined} hand */
export function needsCards(hand) {
  return Boolean(hand?.settings.groups?.length || hand?.settings.forms?.length);
}
