// Works out what the Layout tab is designing, and makes a face look like a card to the rest of it.

import { resource } from "../../core/fetch_cache.js";
import { params } from "../../core/router.js";
import { currentCard } from "../../core/state.js";
import { BOX_FACES, RULES_FACES } from "../faces.js";

/** @import { Deck, Game, Side } from "../../core/types.js" */

/**
 * @typedef {object} LayoutSummary
 * @property {string} name
 * @property {string} file
 * @property {Record<string, string>} links What it extends, and its stand-in for each shape.
 * @property {string[]} front The ids of the cards that have it as their front.
 * @property {string[]} back
 * @property {string[]} usualFor The sides for which it is some deck's usual layout.
 */

/** @typedef {{layouts: LayoutSummary[], faces: Record<string, string>}} Layouts */

/**
 * @typedef {object} Design A face of the box, a part of the rules, or a layout by itself.
 * @property {string} name As in the address.
 * @property {string} title
 * @property {string} layout Blank while it is automatic, or not loaded.
 * @property {Game | null} game Once loaded, a game in which it is the only card.
 * @property {string[]} samples The ids of the cards that it can be shown with.
 * @property {string} [error]
 */

/** @returns {Layouts} */
export function gameLayouts() {
  return resource("/api/layouts").value ?? { layouts: [], faces: {} };
}

/** Returns the faces that a game has, with their titles. @param {Game} game */
export function facesOf(game) {
  return { ...BOX_FACES, ...(game.hasRules && RULES_FACES) };
}

/** Returns null while cards are being designed, or if the address names something that is gone.
 * @param {Game} game @returns {Design | null} */
export function designInView(game) {
  const name = params.design;
  const layout = game.layouts.find((each) => name === `layout:${each}`);
  const title = layout ?? new Map(Object.entries(facesOf(game))).get(name);
  if (!title) return null;
  const key = JSON.stringify([name, currentCard(game).key]);
  /** @type {{value: {layout: string, deck: Deck, samples: string[]} | null, error: Error | null}} */
  const { value: face, error } = resource("/api/face", { card: key }, { subject: name });
  if (!face || error)
    return { name, title, layout: "", game: null, samples: [], error: error?.message };
  const card = { key, id: key, name: title, count: 1, deck: face.deck.name };
  const own = { ...game, cards: [card], decks: [face.deck] };
  return { name, title, layout: face.layout, game: own, samples: face.samples };
}

/** Returns a side, unless it is left over from something else that was being designed.
 * @param {Design | null} design @param {Side | null} side */
export function sideOf(design, side) {
  const designed = side?.isFace ? JSON.parse(side.card)[0] : undefined;
  return designed === design?.name ? side : null;
}
