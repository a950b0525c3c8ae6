// Shows the rows of a card table as a grid of fields, and saves what is typed in them.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { params, setParams } from "../core/router.js";
import { redraw, state } from "../core/state.js";
import { cellColorPicker } from "../parts/card_extras.js";
import { firstClickOnly, iconButton, textField } from "../parts/controls.js";
import { preflight } from "../parts/diagnostics.js";
import { icon } from "../parts/icons.js";
import { cellIconButton } from "./card_icons.js";
import { columnMenu } from "./grid_columns.js";
import { moveCursor, pressCell } from "./grid_cursor.js";
import { chosenCard, isRowOf } from "./grid_finding.js";
import { pasteInGrid } from "./grid_paste.js";
import { rangeHandlers, selectedRange } from "./grid_range.js";
import {
  ROWS_PER_PAGE,
  isBlankRow,
  isNewRow,
  listedValues,
  noteSaved,
  shownCell,
  startNewRow,
} from "./grid_rows.js";

/** @import { Column, Diagnostic, Row, Table } from "../core/types.js" */
/** @import { GridView } from "./grid_rows.js" */

/** The key of the row that was last begun in the blank one. */
let begun = "";

/** @param {GridView} grid @param {boolean} isEditable */
export function cardGrid(grid, isEditable) {
  const chosen = chosenCard();
  const { table, columns } = grid;
  const { diagnostics } = preflight();
  const range = selectedRange(grid);
  const selected = new Set(range?.rows);
  const pinned = columns.find(({ meaning }) => meaning === "name") ?? columns[0];
  /** @param {Row} row @param {Column} column */
  const classOf = (row, column) =>
    [
      column === pinned && "pinned",
      selected.has(row) && range?.columns.includes(column.name) && "selected",
    ]
      .filter(Boolean)
      .join(" ");
  let nextNumber = (table.rows.at(-1)?.number ?? 0) + 1;
  const rows = grid.rows.map((row) => {
    const number = row.number || (isNewRow(row) ? nextNumber++ : 0);
    const cells = columns.map((column) =>
      h(
        "td",
        { key: column.name, class: classOf(row, column) },
        isEditable ? cellField(grid, row, number, column) : shownCell(row, column.name),
        isEditable && cellColorPicker(row, column.name),
        isEditable && cellIconButton(row, column),
      ),
    );
    const show = () => row.card && !isRowOf(row, chosen) && setParams({ card: row.card });
    return h(
      "tr",
      {
        key: row.key,
        "data-key": row.key,
        class: isRowOf(row, chosen) && "current",
        onclick: (/** @type {MouseEvent} */ { shiftKey }) => void (shiftKey || show()),
      },
      row.number ? rowHeading(table, row, diagnostics) : unsavedRowHeading(row),
      cells,
      isEditable && h("td.actions", null, row.number > 0 && rowButtons(table, row)),
    );
  });
  const headings = columns.map((column) => columnHeading(table, column, column === pinned));
  return h(
    "table.grid",
    { id: "grid", ...(isEditable && rangeHandlers(grid)) },
    h(
      "thead",
      null,
      h("tr", null, h("th", { scope: "col" }, "Row"), headings, isEditable && h("td.actions")),
    ),
    h("tbody", null, rows),
  );
}

/** @param {Table} table @param {Column} column @param {boolean} isPinned */
function columnHeading(table, column, isPinned) {
  const { name, heading } = column;
  const lengths = table.rows.slice(0, 200).map((row) => shownCell(row, name).length);
  // A picture's cell shares its width with a button.
  const margin = column.holdsPictures ? 6 : 3;
  const width = Math.min(Math.max(Math.max(heading.length, ...lengths) + margin, 10), 40);
  return h(
    "th",
    {
      key: name,
      scope: "col",
      class: isPinned && "pinned",
      "data-column": name,
      style: { "--width": `${width}ch` },
    },
    columnMenu(table, column),
  );
}

/** @param {Table} table @param {Row} row @param {Diagnostic[]} diagnostics */
function rowHeading({ file }, { number, card, makesManyCards }, diagnostics) {
  const problem = diagnostics.find(
    ({ severity, cards, rows = [] }) =>
      severity !== "note" &&
      (cards.includes(card) || rows.some(([name, at]) => name === file && at === number)),
  );
  const title = problem ? problem.text : makesManyCards ? "This row makes many cards" : undefined;
  return h(
    "th",
    { scope: "row", class: problem?.severity, title },
    problem && icon(problem.severity),
    number,
  );
}

/** @param {Row} row */
function unsavedRowHeading(row) {
  if (isNewRow(row)) return h("th", { scope: "row" }, "+");
  const title = "This row has been removed or rewritten elsewhere";
  return h("th.error", { scope: "row", title }, icon("error"));
}

/** @param {GridView} grid @param {Row} row @param {number} number The one that it has or will have.
 * @param {Column} column */
function cellField(grid, row, number, { name: column, heading, blank }) {
  /** @param {string} text @param {number} seen */
  const save = async (text, seen) => {
    const values = { table: grid.table.id, row: row.key, column, text, is_new: isNewRow(row) };
    noteSaved(row);
    const result = await edit("set_cell", values, { seen, quiet: true });
    if (result && values.is_new) showNewCard(row);
    return result;
  };
  const oninput = () => {
    if (!isBlankRow(row)) return;
    begun = row.key;
    startNewRow();
    redraw();
  };
  const isListed = listedValues(row, column) !== null;
  return textField(shownCell(row, column), save, {
    key: "field",
    id: `cell-${number}-${column}`,
    rows: 1,
    "data-column": column,
    readonly: isListed,
    "data-rich": !isListed,
    "data-keeps-refused": true,
    "data-selects-all": true,
    "aria-label": `${heading}, ${row.number ? `row ${row.number}` : "new row"}`,
    placeholder:
      isBlankRow(row) && column === grid.columns[0].name
        ? "New card"
        : (row.card && !row.makesManyCards && blank) || undefined,
    onfocus: () => void (row.card && !isRowOf(row, chosenCard()) && setParams({ card: row.card })),
    oninput,
    onmousedown: pressCell,
    /** @param {ClipboardEvent & {target: HTMLTextAreaElement}} event */
    onpaste: (event) => void pasteInGrid(event, grid, row, column),
    onkeydown: row.key === begun && column === grid.columns.at(-1)?.name ? leaveNewRow : moveCursor,
  });
}

/** Shows the card that a row has just made, unless the user has gone on to another card's row.
 * @param {Row} row */
function showNewCard({ key }) {
  const card = state.snapshot?.game?.cards.find((each) => each.key === key);
  const isOnAnother = document.activeElement?.closest("#grid tr.current");
  if (card && params.tab === "cards" && !isOnAnother) setParams({ card: card.id });
}

/** Tabs from a new row's last cell into the next row, past buttons that may have come meanwhile.
 * @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function leaveNewRow(event) {
  const next = event.target.closest("tr")?.nextElementSibling?.querySelector("textarea");
  if (event.key !== "Tab" || event.shiftKey || !next) return moveCursor(event);
  event.preventDefault();
  next.focus();
}

/** @param {Table} table @param {Row} row */
function rowButtons(table, row) {
  const remove = () => edit("remove_row", { table: table.id, row: row.key });
  return [
    !row.makesManyCards && rowButton("copy", "copy", "Duplicate", row, () => copyRow(table, row)),
    rowButton("remove", "trash", "Remove", row, remove),
  ];
}

/** @param {string} key @param {string} name Its icon. @param {string} verb @param {Row} row
 * @param {() => unknown} act */
function rowButton(key, name, verb, { number }, act) {
  return iconButton(name, `${verb} row ${number}`, firstClickOnly(act), {
    key,
    id: `${key}-${number}`,
  });
}

/** Duplicates a row, and selects the first cell of the copy unless the user is in another.
 * @param {Table} table @param {Row} row */
async function copyRow(table, row) {
  const key = crypto.randomUUID();
  if (!(await edit("copy_row", { table: table.id, row: row.key, key }))) return;
  if (document.activeElement?.matches("textarea, input")) return;
  const index = table.rows.indexOf(row) + 1;
  setParams({ search: "", from: String(index - (index % ROWS_PER_PAGE)) });
  await null;
  const first = document.querySelector(`#grid [data-key="${key}"] textarea`);
  if (first instanceof HTMLTextAreaElement) first.focus();
}
