// Finds cards by any words in their names or their cells.

import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { searchFor } from "../core/search.js";

/** @import { Game, Table } from "../core/types.js" */

/** Returns the cards that match. Their cells are fetched only once there is a search.
 * @param {Game} game @param {string} typed */
export function cardsFound(game, typed) {
  if (!typed.trim()) return game.cards;
  /** @type {Table[]} */
  const tables = resource("/api/tables").value ?? [];
  const rows = tables.flatMap(({ rows }) => rows.filter((row) => !row.makesManyCards));
  const cellsOf = new Map(rows.map(({ card, cells }) => [card, Object.values(cells)]));
  const isFound = searchFor(typed);
  return game.cards.filter(({ id, name }) => isFound([name, ...(cellsOf.get(id) ?? [])]));
}

/** Returns the search field of a list of cards. Its words hold from tab to tab. */
export function cardSearch(label = "Search the cards") {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => setParams({ search: target.value, from: "" });
  const props = { id: "search", type: "search", placeholder: label, "aria-label": label };
  return h("input", { ...props, value: params.search, oninput });
}
