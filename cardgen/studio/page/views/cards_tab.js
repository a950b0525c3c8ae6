// The card tables, as a grid, beside the card of the row in hand.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { currentCard } from "../core/game.js";
import { focusSoon } from "../core/memory.js";
import { choose, place } from "../core/place.js";
import { resource } from "../core/resources.js";
import { state } from "../core/state.js";
import { cardSide } from "../parts/card.js";
import { button, hint, iconButton, segments } from "../parts/controls.js";
import { askForName } from "../parts/dialog.js";
import { findingList, findingsOn, plural } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { ON_A_PAGE, blankRowOf, cardGrid } from "./card_grid.js";

/** @import { Game, Row, Table } from "../core/types.js" */

/** @param {Game} game */
export function cardsTab(game) {
  /** @type {Table[] | null} */
  const tables = resource("/api/tables").value;
  if (!tables) return h("div.empty", { "aria-busy": true }, "Reading the cards…");
  const table = tables.find(({ id }) => id === place.table) ?? tables[0];
  const wanted = place.search.trim().toLowerCase();
  const found = table.rows.filter(
    ({ cells }) =>
      !wanted || Object.values(cells).some((cell) => cell.toLowerCase().includes(wanted)),
  );
  const start = Math.min(
    Number(place.from),
    Math.floor(Math.max(found.length - 1, 0) / ON_A_PAGE) * ON_A_PAGE,
  );
  const isReadOnly = table.kind === "workbook" || table.kind === "list";
  const isEditable = state.setup.editable && !isReadOnly;
  const card = currentCard(game);
  const findings = findingsOn(card);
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
        { key: table.id, "data-scroll": `table ${place.game} ${table.id}` },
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
        cardSide(game, card, "front", { large: true }),
        findingList(findings),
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
    choose({
      table: id,
      from: "",
      card: tables.find((each) => each.id === id)?.rows.find(({ card }) => card)?.card ?? "",
    });
  return segments("Table", options, table.id, pick);
}

function searchField() {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => choose({ search: target.value, from: "" });
  return h("input", {
    id: "search",
    type: "search",
    placeholder: "Search the cards",
    "aria-label": "Search the cards",
    value: place.search,
    oninput,
  });
}

/** @param {Row[]} rows @param {number} start */
function pager(rows, start) {
  if (rows.length <= ON_A_PAGE) return hint(plural(rows.length, "row"));
  const end = Math.min(start + ON_A_PAGE, rows.length);
  return h(
    "div.stepper",
    null,
    iconButton(
      "left",
      "Earlier rows",
      () => choose({ from: String(Math.max(0, start - ON_A_PAGE)) }),
      { id: "earlier", "aria-disabled": !start },
    ),
    `${start + 1} to ${end} of ${rows.length}`,
    iconButton("right", "Later rows", () => end < rows.length && choose({ from: String(end) }), {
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
    choose({ search: "", from: String(table.rows.length) });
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
