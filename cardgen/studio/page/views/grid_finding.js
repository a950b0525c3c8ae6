// Brings the row of a card that was chosen elsewhere into view: its table, its page and its cell.

import { params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { state } from "../core/state.js";
import { ROWS_PER_PAGE, rowsFound } from "./grid_rows.js";

/** @import { Card, Game, Row, Table } from "../core/types.js" */

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** A reload comes back to where the user was, which may be far from the chosen card. */
let isReloading = arrival?.type === "reload" && params.tab === "cards";
let lastKey = "";
/** Whether the card is to be found, once the tables have caught up with the game. */
let isWanted = false;

/** Tells whether a row makes a card, alone or as one of many.
 * @param {Row} row @param {Card | undefined} card */
export function isRowOf(row, card) {
  return card?.key.split("/")[0] === row.key;
}

export function chosenCard() {
  return state.snapshot?.game?.cards.find(({ id }) => id === params.card);
}

/** @param {Game} game @param {Table[]} tables @param {boolean} areFresh */
export function findChosenCard(game, tables, areFresh) {
  const card = chosenCard();
  const isArriving = !document.getElementById("grid") && !isReloading;
  // When a card is removed, the next is chosen, but the user has not asked to go there.
  const isAnother =
    card?.key !== lastKey && (!lastKey || game.cards.some((c) => c.key === lastKey));
  const isFromElsewhere = isAnother && !isReloading && !document.activeElement?.closest(".work");
  isReloading = false;
  lastKey = card?.key ?? "";
  isWanted ||= isArriving || isFromElsewhere || Boolean(params.column);
  if (!isWanted || !areFresh) return;
  isWanted = false;
  for (const table of tables) {
    const row = table.rows.find((each) => isRowOf(each, card));
    if (row) show(table, row);
  }
}

/** @param {Table} table @param {Row} row */
function show(table, row) {
  const wanted = params.column;
  const column =
    table.columns.find(({ name, heading }) => name === wanted || heading === wanted) ??
    table.columns.find(({ meaning }) => wanted && meaning === wanted);
  const search = rowsFound(table, params.search).includes(row) ? params.search : "";
  const index = rowsFound(table, search).indexOf(row);
  // The page follows a row that has the focus.
  if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
  const from = String(index - (index % ROWS_PER_PAGE) || "");
  setParams({ table: table.id, search, from, column: "" });
  if (column) focusSoon(`cell-${row.number}-${column.name}`);
  requestAnimationFrame(scrollToRow);
}

function scrollToRow() {
  const row = document.querySelector("#grid tr.current");
  const pane = row?.closest(".sheet");
  if (!row || !pane) return;
  const [own, room] = [row, pane].map((each) => each.getBoundingClientRect());
  const headings = pane.querySelector("thead")?.offsetHeight ?? 0;
  if (own.top < room.top + headings || own.bottom > room.bottom) {
    pane.scrollTop += own.top - room.top - Math.max(headings, (room.height - own.height) / 2);
  }
}
