// Shows the Print tab: the options of a printout or an export on the left, its pages on the right.

import { h } from "../core/dom.js";
import { edit, saveForPrinting } from "../core/edits.js";
import { navigate, params } from "../core/router.js";
import { state } from "../core/state.js";
import { choiceField, choiceMenu, choiceSwitch } from "../parts/choices.js";
import { button, hint, section } from "../parts/controls.js";
import { downloadButton, downloadNotices, stepList } from "../parts/download.js";
import {
  chosenPaper,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";
import { swatch, themeColorPicker } from "../parts/swatch.js";
import { calibration } from "./calibration.js";
import { exportChoices } from "./export_choices.js";
import { chosenDecks, deckChoices, printOptions, printingChoices } from "./print_options.js";
import { pickButton, pickedCards, pickedNotice } from "./reprint.js";
import { designFace } from "./faces.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game, Query } from "../core/types.js" */

/**
 * @typedef {object} Product Something that can be printed or exported.
 * @property {Query} [query] The query for its pages.
 * @property {Content} choices
 * @property {Content} [instead] Shown in place of pages.
 * @property {string} [emptyText] Shown if there are no pages.
 * @property {boolean} [hasOwnSteps]
 */

/** @type {[string, string, (game: Game) => Product][]} */
const PRODUCTS = [
  ["", "Cards", cardSheets],
  ["rules", "Rulesheet", rulesheet],
  ["box", "Box", tuckBox],
  ["export", "Shops and exports", exportChoices],
  ["printer", "Line up the backs", calibration],
];

const FORMATS = [
  ["pdf", "Full pages"],
  ["leaflet", "A leaflet, folded to fit the box"],
  ["booklet", "A booklet, to staple"],
  ["html", "A web page, for phones"],
];

/** @param {Game} game */
export function printTab(game) {
  const products = PRODUCTS.filter(([key]) => key !== "printer" || state.setup.editable);
  const [current, , describe] = products.find(([key]) => key === params.print) ?? products[0];
  const { query, choices, instead, emptyText, hasOwnSteps } = describe(game);
  const printout = query && printoutOf(query);
  const steps = hasOwnSteps || printout?.error ? [] : (printout?.value?.steps ?? []);
  const links = products.map(([key, label]) =>
    button(label, () => navigate({ print: key }), {
      id: `print-${key || "cards"}`,
      "aria-pressed": key === current,
    }),
  );
  return (
    (printout && enlargedPage(printout)) || [
      h(
        "aside.panel.left.roomy",
        { key: current },
        choices,
        steps.length > 0 && section("How to print", stepList(steps)),
      ),
      h(
        "div.work",
        null,
        h(
          "div.toolbar.products",
          null,
          h("div.segments", { role: "group", "aria-label": "What to print" }, links),
        ),
        h(
          "div.scroll",
          { key: current, "data-scroll": `print ${params.game} ${current}` },
          printout ? pageGrid(printout, emptyText) : instead,
        ),
      ),
    ]
  );
}

/** @param {Game} game @returns {Product} */
function cardSheets(game) {
  const cards = pickedCards(game);
  const options = () => ({ ...printOptions(), decks: chosenDecks(game) });
  const query = () =>
    cards
      ? { kind: "cards", ...printOptions(), cards }
      : { kind: params.changed ? "changed" : "cards", ...options() };
  const everything = () => ({
    kind: params.changed ? "everything:changed" : "everything",
    ...options(),
  });
  const rules = { kind: "rules:pdf", paper: chosenPaper() };
  const ofPickedCards = () => [
    pickedNotice(game),
    downloadButton("Download the picked cards", query),
    zipHint(query()),
    downloadNotices(query()),
  ];
  const ofDecks = () => [
    deckChoices(game),
    choiceSwitch("Only cards changed since the last print", "changed"),
    downloadButton(params.changed ? "Download the changed cards" : "Download the cards", query),
    zipHint(query()),
    downloadButton(
      `With ${game.hasRules ? "rules and" : "a"} checklist, as a ZIP`,
      everything,
      "download-all",
    ),
    downloadNotices(query(), game.hasRules ? printoutOf(rules, "rules in the ZIP") : undefined),
  ];
  const markPrinted = () => saveForPrinting("printed", { decks: chosenDecks(game) });
  const choices = [
    section("Sheets of cards", printingChoices(), cards ? ofPickedCards() : ofDecks()),
    section(
      "Reprint less",
      pickButton(game),
      state.setup.editable &&
        !cards && [
          hint(
            "Once the cards are on paper, say so. Next time you can print only what has changed.",
          ),
          button("Mark the deck as printed", markPrinted, { id: "mark-printed", class: "wide" }),
        ],
    ),
  ];
  const removed = printoutOf(query()).value?.diagnostics.some(
    ({ code }) => code === "printed-cards-outdated",
  );
  return {
    query: query(),
    choices,
    emptyText: removed
      ? "There is nothing new to print. Just take out the old cards that are listed by the download buttons."
      : "No card has changed since the deck was marked as printed.",
  };
}

/** Says beforehand that the cards will come as several files. @param {Query} query */
function zipHint(query) {
  const { size } = new Set(printoutOf(query).value?.pages.map(({ file }) => file));
  return (
    size > 1 && hint(`You get a ZIP of ${size} PDFs, one for each deck or size. Print each one.`)
  );
}

/** @param {Game} game @returns {Product} */
function rulesheet(game) {
  if (!game.hasRules)
    return {
      choices: section("Rulesheet", hint("The game has no rules yet.")),
      instead: h("div.empty", null, "Write them under Rules."),
    };
  // A leaflet is folded to fit the box of these decks.
  const isLeaflet = params.format === "leaflet";
  const query = () => ({
    kind: `rules:${params.format || "pdf"}`,
    paper: chosenPaper(),
    decks: isLeaflet ? chosenDecks(game) : "",
  });
  const choices = section(
    "Rulesheet",
    choiceMenu("Form", "format", FORMATS),
    paperMenu(),
    isLeaflet && deckChoices(game),
    downloadButton("Download the rules", query),
    downloadNotices(query()),
  );
  return {
    query: query(),
    choices,
    emptyText: "A web page has no pages to show. Download it, and open it in any browser.",
  };
}

/** Offers a colour for the box, and once it has one, the way back. @param {Game} game */
function boxColor(game) {
  const picked = game.colors.find(({ name }) => name === "box");
  const match = () => edit("match_box_to_backs", {});
  return [
    hint(
      picked
        ? "It has a colour of its own:"
        : "It takes the colour of the backs, unless you pick one:",
    ),
    swatch("box", themeColorPicker(game, "box"), "The box"),
    picked && button("Take the colour of the backs", match, { id: "match-box", class: "wide" }),
  ];
}

/** @param {Game} game @returns {Product} */
function tuckBox(game) {
  const query = () => ({
    kind: "export:box",
    paper: chosenPaper(),
    stock: params.stock,
    sleeves: params.sleeves,
    decks: chosenDecks(game),
  });
  const stock = choiceField(
    "Thickness of one card",
    "stock",
    "Usually 0.33 mm, or 0.53 in sleeves",
    "mm",
  );
  return {
    query: query(),
    choices: section(
      "A box to fit the deck",
      paperMenu(),
      deckChoices(game),
      choiceSwitch("The cards are in sleeves", "sleeves"),
      stock,
      state.setup.editable && boxColor(game),
      state.setup.editable &&
        button("Design the box", () => designFace("front"), { id: "design-box", class: "wide" }),
      downloadButton("Download the box", query),
      downloadNotices(query()),
    ),
  };
}
