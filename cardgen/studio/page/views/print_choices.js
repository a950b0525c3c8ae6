// The choices for what is printed at home: the sheets of cards, the rulesheet and the box.

import { asMessage, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved } from "../core/edits.js";
import { chosenView } from "../core/game.js";
import { choose, place } from "../core/place.js";
import { forget } from "../core/resources.js";
import { state, tell } from "../core/state.js";
import { button, checkbox, hint, labelled, menu, section, textField } from "../parts/controls.js";
import { chosenPaper, downloadButton, paperMenu } from "../parts/pages.js";
import { swatch } from "./looks_panel.js";

/** @import { Game, Query } from "../core/types.js" */
/** @import { Product } from "./print_tab.js" */

export const TWO_SIDED = [
  ["long", "Both sides, flip on the long edge"],
  ["short", "Both sides, flip on the short edge"],
  ["manual", "Both sides, I feed the sheets again"],
];
const ONE_SIDED = [
  ["fold", "One side, to fold and glue"],
  ["none", "Fronts only"],
];
const FORMATS = [
  ["pdf", "Full pages"],
  ["leaflet", "A leaflet, folded to fit the box"],
  ["booklet", "A booklet, to staple"],
  ["html", "A web page, for phones"],
];

/** @param {string} label @param {string} key @param {string[][]} options The first is the usual one. */
function choiceMenu(label, key, options) {
  return labelled(
    label,
    menu(options, place[key] || options[0][0], (value) => choose({ [key]: value }), { id: key }),
  );
}

/** @param {string} label @param {string} key @param {string} placeholder @param {string} [unit] For a bare number. */
export function choiceField(label, key, placeholder, unit = "") {
  /** @param {string} typed */
  const set = (typed) =>
    choose({
      [key]: /^[\d.,]+$/.test(typed.trim()) ? typed.trim().replace(",", ".") + unit : typed.trim(),
    });
  return labelled(label, textField(place[key], set, { id: key, placeholder }));
}

/** @param {string} label @param {string} key */
function choiceSwitch(label, key) {
  return checkbox(label, Boolean(place[key]), (on) => choose({ [key]: on ? "1" : "" }), {
    id: key,
  });
}

/** A printer's correction holds only for the way of turning that was measured. @returns {Query} */
export function printing() {
  const duplex = place.duplex || "long";
  const printer = state.setup.printers[place.printer]?.duplex === duplex ? place.printer : "";
  const reversed = duplex === "manual" && place.backs_reversed;
  return {
    paper: chosenPaper(),
    duplex,
    printer,
    bleed: place.bleed,
    gap: place.gap,
    back_order: reversed ? "reversed" : "",
  };
}

export function printingChoices() {
  const { printers } = state.setup;
  const options = [["", "Any, with no correction"], ...Object.keys(printers).map((name) => [name])];
  /** @param {string} printer */
  const pick = (printer) => choose({ printer, ...printers[printer] });
  return [
    paperMenu(),
    choiceMenu("Sides", "duplex", [...TWO_SIDED, ...ONE_SIDED]),
    place.duplex === "manual" && choiceSwitch("Backs in reverse order", "backs_reversed"),
    options.length > 1 &&
      labelled("Printer", menu(options, String(printing().printer), pick, { id: "printer" })),
    h(
      "details",
      null,
      h("summary", null, "Spacing"),
      choiceField("Gap between cards", "gap", "What suits the shape", "mm"),
      choiceField("Bleed", "bleed", "What the gap allows", "mm"),
    ),
  ];
}

/** @returns {Product} */
export function cardSheets() {
  const order = () => ({ kind: place.changed ? "changed" : "cards", ...printing() });
  const everything = () => ({ kind: "everything", ...printing() });
  const choices = [
    section(
      "Sheets of cards",
      printingChoices(),
      downloadButton(place.changed ? "Download the changed cards" : "Download the cards", order),
      downloadButton("With rules and checklist, as a ZIP", everything, "download-all"),
    ),
    section(
      "Reprint less",
      choiceSwitch("Only cards changed since the last print", "changed"),
      state.setup.editable &&
        button("Mark the deck as printed", markPrinted, { id: "mark-printed", class: "wide" }),
    ),
  ];
  return {
    order: order(),
    choices,
    ifNone: "No card has changed since the deck was marked as printed.",
  };
}

async function markPrinted() {
  try {
    await allSaved();
    tell({ text: (await post("/edit/printed", chosenView())).told });
    forget("/api/pages");
  } catch (error) {
    tell(asMessage(error));
  }
}

/** @param {Game} game @returns {Product} */
export function rulesheet(game) {
  if (!game.hasRules)
    return {
      choices: section("Rulesheet", hint("The game has no rules yet.")),
      instead: h("div.empty", null, "Write them under Rules."),
    };
  const order = () => ({ kind: `rules:${place.format || "pdf"}`, paper: chosenPaper() });
  const choices = section(
    "Rulesheet",
    choiceMenu("Form", "format", FORMATS),
    paperMenu(),
    downloadButton("Download the rules", order),
  );
  return {
    order: order(),
    choices,
    ifNone: "A web page has no pages to show. Download it, and open it in any browser.",
  };
}

/** @param {Game} game @returns {Product} */
export function box(game) {
  const color = game.colors.find(({ name }) => name === "box") ?? {
    name: "box",
    written: "like the backs",
    shades: [],
  };
  const order = () => ({
    kind: "export:box",
    paper: chosenPaper(),
    stock: place.stock,
    sleeves: place.sleeves,
  });
  const stock = choiceField(
    "Thickness of one card",
    "stock",
    "Usually 0.33 mm, or 0.53 in sleeves",
    "mm",
  );
  return {
    order: order(),
    choices: section(
      "A box to fit the deck",
      paperMenu(),
      choiceSwitch("The cards are in sleeves", "sleeves"),
      stock,
      state.setup.editable && [
        hint("It takes the colour of the backs, unless you pick one:"),
        swatch(color),
      ],
      downloadButton("Download the box", order),
    ),
  };
}
