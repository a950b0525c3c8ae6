// Shows the Cards tab: a card table as a grid, beside the card of the current row.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, state } from "../core/state.js";
import { cardSide } from "../parts/card.js";
import { button, hint, iconButton, plural, segments, textField } from "../parts/controls.js";
import { diagnosticList, diagnosticsOn, preflight } from "../parts/diagnostics.js";
import { askForName } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";

/** @import { Diagnostic, Game, Row, Table } from "../core/types.js" */

const ROWS_PER_PAGE = 50;

/** @param {Game} game */
export function cardsTab(game) {
  /** @type {Table[] | null} */
  const tables = resource("/api/tables").value;
  if (!tables) return h("div.empty", { "aria-busy": true }, "Reading the cards…");
  const table = tables.find(({ id }) => id === params.table) ?? tables[0];
  const wanted = params.search.trim().toLowerCase();
  const found = table.rows.filter(
    ({ cells }) =>
      !wanted || Object.values(cells).some((cell) => cell.toLowerCase().includes(wanted)),
  );
  const start = Math.min(
    Number(params.from),
    Math.floor(Math.max(found.length - 1, 0) / ROWS_PER_PAGE) * ROWS_PER_PAGE,
  );
  const isReadOnly = table.kind === "workbook" || table.kind === "list";
  const isEditable = state.setup.editable && !isReadOnly;
  const card = currentCard(game);
  const diagnostics = diagnosticsOn(card);
  return [
    h(
      "div.work",
      null,
      h(
        "div.toolbar",
        null,
        tables.length > 1 && tablePicker(tables, table),
        searchField(),
        pager(found, start),
        isEditable && addButtons(table),
      ),
      isReadOnly && readOnlyNotice(table),
      h(
        "div.scroll.sheet",
        { key: table.id, "data-scroll": `table ${params.game} ${table.id}` },
        cardGrid(table, found, start, isEditable),
      ),
      isEditable &&
        hint(
          `Saved in ${table.file} as you go. Paste rows from any spreadsheet. Shift + Enter starts a new line in a cell.`,
        ),
    ),
    h(
      "aside.panel.sample",
      { "aria-label": "The card" },
      h(
        "section",
        null,
        h("h2", null, card.name),
        cardSide(game, card, "front", { large: true, height: 400 }),
        diagnosticList(diagnostics),
      ),
    ),
  ];
}

/** @param {Table[]} tables @param {Table} table */
function tablePicker(tables, table) {
  const isOneDeck = new Set(tables.map(({ id }) => id.split("/")[0])).size === 1;
  const options = tables.map(({ id }) => {
    const [deck, part] = id.split("/");
    const name = isOneDeck ? part : `${deck}${part === "cards" ? "" : `, ${part}`}`;
    return [id, name[0].toUpperCase() + name.slice(1)];
  });
  /** @param {string} id */
  const pick = (id) =>
    setParams({
      table: id,
      from: "",
      card: tables.find((each) => each.id === id)?.rows.find(({ card }) => card)?.card ?? "",
    });
  return segments("Table", options, table.id, pick);
}

function searchField() {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => setParams({ search: target.value, from: "" });
  return h("input", {
    id: "search",
    type: "search",
    placeholder: "Search the cards",
    "aria-label": "Search the cards",
    value: params.search,
    oninput,
  });
}

/** @param {Row[]} rows @param {number} start */
function pager(rows, start) {
  if (rows.length <= ROWS_PER_PAGE) return hint(plural(rows.length, "row"));
  const end = Math.min(start + ROWS_PER_PAGE, rows.length);
  return h(
    "div.stepper",
    null,
    iconButton(
      "left",
      "Earlier rows",
      () => setParams({ from: String(Math.max(0, start - ROWS_PER_PAGE)) }),
      { id: "earlier", "aria-disabled": !start },
    ),
    `${start + 1} to ${end} of ${rows.length}`,
    iconButton("right", "Later rows", () => end < rows.length && setParams({ from: String(end) }), {
      id: "later",
      "aria-disabled": end === rows.length,
    }),
  );
}

/** @param {Table} table */
function addButtons(table) {
  const addColumn = async () => {
    const heading = await askForName(
      "A new column",
      "Its heading. Under Layout, a text can then show it.",
      "Add the column",
    );
    if (heading) await edit("add_column", { table: table.id, heading });
  };
  const addCard = () => {
    focusSoon(`cell-${blankRowOf(table).number}-${table.columns[0].name}`);
    setParams({ search: "", from: String(table.rows.length) });
  };
  return h(
    "div.row.at-end",
    null,
    button([icon("add"), "Column"], addColumn, { id: "add-column" }),
    button([icon("add"), "Card"], addCard, { id: "add-card", class: "primary" }),
  );
}

/** @param {Table} table */
function readOnlyNotice(table) {
  const copy = button(
    "Switch to a CSV copy, to edit here",
    () => edit("use_csv_copy", { table: table.id }),
    { id: "csv-copy", class: "primary" },
  );
  return h(
    "div.notice",
    null,
    icon("note"),
    h(
      "p",
      null,
      table.kind === "workbook"
        ? `${table.file} is a workbook, which cardgen never rewrites. Save it in your spreadsheet program, and this page follows.`
        : `${table.file} is a list of cards, which cardgen never rewrites. Save it in a text editor, and this page follows.`,
    ),
    state.setup.editable && copy,
  );
}

/** Returns the blank last row. It has its future number, so that it keeps the focus once it is
 * filled.
 * @param {Table} table @returns {Row} */
function blankRowOf({ rows }) {
  const number = (rows.at(-1)?.number ?? 0) + 1;
  return { key: crypto.randomUUID(), number, card: "", makesManyCards: false, cells: {} };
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
    makesManyCards && "*",
  );
}

/** @param {Table} table @param {Row[]} found @param {number} start @param {boolean} isEditable */
function cardGrid(table, found, start, isEditable) {
  const shown = found.slice(start, start + ROWS_PER_PAGE);
  const headings = table.columns.map(({ name, heading }) => {
    const longest = Math.max(
      heading.length,
      ...table.rows.slice(0, 200).map(({ cells }) => cells[name]?.length ?? 0),
    );
    return h(
      "th",
      {
        key: name,
        scope: "col",
        style: { "min-width": `${Math.min(Math.max(longest + 3, 10), 40)}ch` },
      },
      heading,
    );
  });
  const [next, { diagnostics }] = [blankRowOf(table), preflight()];
  const hasBlank = isEditable && !params.search && start + ROWS_PER_PAGE >= found.length;
  const rows = [...shown, ...(hasBlank ? [next] : [])].map((row, index) => {
    const cells = table.columns.map((column) =>
      h(
        "td",
        { key: column.name },
        isEditable
          ? cellField(table, row, column, row === next, found.slice(start + index))
          : row.cells[column.name],
      ),
    );
    const show = () => row.card && row.card !== params.card && setParams({ card: row.card });
    const number =
      row === next ? h("th", { scope: "row" }, "+") : rowHeading(table, row, diagnostics);
    return h(
      "tr",
      {
        key: row.number,
        class: row.card && row.card === params.card && "current",
        onclick: () => void show(),
      },
      number,
      cells,
      isEditable && h("td.actions", null, row !== next && rowButtons(table, row)),
    );
  });
  return h(
    "table.grid",
    { id: "grid" },
    h(
      "thead",
      null,
      h("tr", null, h("th", { scope: "col" }, "Row"), headings, isEditable && h("td.actions")),
    ),
    h("tbody", null, rows),
  );
}

/** @param {Table} table @param {Row} row @param {Table["columns"][number]} column
 * @param {boolean} isNew @param {Row[]} fromHere The rows that a paste would go over. */
function cellField(table, row, { name: column, heading }, isNew, fromHere) {
  /** @param {string} text @param {number} seen */
  const save = (text, seen) =>
    edit(
      "set_cell",
      { table: table.id, row: row.key, column, text, is_new: isNew },
      { seen, quiet: true },
    );
  /** @param {ClipboardEvent} event */
  const onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isFromSheet = event.clipboardData?.getData("text/html").includes("<table");
    if (!text.includes("\t") && !(text.trim().includes("\n") && (isNew || isFromSheet))) return;
    event.preventDefault();
    const rows = fromHere.slice(0, text.split(/\r\n?|\n/).length).map(({ key }) => key);
    edit("paste", { table: table.id, rows, column, text });
  };
  return textField(row.cells[column] ?? "", save, {
    id: `cell-${row.number}-${column}`,
    rows: 1,
    "aria-label": `${heading}, ${isNew ? "new row" : `row ${row.number}`}`,
    placeholder: isNew && column === table.columns[0].name ? "New card" : undefined,
    onfocus: () => void (row.card && setParams({ card: row.card })),
    onpaste,
    onkeydown: changeRow,
  });
}

/** Moves to another row: down on Enter, and by an arrow from a cell's first or last line.
 * @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function changeRow(event) {
  const { key, shiftKey, target } = event;
  const isDown =
    key === "Enter" ||
    (key === "ArrowDown" && !target.value.slice(target.selectionEnd).includes("\n"));
  const isUp = key === "ArrowUp" && !target.value.slice(0, target.selectionStart).includes("\n");
  const own = target.closest("td");
  if (shiftKey || event.isComposing || !own || !(isDown || isUp)) return;
  const row = isDown
    ? own.parentElement?.nextElementSibling
    : own.parentElement?.previousElementSibling;
  const next = row?.children[own.cellIndex].querySelector("textarea");
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

/** @param {Table} table @param {Row} row */
function rowButtons(table, row) {
  return [
    !row.makesManyCards &&
      iconButton("copy", `Duplicate row ${row.number}`, () => copyRow(table, row), {
        id: `copy-${row.number}`,
      }),
    iconButton(
      "trash",
      `Remove row ${row.number}`,
      () => edit("remove_row", { table: table.id, row: row.key }),
      { id: `remove-${row.number}` },
    ),
  ];
}

/** Duplicates a row, and selects the first cell of the copy.
 * @param {Table} table @param {Row} row */
async function copyRow(table, row) {
  if (!(await edit("copy_row", { table: table.id, row: row.key }))) return;
  setParams({
    search: "",
    from: String(Math.floor((table.rows.indexOf(row) + 1) / ROWS_PER_PAGE) * ROWS_PER_PAGE),
  });
  await null;
  const first = document.getElementById(`cell-${row.number + 1}-${table.columns[0].name}`);
  first?.focus();
  if (first instanceof HTMLTextAreaElement) first.select();
}
