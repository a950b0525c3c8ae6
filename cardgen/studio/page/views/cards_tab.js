// Shows the Cards tab: a card table as a grid, beside the card of the current row.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, redraw, state } from "../core/state.js";
import { cardSide } from "../parts/card.js";
import { lackingParts } from "../parts/card_extras.js";
import { cardSearch } from "../parts/card_search.js";
import { button, hint, iconButton, labelled, menu, plural, segments } from "../parts/controls.js";
import { diagnosticList, diagnosticsOn } from "../parts/diagnostics.js";
import { askForName } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { cardDrop } from "../stage/picture_drop.js";
import { cardGrid } from "./card_grid.js";
import { cardIconButton, iconsForCardsButton } from "./card_icons.js";
import { combinationNotes } from "./decks/combination_notes.js";
import { hasPlaces, showPlaces } from "./design/places_section.js";
import { newerSaveButton } from "./design/source_section.js";
import { sheetControls } from "./google_sheet.js";
import { findChosenCard } from "./grid_finding.js";
import { rangeButtons, selectedRange } from "./grid_range.js";
import { ROWS_PER_PAGE, gridView, isReadOnly } from "./grid_rows.js";
import { talliedColumn, tallySection } from "./tally.js";

/** @import { Game, Row, Table } from "../core/types.js" */

// In letters. Tables whose tabs would not fit on a phone are listed in a menu.
const [ROOM_FOR_TABS, TAB_PADDING] = [44, 4];

/** The column that was last added to a deck with places, until the user has dealt with it. */
let newColumn = { place: "", heading: "" };

/** @param {Game} game */
export function cardsTab(game) {
  /** @type {{value: Table[] | null, isFresh: boolean}} */
  const { value: tables, isFresh } = resource("/api/tables");
  if (!tables) return h("div.empty", { "aria-busy": true }, "Reading the cards…");
  findChosenCard(game, tables, isFresh);
  const table = tables.find(({ id }) => id === params.table) ?? tables[0];
  const isEditable = state.setup.editable && !isReadOnly(table);
  const grid = gridView(table, isEditable);
  const range = selectedRange(grid);
  const card = currentCard(game);
  const diagnostics = diagnosticsOn(card);
  const drop = state.setup.editable ? cardDrop(game, card, "front") : null;
  return [
    h(
      "div.work",
      null,
      h(
        "div.toolbar",
        null,
        tables.length > 1 && tablePicker(game, tables, table),
        cardSearch(),
        pager(grid.found, grid.start),
        range ? rangeButtons(grid, range) : state.setup.editable && tableButtons(game, table),
      ),
      isReadOnly(table) && readOnlyNotice(table),
      newColumn.place === `${params.game} ${table.id}` && newColumnNotice(table),
      combinationNotes(table),
      h(
        "div.scroll.sheet",
        {
          key: table.id,
          "data-scrolls-sideways": true,
          "data-scroll": `table ${params.game} ${table.id}`,
        },
        cardGrid(grid, isEditable),
      ),
      isEditable &&
        hint(
          `Saved in ${table.file} as you go. Paste rows from any spreadsheet. Shift + Enter starts a new line in a cell.`,
        ),
    ),
    h(
      "aside.panel.sample",
      { "aria-label": "The card", class: talliedColumn(table) && "with-tally" },
      h(
        "section",
        null,
        h("h2", null, card.name),
        h(
          "div",
          { id: "sample", ...drop?.props },
          cardSide(game, card, "front", { large: true, height: 400 }),
          drop?.marks,
        ),
        isEditable && lackingParts(card),
        state.setup.editable &&
          h("div.icon-buttons", null, cardIconButton(card), iconsForCardsButton()),
        diagnosticList(diagnostics),
      ),
      tallySection(table),
    ),
  ];
}

/** @param {Game} game @param {Table[]} tables @param {Table} table */
function tablePicker(game, tables, table) {
  const isOneDeck = new Set(tables.map(({ id }) => id.split("/")[0])).size === 1;
  const options = tables.map(({ id }) => {
    const [deck, part] = id.split("/");
    const title = game.decks.find(({ name }) => name === deck)?.title ?? deck;
    const name = isOneDeck ? part : `${title}${part === "cards" ? "" : `, ${part}`}`;
    return [id, name[0].toUpperCase() + name.slice(1)];
  });
  /** @param {string} id */
  const pick = (id) =>
    setParams({
      table: id,
      from: "",
      card: tables.find((each) => each.id === id)?.rows.find(({ card }) => card)?.card ?? "",
    });
  const letters = options.reduce((sum, [, name]) => sum + name.length + TAB_PADDING, 0);
  return letters <= ROOM_FOR_TABS
    ? segments("Table", options, table.id, pick)
    : labelled("Table", menu(options, table.id, pick, { id: "table" }));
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

/** @param {Game} game @param {Table} table */
function tableButtons(game, table) {
  const isPlaced = hasPlaces(game, table.id);
  const label = isPlaced ? "Its heading" : "Its heading. Under Layout, a text can then show it.";
  const question = { title: "A new column", label, verb: "Add the column" };
  const addColumn = async () => {
    const known = new Set(table.columns.map(({ name }) => name));
    let typed = "";
    const valuesFor = (/** @type {string} */ heading) => ({
      table: table.id,
      heading: (typed = heading),
    });
    if (!(await askForName(question, "add_column", valuesFor))) return;
    if (isPlaced) newColumn = { place: `${params.game} ${table.id}`, heading: typed };
    redraw();
    // What is typed next is meant for the new column, and must not press this button again.
    const fields = /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll("#grid textarea[data-column]")
    );
    [...fields].find(({ dataset }) => !known.has(dataset.column ?? ""))?.focus();
  };
  const addCard = () => {
    focusSoon(`cell-${(table.rows.at(-1)?.number ?? 0) + 1}-${table.columns[0].name}`);
    setParams({ search: "", from: String(table.rows.length) });
  };
  return h(
    "div.row.at-end",
    null,
    sheetControls(table),
    !isReadOnly(table) && [
      button([icon("add"), "Column"], addColumn, { id: "add-column" }),
      button([icon("add"), "Card"], addCard, { id: "add-card", class: "primary" }),
    ],
  );
}

/** @param {Table} table */
function newColumnNotice(table) {
  if (!table.columns.some(({ heading }) => heading === newColumn.heading)) return null;
  const close = () => {
    newColumn = { place: "", heading: "" };
    redraw();
  };
  const place = () => {
    close();
    showPlaces(table.id);
  };
  return h(
    "div.notice",
    { key: "new-column" },
    icon("note"),
    h("p", null, `“${newColumn.heading}” is not printed until it has a place in the design.`),
    button("Give it a place", place, { id: "place-column", class: "primary" }),
    iconButton("close", "Leave it unprinted", close),
  );
}

/** @param {Table} table */
function readOnlyNotice(table) {
  const copy = button(
    "Switch to a CSV copy, to edit here",
    () => edit("use_csv_copy", { table: table.id }),
    { id: "csv-copy", class: table.kind !== "workbook" && "primary" },
  );
  const newer =
    table.kind === "workbook" &&
    newerSaveButton(table.id.split("/")[0], { id: "newer-save", class: "primary" });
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
    state.setup.editable && [newer, copy],
  );
}
