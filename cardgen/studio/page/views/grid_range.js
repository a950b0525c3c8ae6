// Selects a range of the grid's cells, by mouse or keys, and copies, clears or fills it.
// The focus stays in the cell where the range began, as it does in a spreadsheet.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { redraw } from "../core/state.js";
import { button, hint, plural, saveTyping } from "../parts/controls.js";
import { STEPS, isCaretAtEdge } from "./grid_cursor.js";
import { cellOf } from "./grid_rows.js";

/** @import { Row } from "../core/types.js" */
/** @import { GridView } from "./grid_rows.js" */

/** @typedef {{row: string, column: string}} Corner A row's key and a column's name. */
/** @typedef {{rows: Row[], columns: string[]}} Range */

/** @type {{from: Corner, to: Corner} | null} */
let corners = null;
/** Where the mouse went down, while it is held. @type {Corner | null} */
let pressed = null;

/** Returns the selected cells, if there are several. @param {GridView} grid */
export function selectedRange(grid) {
  const range = corners && rangeBetween(grid, corners.from, corners.to);
  return range && range.rows.length * range.columns.length > 1 ? range : null;
}

/** @param {GridView} grid @param {Corner} from @param {Corner} to @returns {Range | null} */
function rangeBetween(grid, from, to) {
  const [[top, bottom], [left, right]] = [0, 1].map((axis) =>
    [from, to].map((corner) => indexesOf(grid, corner)[axis]).sort((a, b) => a - b),
  );
  if (top < 0 || left < 0) return null;
  const columns = grid.table.columns.slice(left, right + 1).map(({ name }) => name);
  return { rows: grid.found.slice(top, bottom + 1), columns };
}

/** @param {GridView} grid @param {Corner} corner */
function indexesOf({ found, table }, { row, column }) {
  return [
    found.findIndex(({ key }) => key === row),
    table.columns.findIndex(({ name }) => name === column),
  ];
}

/** @param {EventTarget | null} target @returns {Corner | null} */
function cornerAt(target) {
  const field = target instanceof Element && target.closest("#grid td")?.querySelector("textarea");
  if (!field) return null;
  return { row: field.closest("tr")?.dataset.key ?? "", column: field.dataset.column ?? "" };
}

/** @param {GridView} grid @param {Corner} from @param {Corner} to */
function select(grid, from, to) {
  if (!rangeBetween(grid, from, to)) return;
  corners = { from, to };
  if (selectedRange(grid)) {
    saveTyping();
    // Typing then replaces the cell, and Safari copies only where some text is selected.
    if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.select();
  }
  redraw();
}

function deselect() {
  if (corners) redraw();
  corners = null;
}

/** Returns the handlers that the grid's table needs. @param {GridView} grid */
export function rangeHandlers(grid) {
  return {
    /** @param {MouseEvent} event */
    onmousedown: (event) => {
      const [from, to] = [cornerAt(document.activeElement), cornerAt(event.target)];
      if (event.button) return;
      pressed = event.shiftKey ? null : to;
      if (!event.shiftKey || !from || !to || event.target === document.activeElement) deselect();
      else {
        event.preventDefault();
        select(grid, from, to);
      }
    },
    /** @param {MouseEvent} event */
    onmousemove: ({ buttons, clientX, clientY }) => {
      if (buttons !== 1) pressed = null;
      const to = pressed && cornerAt(document.elementFromPoint(clientX, clientY));
      if (pressed && to) select(grid, pressed, to);
    },
    oninput: deselect,
    /** @param {KeyboardEvent} event */
    onkeydown: (event) => void (handleKey(grid, event) && event.preventDefault()),
    /** @param {ClipboardEvent} event */
    oncopy: (event) => void copy(grid, event),
    /** @param {ClipboardEvent} event */
    oncut: (event) => void (copy(grid, event) && fillRange(grid, "")),
  };
}

// The range goes when the focus moves on, unless that is to one of the range's own buttons.
addEventListener("focusin", ({ target }) => {
  const now = cornerAt(target);
  const isAtStart = now?.row === corners?.from.row && now?.column === corners?.from.column;
  if (!isAtStart && !(target instanceof Element && target.closest("#range"))) deselect();
});

/** Tells whether a key was for the range. @param {GridView} grid @param {KeyboardEvent} event */
function handleKey(grid, { key, shiftKey, ctrlKey, metaKey, altKey, isComposing, target }) {
  const [own, range, isCommand] = [cornerAt(target), selectedRange(grid), ctrlKey || metaKey];
  if (!own || !(target instanceof HTMLTextAreaElement) || altKey || isComposing) return false;
  if (STEPS[key] && shiftKey && (range || isCaretAtEdge(target, key))) {
    extend(grid, own, STEPS[key], isCommand ? grid.found.length + grid.columns.length : 1);
  } else if (isCommand && key.toLowerCase() === "d") {
    fillDown(grid, own);
  } else if (range && (key === "Delete" || key === "Backspace")) {
    fillRange(grid, "");
  } else {
    if (STEPS[key] || key === "Escape") deselect();
    return false;
  }
  return true;
}

/** @param {GridView} grid @param {Corner} own @param {number[]} step @param {number} times */
function extend(grid, own, step, times) {
  const { found, table } = grid;
  const start = indexesOf(grid, corners?.to ?? own);
  if (start.includes(-1)) return;
  const [row, column] = [found, table.columns].map(({ length }, axis) =>
    Math.max(0, Math.min(start[axis] + step[axis] * times, length - 1)),
  );
  select(grid, own, { row: found[row].key, column: table.columns[column].name });
  const field = document.getElementById(`cell-${found[row].number}-${table.columns[column].name}`);
  field?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Fills the range from its top row. A single row or cell is filled from the row above.
 * @param {GridView} grid @param {Corner} own */
function fillDown(grid, own) {
  const range = selectedRange(grid) ?? rangeBetween(grid, own, own);
  if (!range) return;
  const above = range.rows.length > 1 ? null : grid.found[grid.found.indexOf(range.rows[0]) - 1];
  saveTyping();
  const rows = above ? [above, ...range.rows] : range.rows;
  if (rows.length > 1) fill(grid, { ...range, rows }, null);
}

/** Puts one text in every selected cell. @param {GridView} grid @param {string} text */
export function fillRange(grid, text) {
  const range = selectedRange(grid);
  if (range) fill(grid, range, text);
}

/** @param {GridView} grid @param {Range} range @param {string | null} text */
function fill({ table }, { rows, columns }, text) {
  edit("fill_cells", { table: table.id, rows: rows.map(({ key }) => key), columns, text });
}

/** Copies the range, and tells whether there is one.
 * @param {GridView} grid @param {ClipboardEvent} event */
function copy(grid, event) {
  const range = selectedRange(grid);
  if (!range) return false;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", asText(range));
  return true;
}

/** Returns cells as a spreadsheet program copies them. @param {Range} range */
function asText({ rows, columns }) {
  /** @param {string} text */
  const quoted = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  /** @param {Row} row */
  const line = (row) => columns.map((column) => quoted(cellOf(row, column))).join("\t");
  return rows.map((row) => `${line(row)}\n`).join("");
}

/** Returns the buttons for a range, for those who do not know its keys.
 * @param {GridView} grid @param {Range} range */
export function rangeButtons(grid, range) {
  const corner = { row: range.rows[0].key, column: range.columns[0] };
  /** @param {MouseEvent} event */
  const keepFocus = (event) => event.preventDefault();
  return h(
    "div.row.at-end",
    { id: "range", role: "group", "aria-label": "The selected cells", onmousedown: keepFocus },
    hint(plural(range.rows.length * range.columns.length, "cell")),
    button("Copy", () => navigator.clipboard.writeText(asText(range)), { title: "Ctrl+C" }),
    button("Fill down", () => fillDown(grid, corner), { title: "Ctrl+D" }),
    button("Clear", () => fillRange(grid, ""), { title: "Delete" }),
  );
}
