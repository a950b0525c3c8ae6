// Offers and reads how sheets of cards are to be printed: the paper, the sides and the printer.

import { h } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { state } from "../core/state.js";
import { choiceField, choiceMenu, choiceSwitch } from "../parts/choices.js";
import { checkbox, labelled, menu } from "../parts/controls.js";
import { chosenPaper, paperMenu } from "../parts/pdf_preview.js";

/** @import { Game, Query } from "../core/types.js" */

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

/** Returns the paper and the sides that a printer was measured with. @param {string} printer
 * @returns {Record<string, string>} */
export function feedOf(printer) {
  const saved = savedPrinters()[printer];
  return saved ? { paper: saved.paper, duplex: saved.duplex } : {};
}

/** @param {string} field */
function setting(field) {
  return { "data-setting": `print.${field}` };
}

function isTwoSided() {
  return !ONE_SIDED.some(([key]) => key === params.duplex);
}

/** Returns the options for card sheets. A printer's correction applies only to the duplex mode
 * that it was measured for.
 * @returns {Query} */
export function printOptions() {
  const duplex = params.duplex || "long";
  const printer = savedPrinters()[params.printer]?.duplex === duplex ? params.printer : "";
  const reversed = duplex === "manual" && params.backs_reversed;
  const isMoved = isTwoSided() && (params.right || params.down);
  return {
    paper: chosenPaper(),
    duplex,
    printer,
    bleed: params.bleed,
    gap: params.gap,
    offset: isMoved ? `${params.right || "0mm"},${params.down || "0mm"}` : "",
    back_order: reversed ? "reversed" : "",
  };
}

export function printingChoices() {
  const printers = savedPrinters();
  const options = [["", "Any, with no correction"], ...Object.keys(printers).map((name) => [name])];
  /** @param {string} printer */
  const pick = (printer) => setParams({ printer, ...feedOf(printer) });
  return [
    paperMenu(),
    choiceMenu("Sides", "duplex", [...TWO_SIDED, ...ONE_SIDED], setting("duplex")),
    params.duplex === "manual" &&
      choiceSwitch("Backs in reverse order", "backs_reversed", setting("back_order")),
    options.length > 1 &&
      labelled(
        "Printer",
        menu(options, String(printOptions().printer), pick, {
          id: "printer",
          ...setting("printer"),
        }),
      ),
    h(
      "details",
      null,
      h("summary", null, "Spacing"),
      choiceField("Gap between cards", "gap", "What suits the shape", "mm", setting("gap")),
      choiceField("Bleed", "bleed", "What the gap allows", "mm", setting("bleed")),
      isTwoSided() && [
        choiceField(
          "Move the backs right",
          "right",
          "0 mm; minus is left",
          "mm",
          setting("offset"),
        ),
        choiceField("Move the backs down", "down", "0 mm; minus is up", "mm", setting("offset")),
      ],
    ),
  ];
}

/** Lists the decks to print. Those that are left out are kept, so that a new deck is printed.
 * @param {Game} game */
function decksToPrint(game) {
  const leftOut = params.left_out.split(",");
  const kept = game.decks.filter(({ name }) => !leftOut.includes(name));
  return kept.length ? kept : game.decks;
}

/** Returns the decks as a download takes them, or a blank for all. @param {Game} game */
export function chosenDecks(game) {
  const decks = decksToPrint(game);
  return decks.length < game.decks.length ? decks.map(({ name }) => name).join(",") : "";
}

/** @param {Game} game */
export function deckChoices(game) {
  if (game.decks.length < 2) return null;
  const chosen = decksToPrint(game);
  const boxes = game.decks.map((deck) => {
    /** @param {boolean} isOn */
    const set = (isOn) => {
      const leftOut = game.decks.filter((each) => (each === deck ? !isOn : !chosen.includes(each)));
      setParams({ left_out: leftOut.map(({ name }) => name).join(",") });
    };
    const isOn = chosen.includes(deck);
    const props = { id: `with-${deck.name}`, disabled: isOn && chosen.length === 1 };
    return checkbox(deck.title, isOn, set, props);
  });
  const which = chosenDecks(game) ? `${chosen.length} of ${game.decks.length}` : "all";
  return h("details", { id: "print-decks" }, h("summary", null, `Decks: ${which}`), boxes);
}
