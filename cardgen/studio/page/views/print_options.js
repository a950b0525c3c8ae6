// Offers and reads how sheets of cards are to be printed: the paper, the sides and the printer.

import { h } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { state } from "../core/state.js";
import { choiceField, choiceMenu, choiceSwitch } from "../parts/choices.js";
import { labelled, menu } from "../parts/controls.js";
import { chosenPaper, paperMenu } from "../parts/pdf_preview.js";

/** @import { Query } from "../core/types.js" */

export const TWO_SIDED = [
  ["long", "Both sides, flip on the long edge"],
  ["short", "Both sides, flip on the short edge"],
  ["manual", "Both sides, I feed the sheets again"],
];
const ONE_SIDED = [
  ["fold", "One side, to fold and glue"],
  ["none", "Fronts only"],
];

export function savedPrinters() {
  return state.snapshot?.printers ?? {};
}

/** Returns the options for card sheets. A printer's correction applies only to the duplex mode
 * that it was measured for.
 * @returns {Query} */
export function printOptions() {
  const duplex = params.duplex || "long";
  const printer = savedPrinters()[params.printer]?.duplex === duplex ? params.printer : "";
  const reversed = duplex === "manual" && params.backs_reversed;
  return {
    paper: chosenPaper(),
    duplex,
    printer,
    bleed: params.bleed,
    gap: params.gap,
    back_order: reversed ? "reversed" : "",
  };
}

export function printingChoices() {
  const printers = savedPrinters();
  const options = [["", "Any, with no correction"], ...Object.keys(printers).map((name) => [name])];
  /** @param {string} printer */
  const pick = (printer) => setParams({ printer, ...printers[printer] });
  return [
    paperMenu(),
    choiceMenu("Sides", "duplex", [...TWO_SIDED, ...ONE_SIDED]),
    params.duplex === "manual" && choiceSwitch("Backs in reverse order", "backs_reversed"),
    options.length > 1 &&
      labelled("Printer", menu(options, String(printOptions().printer), pick, { id: "printer" })),
    h(
      "details",
      null,
      h("summary", null, "Spacing"),
      choiceField("Gap between cards", "gap", "What suits the shape", "mm"),
      choiceField("Bleed", "bleed", "What the gap allows", "mm"),
    ),
  ];
}
