// Fetches a table from Google Sheets. Nothing is downloaded but on a click here.

import { errorMessage, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved, edit } from "../core/edits.js";
import { chosenView, redraw, showMessage, state } from "../core/state.js";
import { button, hint, labelled } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { popupMenu } from "../parts/popup_menu.js";

/** @import { Table } from "../core/types.js" */

let isFetching = false;

/** @param {Table} table */
export function sheetControls(table) {
  if (!table.id.endsWith("/cards")) return null;
  const label = table.sheetLink ? "Fetch from another link…" : "Fetch from Google Sheets…";
  return [
    table.sheetLink &&
      button([icon("download"), "Fetch again"], () => fetchAgain(table), {
        id: "fetch-again",
        title: "Replace these cards with those in the Google sheet",
        "aria-busy": isFetching,
      }),
    popupMenu("table-menu", "More for this table", () => [{ label, run: () => askForLink(table) }]),
  ];
}

/** @param {Table} table */
function askForLink(table) {
  const field = {
    name: "link",
    required: true,
    autocomplete: "off",
    placeholder: "https://docs.google.com/spreadsheets/d/…",
    defaultValue: table.sheetLink,
  };
  const body = () => [
    hint("In Google Sheets, choose Share, allow “Anyone with the link”, and copy the link."),
    labelled("The sheet’s link", h("input", field)),
    hint("Its rows replace the cards in this table, which go to the bin."),
  ];
  /** @param {Record<string, string>} answers */
  const accept = ({ link }) => fetchSheet(table, link);
  return openDialog({ title: "Fetch from Google Sheets", verb: "Fetch", body, accept });
}

/** @param {Table} table */
async function fetchAgain(table) {
  if (isFetching) return;
  isFetching = true;
  redraw();
  try {
    await fetchSheet(table, table.sheetLink);
  } catch (error) {
    showMessage(errorMessage(error));
  } finally {
    isFetching = false;
    redraw();
  }
}

/** @param {Table} table @param {string} link */
async function fetchSheet(table, link) {
  await allSaved();
  const [view, { visit }] = [chosenView(), state];
  const query = { ...view, table: table.id };
  const { batch, values, diagnostics } = await post("/edit/sheet", query, { link });
  if (state.visit !== visit) return;
  // The tables are read again only if the sheet changes them.
  table.sheetLink = link;
  await edit("use_sheet", values, { batch, throws: true });
  if (state.message && diagnostics.length) showMessage({ ...state.message, diagnostics });
}
