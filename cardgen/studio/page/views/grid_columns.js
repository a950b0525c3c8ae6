// Gives each column of the grid a menu on its heading, and the dialogs that the menu leads to.

import { errorMessage, getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved, edit } from "../core/edits.js";
import { params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { redraw, showMessage, shownView, state } from "../core/state.js";
import { checkbox, hint, labelled } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { popupMenu } from "../parts/popup_menu.js";
import { hasPlaces, showPlaces } from "./design/places_section.js";
import { isReadOnly } from "./grid_rows.js";
import { showTally } from "./tally.js";

/** @import { Column, Table } from "../core/types.js" */
/** @import { MenuItem } from "../parts/popup_menu.js" */

/** Each meaning that a column can have, with its label and its help. */
const MEANINGS = [
  ["", "Plain: for layers and rules to use", ""],
  ["name", "The card’s name", "Lists, messages and file names call each card by it."],
  ["count", "The number of copies", "A blank cell is one copy, and 0 leaves the card out."],
  [
    "layout",
    "The layout of the front",
    "Each cell names a layout. A blank one is the usual front.",
  ],
  ["back", "The layout of the back", "Each cell names a layout. A blank one is the usual back."],
];

/** @param {Table} table @param {Column} column */
export function columnMenu(table, column) {
  if (!state.setup.editable) return column.heading;
  const face = [h("span", null, column.heading), icon("down")];
  const items = () => menuItems(table, column);
  const ondblclick =
    isReadOnly(table) || !column.hasCells ? undefined : () => void rename(table, column);
  const label = `The column ${column.heading}`;
  return popupMenu(`column-${column.name}`, label, items, face, { ondblclick });
}

/** @param {Table} table @param {Column} column @returns {MenuItem[]} */
function menuItems(table, column) {
  const values = { table: table.id, column: column.name };
  const index = table.columns.findIndex(({ name }) => name === column.name);
  /** @param {string} label @param {Column | undefined} onto */
  const move = (label, onto) =>
    onto && !onto.isFixed && !column.isFixed
      ? { label, run: () => edit("move_column", { ...values, onto: onto.name }) }
      : false;
  /** @param {string} label @param {boolean} descending */
  const sort = (label, descending) => ({
    label,
    run: () => edit("sort_rows", { ...values, descending }),
  });
  const tally = { label: "Show its tally", run: () => showTally(column.name) };
  const meaning = { label: "What it is for…", run: () => askMeaning(table, column) };
  const game = state.snapshot?.game;
  const place = game &&
    hasPlaces(game, table.id) && {
      label: "Its place in the design…",
      run: () => showPlaces(table.id),
    };
  if (!column.hasCells) return [tally];
  if (isReadOnly(table)) return [tally, place ?? false, meaning];
  return [
    sort("Sort: A to Z, low to high", false),
    sort("Sort: Z to A, high to low", true),
    tally,
    "-",
    { label: "Rename…", run: () => rename(table, column) },
    place ?? false,
    meaning,
    move("Move left", table.columns[index - 1]),
    move("Move right", table.columns[index + 1]),
    "-",
    { label: "Remove", run: () => remove(table, column) },
  ];
}

/** @param {Table} table @param {Column} column */
async function rename(table, { name, heading: value }) {
  const label = "Its heading. Layouts, rules and translations follow it.";
  const field = { name: "heading", required: true, autocomplete: "off", defaultValue: value };
  const offer = `Also change labels on the cards that say “${value}”`;
  let withLabels = true;
  const body = () => [
    labelled(label, h("input", field)),
    checkbox(offer, withLabels, (isOn) => (withLabels = isOn), { name: "labels" }),
  ];
  /** @param {Record<string, string>} answers */
  const accept = ({ heading }) => {
    const values = { table: table.id, column: name, heading, with_labels: withLabels };
    return edit("rename_column", values, { throws: true });
  };
  if (!(await openDialog({ title: "Rename the column", verb: "Rename", body, accept }))) return;
  const index = table.columns.findIndex((each) => each.name === name);
  const heading = document.querySelectorAll("#grid thead th")[index + 1];
  const renamed = heading?.getAttribute("data-column") ?? "";
  focusSoon(`column-${renamed}`);
  setParams({ tally: params.tally === name ? renamed : params.tally });
}

/** @param {Table} table @param {Column} column */
function askMeaning(table, column) {
  let { meaning, blank } = column;
  /** @param {() => void} draw */
  const body = (draw) => {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      meaning = target.value;
      draw();
    };
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => void (blank = target.value);
    const setting = "columns.name columns.count columns.layout columns.back";
    const options = MEANINGS.map(([value, label]) => h("option", { value }, label));
    const help = MEANINGS.find(([value]) => value === meaning)?.[2];
    const other = table.columns.find((each) => each !== column && each.meaning === meaning);
    const field = { id: "column-blank", value: blank, oninput, autocomplete: "off" };
    return [
      labelled(
        "This column is",
        h(
          "select",
          { id: "column-meaning", value: meaning, onchange, "data-setting": setting },
          options,
        ),
      ),
      help && hint(help, other && ` “${other.heading}” becomes a plain column.`),
      !meaning &&
        table.id.endsWith("/cards") &&
        labelled(
          "A blank cell stands for",
          h("input", { ...field, placeholder: "Nothing", "data-setting": "defaults.column" }),
        ),
    ];
  };
  const values = () => ({ table: table.id, column: column.name, meaning, blank });
  const accept = () => edit("set_column_meaning", values(), { throws: true });
  return openDialog({ title: `What “${column.heading}” is for`, verb: "Save", body, accept });
}

/** Removes a column. If that changes any card, it says how, and asks first.
 * @param {Table} table @param {Column} column */
async function remove(table, { name, heading }) {
  const values = { table: table.id, column: name };
  await allSaved();
  /** @type {{notes: string[]} | void} */
  const removal = await getJson("/api/column-removal", { ...shownView(), ...values }).catch(
    (error) => showMessage(errorMessage(error)),
  );
  if (!removal) return;
  const body = () => [
    removal.notes.map((note) => h("p.removal", null, note)),
    hint("You can bring it back from the bin."),
  ];
  const accept = () => edit("remove_column", values, { throws: true });
  const result = await (removal.notes.length
    ? openDialog({ title: `Remove “${heading}”?`, verb: "Remove the column", body, accept })
    : edit("remove_column", values));
  if (!result) return;
  focusSoon(`column-${table.columns.find((each) => each.name !== name)?.name}`);
  redraw();
}
