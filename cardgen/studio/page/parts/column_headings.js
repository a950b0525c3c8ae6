// Calls a column what the user has headed it, such as "Attack HP" for attack_hp.

import { currentCard, state } from "../core/state.js";

/** Returns a column's heading in the chosen card's deck, or else in another.
 * @param {string} column */
export function headingOf(column) {
  const game = state.snapshot?.game;
  if (!game) return column;
  const chosen = currentCard(game)?.deck;
  const decks = game.decks.filter(({ headings }) => Object.hasOwn(headings, column));
  return (decks.find(({ name }) => name === chosen) ?? decks.at(0))?.headings[column] ?? column;
}

/** Returns columns as the options of a menu. @param {string[]} columns */
export function columnOptions(columns) {
  return columns.map((column) => [column, headingOf(column)]);
}
