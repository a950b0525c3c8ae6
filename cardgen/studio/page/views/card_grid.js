// The cells of a card table.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { choose, place } from "../core/place.js";
import { iconButton, textField } from "../parts/controls.js";
import { preflight, sentences } from "../parts/findings.js";
import { icon } from "../parts/icons.js";

/** @import { Finding, Row, Table } from "../core/types.js" */

export const ON_A_PAGE = 50;

/** It has the number that it will have once it is filled, so that it keeps the focus.
 * @param {Table} table @returns {Row} */
export function blankRowOf({ rows }) {
  return { number: (rows.at(-1)?.number ?? 0) + 1, card: "", isMany: false, cells: {} };
}

/** @param {Table} table @param {Row} row @param {Finding[]} findings */
function rowHeading({ file }, { number, card, isMany }, findings) {
  const fault = findings.find(
    ({ severity, cards, rows = [] }) =>
      severity !== "note" &&
      (cards.includes(card) || rows.some(([name, at]) => name === file && at === number)),
  );
  const title = fault ? sentences(fault) : isMany ? "This row makes many cards" : undefined;
  return h(
    "th",
    { scope: "row", class: fault?.severity, title },
    fault && icon(fault.severity),
    number,
    isMany && "*",
  );
}

/** @param {Table} table @param {Row[]} found @param {number} start @param {boolean} isEditable */
export function cardGrid(table, found, start, isEditable) {
  const shown = found.slice(start, start + ON_A_PAGE);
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
  const [next, { findings }] = [blankRowOf(table), preflight()];
  const hasBlank = isEditable && !place.search && start + ON_A_PAGE >= found.length;
  const rows = [...shown, ...(hasBlank ? [next] : [])].map((row, index) => {
    const cells = table.columns.map((column) =>
      h(
        "td",
        { key: column.name },
        isEditable
          ? cell(table, row, column, row === next, found.slice(start + index))
          : row.cells[column.name],
      ),
    );
    const show = () => row.card && row.card !== place.card && choose({ card: row.card });
    const number = row === next ? h("th", { scope: "row" }, "+") : rowHeading(table, row, findings);
    return h(
      "tr",
      {
        key: row.number,
        class: row.card && row.card === place.card && "current",
        onclick: () => void show(),
      },
      number,
      cells,
      isEditable && h("td.actions", null, row !== next && actions(table, row)),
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

/** @param {Table} table @param {Row} row @param {Table["columns"][number]} column @param {boolean} isNew
 * @param {Row[]} fromHere The rows that a paste would go over. */
function cell(table, row, { name: column, heading }, isNew, fromHere) {
  /** @param {string} text @param {number} seen */
  const save = (text, seen) =>
    edit("set_cell", { table: table.id, row: row.number, column, text }, { seen, quiet: true });
  /** @param {ClipboardEvent} event */
  const onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isFromSheet = event.clipboardData?.getData("text/html").includes("<table");
    if (!text.includes("\t") && !(text.trim().includes("\n") && (isNew || isFromSheet))) return;
    event.preventDefault();
    const rows = fromHere.slice(0, text.split(/\r\n?|\n/).length).map(({ number }) => number);
    edit("paste", { table: table.id, rows, column, text });
  };
  return textField(row.cells[column] ?? "", save, {
    id: `cell-${row.number}-${column}`,
    rows: 1,
    "aria-label": `${heading}, ${isNew ? "new row" : `row ${row.number}`}`,
    placeholder: isNew && column === table.columns[0].name ? "New card" : undefined,
    onfocus: () => void (row.card && choose({ card: row.card })),
    onpaste,
    onkeydown: changeRow,
  });
}

/** Enter goes down. So do the arrows, from the first or the last line of a cell.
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
function actions(table, row) {
  return [
    !row.isMany &&
      iconButton("copy", `Duplicate row ${row.number}`, () => copyRow(table, row), {
        id: `copy-${row.number}`,
      }),
    iconButton(
      "trash",
      `Remove row ${row.number}`,
      () => edit("remove_row", { table: table.id, row: row.number }),
      { id: `remove-${row.number}` },
    ),
  ];
}

/** Then its first cell is ready to be typed over. @param {Table} table @param {Row} row */
async function copyRow(table, row) {
  if (!(await edit("copy_row", { table: table.id, row: row.number }))) return;
  choose({
    search: "",
    from: String(Math.floor((table.rows.indexOf(row) + 1) / ON_A_PAGE) * ON_A_PAGE),
  });
  await null;
  const first = document.getElementById(`cell-${row.number + 1}-${table.columns[0].name}`);
  first?.focus();
  if (first instanceof HTMLTextAreaElement) first.select();
}
