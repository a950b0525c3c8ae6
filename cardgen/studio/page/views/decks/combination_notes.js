// Says over the grid which rows make many cards, and leads to the ways to change those.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { state } from "../../core/state.js";
import { button, firstClickOnly, plural } from "../../parts/controls.js";
import { editCombination } from "./combinations.js";

/** @import { DeckSettings, Row, Table } from "../../core/types.js" */

/** @param {Table} table */
export function combinationNotes(table) {
  const notes = table.rows.flatMap((row) => {
    if (!row.combination) return [];
    const { cards, lists } = row.combination;
    const names = new Intl.ListFormat("en-GB").format(lists);
    const text = `Row ${row.number} makes ${plural(cards, "card")}: one for each ${names}.`;
    const buttons = state.setup.editable && noteButtons(table, row);
    return h("div.wrapping", { key: row.key }, h("p", null, text), buttons);
  });
  return notes.length > 0 && h("div.combination-notes", null, notes);
}

/** @param {Table} table @param {Row} row */
function noteButtons(table, { key, number }) {
  /** @type {DeckSettings[]} */
  const decks = resource("/api/decks").value ?? [];
  const deck = decks.find(({ name }) => table.id === `${name}/cards`);
  const combination = deck?.combinations.find(({ row }) => row === key);
  const split = () => edit("split_combination", { table: table.id, row: key });
  return [
    deck &&
      combination &&
      button("Change the lists", () => editCombination(deck, combination), {
        key: "lists",
        id: `lists-${number}`,
      }),
    button("Give each card a row", firstClickOnly(split), { key: "split", id: `split-${number}` }),
  ];
}
