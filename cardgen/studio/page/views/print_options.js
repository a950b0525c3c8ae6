// Reads how sheets of cards are to be printed: the paper, the sides and the printer.

import { params } from "../core/router.js";
import { state } from "../core/state.js";
import { chosenPaper } from "../parts/pdf_preview.js";

/** @import { Query } from "../core/types.js" */

export const TWO_SIDED = [
  ["long", "Both sides, flip on the long edge"],
  ["short", "Both sides, flip on the short edge"],
  ["manual", "Both sides, I feed the sheets again"],
];
export const ONE_SIDED = [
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
