// Pastes into the grid: cells from a spreadsheet go over the rows, and a text goes into one cell.

import { edit } from "../core/edits.js";
import { seenVersion } from "../core/fetch_cache.js";
import { params } from "../core/router.js";
import { discardTyping } from "../parts/controls.js";
import { askToChoose } from "../parts/dialog.js";
import { fillRange, selectedRange } from "./grid_range.js";
import { isBlankRow, isSavedRow } from "./grid_rows.js";

/** @import { Row } from "../core/types.js" */
/** @import { GridView } from "./grid_rows.js" */

/** @param {ClipboardEvent & {target: HTMLTextAreaElement}} event
 * @param {GridView} grid @param {Row} row @param {string} column */
export async function pasteInGrid(event, grid, row, column) {
  const { target, clipboardData } = event;
  const text = clipboardData?.getData("text/plain") ?? "";
  const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/).length;
  const [range, isOneCell] = [selectedRange(grid), lines === 1 && !text.includes("\t")];
  if (isOneCell && !range) return;
  event.preventDefault();
  if (isOneCell) return text && fillRange(grid, text.trim());
  if (range) [row, column] = [range.rows[0], range.columns[0]];
  const seen = seenVersion();
  // A spreadsheet program adds a table in HTML, or at least ends its last row.
  const isCells =
    /\t|\n$/.test(text) ||
    range ||
    isBlankRow(row) ||
    clipboardData?.getData("text/html").includes("<table");
  const into = isCells ? "rows" : await askWhere(lines);
  if (into === "cell") {
    target.setRangeText(text, target.selectionStart, target.selectionEnd, "end");
    target.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  } else if (into === "rows") {
    discardTyping(target);
    const rows = rowsFrom(grid, row).slice(0, lines);
    const values = { table: grid.table.id, rows, column, text };
    await edit("paste", { ...values, is_search: Boolean(params.search.trim()) }, { seen });
  }
}

/** Returns the keys of a row and of those under it, on this page and the later ones.
 * @param {GridView} grid @param {Row} row */
function rowsFrom({ rows, found }, row) {
  if (!row.number && !isSavedRow(row) && !Object.keys(row.cells).length) return [];
  // A range may begin on an earlier page.
  if (!rows.includes(row)) return found.slice(found.indexOf(row)).map(({ key }) => key);
  const shown = rows.slice(rows.indexOf(row)).filter((each) => each === row || isSavedRow(each));
  const end = found.findLastIndex((each) => rows.includes(each));
  return [...shown, ...found.slice(end + 1)].map(({ key }) => key);
}

/** @param {number} lines */
function askWhere(lines) {
  return askToChoose(
    `Paste ${lines} lines`,
    [
      ["cell", "All in this cell"],
      ["rows", "One in each row, from here down"],
    ],
    "Paste",
  );
}
