// Chooses the rows and columns that the grid shows: a page of the table, the blank row, and any
// that the user is still typing in, whatever has become of them in the file.

import { isTyping } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { searchFor } from "../core/search.js";

/** @import { Row, Table } from "../core/types.js" */

/**
 * @typedef {object} GridView
 * @property {Table} table
 * @property {Row[]} found The table's rows that match the search.
 * @property {number} start The index in `found` at which the page begins.
 * @property {Row[]} rows Those to show. One that is not in the file has the number 0.
 * @property {Table["columns"]} columns
 */

export const ROWS_PER_PAGE = 50;

/** The rows that their next cell will add to the file, and whether one is on its way.
 * @type {Map<string, boolean>} */
const newRows = new Map();
let blankKey = crypto.randomUUID();
/** @type {GridView | null} */
let last = null;

/** @param {Table} table @param {boolean} isEditable @returns {GridView} */
export function gridView(table, isEditable) {
  const wanted = params.search.trim();
  const found = rowsFound(table, wanted);
  const before = last?.table.id === table.id ? last : { rows: [], columns: [] };
  const fields = cellFields();
  const typed = fields.filter(isTyping);
  const typedRows = new Set(typed.map(rowKeyOf));
  const focused = rowKeyOf(fields.find((field) => field === document.activeElement));
  const byKey = new Map(table.rows.map((row) => [row.key, row]));
  for (const key of newRows.keys()) {
    if (Object.keys(byKey.get(key)?.cells ?? {}).length && !typedRows.has(key)) newRows.delete(key);
  }

  /** @param {Row} row */
  const heldRow = ({ key, cells }) => {
    if (key === blankKey || !(typedRows.has(key) || key === focused)) return null;
    if (newRows.has(key)) return byKey.get(key) ?? unsavedRow(key);
    return byKey.get(key) ?? (typedRows.has(key) ? unsavedRow(key, cells) : null);
  };
  /** @param {Table["columns"][number]} column */
  const heldColumn = (column) =>
    typed.some((field) => field.getAttribute("data-column") === column.name) ? column : null;

  const start = startOfPage(found, focused);
  const page = found.slice(start, start + ROWS_PER_PAGE);
  const rows = withHeld(page, before.rows, ({ key }) => key, heldRow);
  const isAtEnd = start + ROWS_PER_PAGE >= found.length;
  if (isEditable && !wanted && isAtEnd) rows.push(unsavedRow(blankKey));
  const columns = withHeld(table.columns, before.columns, ({ name }) => name, heldColumn);
  return (last = { table, found, start, rows, columns });
}

/** @param {Table} table @param {string} search */
export function rowsFound(table, search) {
  const isFound = searchFor(search);
  return table.rows.filter(({ cells }) => isFound(Object.values(cells)));
}

/** Returns a cell's text. A column may have a name that every object has, such as “constructor”.
 * @param {Row} row @param {string} column */
export function cellOf({ cells }, column) {
  return Object.hasOwn(cells, column) ? cells[column] : "";
}

/** Sums up a column that a row's lists fill. Any other has no summary.
 * @param {Row} row @param {string} column */
export function listedValues({ combination }, column) {
  return combination && Object.hasOwn(combination.cells, column) ? combination.cells[column] : null;
}

/** Returns a cell's text, or what a combination has in its place.
 * @param {Row} row @param {string} column */
export function shownCell(row, column) {
  return listedValues(row, column) ?? cellOf(row, column);
}

/** @param {Table} table */
export function isReadOnly({ kind }) {
  return kind === "workbook" || kind === "list";
}

function cellFields() {
  return [...(document.getElementById("grid")?.querySelectorAll("textarea") ?? [])];
}

/** @param {Element | undefined} field */
function rowKeyOf(field) {
  return field?.closest("tr")?.dataset.key ?? "";
}

/** @param {string} key @param {Row["cells"]} [cells] @returns {Row} */
function unsavedRow(key, cells = {}) {
  return { key, number: 0, card: "", makesManyCards: false, cells };
}

/** Returns where the page starts. It follows the row that has the focus.
 * @param {Row[]} found @param {string} focused */
function startOfPage(found, focused) {
  /** @param {number} index */
  const pageOf = (index) => Math.floor(Math.max(index, 0) / ROWS_PER_PAGE) * ROWS_PER_PAGE;
  const chosen = Math.min(Number(params.from), pageOf(found.length - 1));
  let index = found.findIndex(({ key }) => key === focused);
  if (focused === blankKey || (index < 0 && newRows.has(focused))) index = found.length - 1;
  if (index < 0 || pageOf(index) === pageOf(chosen)) return chosen;
  setParams({ from: String(pageOf(index)) });
  return pageOf(index);
}

/** Adds to a list those items of its earlier self that are `held`, each after its old neighbour.
 * @template T
 * @param {T[]} items @param {T[]} before @param {(item: T) => string} keyOf
 * @param {(item: T) => T | null} held Returns the item as it is to be shown now, if at all. */
function withHeld(items, before, keyOf, held) {
  const all = [...items];
  let next = 0;
  for (const item of before) {
    const index = all.findIndex((each) => keyOf(each) === keyOf(item));
    const kept = index < 0 && held(item);
    if (kept) all.splice(next++, 0, kept);
    else if (index >= 0) next = index + 1;
  }
  return all;
}

/** @param {Row} row */
export function isBlankRow({ key }) {
  return key === blankKey;
}

/** Tells whether a row is yet to be added to the file. @param {Row} row */
export function isNewRow({ key }) {
  return key === blankKey || newRows.has(key);
}

/** Tells whether a row is in the file, or will be once the edits so far are. @param {Row} row */
export function isSavedRow({ key, number }) {
  return number > 0 || newRows.get(key) === true;
}

/** Makes the blank row a row of its own, with another blank one under it. */
export function startNewRow() {
  newRows.set(blankKey, false);
  blankKey = crypto.randomUUID();
}

/** Notes that a cell is being saved. A last row with nothing left in it drops out of the file.
 * @param {Row} row */
export function noteSaved({ key }) {
  const isFilled = cellFields().some((field) => rowKeyOf(field) === key && field.value.trim());
  if (!isFilled || newRows.has(key)) newRows.set(key, isFilled);
}
