// Shows how many cards have each value of a column, such as the spread of their costs.

import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { hint, labelled, menu, plural } from "../parts/controls.js";

/** @import { Table } from "../core/types.js" */

/**
 * @typedef {object} Tally All its counts are of copies.
 * @property {{text: string, copies: number}[]} values
 * @property {number} others Those with a value that is not listed.
 * @property {number} blank
 * @property {number} cards
 * @property {{cards: number, total: number, mean: number} | null} numbers
 */

let isScrollDue = false;

/** @param {string} column */
export function showTally(column) {
  setParams({ tally: column });
  isScrollDue = true;
}

/** Returns the column whose tally is open, if the table has it. @param {Table} table */
export function talliedColumn(table) {
  return table.tallied.some(([name]) => name === params.tally) ? params.tally : "";
}

/** @param {Table} table */
export function tallySection(table) {
  const column = talliedColumn(table);
  const options = [["", column ? "None" : "Choose a column"], ...table.tallied];
  const [query, subject] = [{ table: table.id, column }, `${table.id} ${column}`];
  /** @type {Tally | null} */
  const tally = column ? resource("/api/tally", query, { subject }).value : null;
  // In a narrow window it is below the grid, and there is no room to scroll until it has its bars.
  if (tally && isScrollDue) {
    isScrollDue = false;
    requestAnimationFrame(() =>
      document.getElementById("tally")?.scrollIntoView({ block: "nearest" }),
    );
  }
  return h(
    "section.tally",
    { id: "tally" },
    labelled("Tally", menu(options, column, showTally, { id: "tally-column" })),
    tally && [summary(tally), bars(tally)],
  );
}

/** @param {Tally} tally */
function summary({ cards, numbers }) {
  /** @param {number} number */
  const text = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });
  const among = numbers && numbers.cards < cards ? ` of the ${numbers.cards} with a number` : "";
  return hint(
    `${plural(cards, "card")}, counting copies.`,
    numbers && ` Total ${text(numbers.total)}, average ${text(numbers.mean)}${among}.`,
  );
}

/** @param {Tally} tally */
function bars({ values, others, blank, cards }) {
  const rest = [
    { text: "Others", copies: others, isRest: true },
    { text: "Blank", copies: blank, isRest: true },
  ];
  const all = [...values, ...rest.filter(({ copies }) => copies)];
  const most = Math.max(...all.map(({ copies }) => copies));
  const rows = all.map((each) =>
    h(
      "tr",
      { class: "isRest" in each && "rest" },
      h("th", { scope: "row", title: each.text }, each.text),
      h("td.length", null, h("div", { style: { width: `${(100 * each.copies) / most}%` } })),
      h("td", null, each.copies),
      h("td.share", null, `${Math.round((100 * each.copies) / cards)}%`),
    ),
  );
  const headings = ["Cards", "Share"].map((text) => h("th", { scope: "col" }, text));
  const head = h("thead", null, h("tr", null, h("td", { colspan: 2 }), headings));
  return h("table", { "aria-label": "Cards with each value" }, head, h("tbody", null, rows));
}
