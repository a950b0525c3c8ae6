// Offers what a card's own cells give it: a picker in the grid, and the pictures that it lacks.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { state } from "../core/state.js";
import { headingOf } from "./column_headings.js";
import { button, hint } from "./controls.js";
import { PICTURES, withChosenFile } from "./file_picker.js";
import { cardColorPicker } from "./swatch.js";

/** @import { Card, Game, Row } from "../core/types.js" */

/** @type {WeakMap<Game, Map<string, Card>>} */
const cardsById = new WeakMap();

/** Finds a card without a search, since a grid asks for each of its cells.
 * @param {Game} game @param {string} id */
function cardOf(game, id) {
  if (!cardsById.has(game)) cardsById.set(game, new Map(game.cards.map((card) => [card.id, card])));
  return cardsById.get(game)?.get(id);
}

/** Returns the picker for a cell of the grid, if its column holds colours.
 * @param {Row} row @param {string} column */
export function cellColorPicker(row, column) {
  const game = state.snapshot?.game;
  const card = game && !row.makesManyCards && cardOf(game, row.card);
  if (!card || !Object.hasOwn(card.colors ?? {}, column)) return null;
  // Tab passes over it, so that typing along a row goes from cell to cell.
  const props = { tabindex: -1, "aria-label": `Pick the ${headingOf(column)} of ${card.name}` };
  return cardColorPicker(card, column, props);
}

/** Says what a card is printed without, and offers to add it. @param {Card} card */
export function lackingParts({ key, name, lacks: { pictures = [], cells = [] } = {} }) {
  if (!pictures.length && !cells.length) return null;
  /** @param {string} column */
  const choose = (column) =>
    button(
      `Choose its ${headingOf(column)}…`,
      () =>
        withChosenFile(PICTURES, (file) =>
          edit("set_card_picture", { card: key, column }, { file }),
        ),
      { id: `add-${column}`, class: "wide" },
    );
  return h(
    "div.lacking",
    { id: "lacking" },
    h("p", null, `${name} has no ${listing([...pictures, ...cells], "or")} of its own yet.`),
    pictures.map(choose),
    cells.length > 0 && hint(`Type its ${listing(cells, "and")} in its row, under Cards.`),
  );
}

/** @param {string[]} items @param {"and" | "or"} word */
function listing(items, word) {
  const type = word === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat("en-GB", { type }).format(items);
}
