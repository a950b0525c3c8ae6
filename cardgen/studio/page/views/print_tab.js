// Shows the Print tab: the options of a printout or an export on the left, its pages on the right.

import { errorMessage, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { saveForPrinting } from "../core/edits.js";
import { navigate, params, setParams } from "../core/router.js";
import { redraw, showMessage, state } from "../core/state.js";
import { button, checkbox, hint, labelled, menu, section, textField } from "../parts/controls.js";
import { withChosenFile } from "../parts/file_picker.js";
import {
  chosenPaper,
  downloadButton,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";
import { calibration } from "./calibration.js";
import { ONE_SIDED, TWO_SIDED, printOptions, savedPrinters } from "./print_options.js";
import { swatch } from "./theme_panel.js";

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

/** @type {Record<string, string[]>} */
const TARGET_LABELS = {
  png: ["PNG pictures", "One picture for each side of each card."],
  svg: ["SVG drawings", "One drawing for each side, to work on in other programs."],
  pdf: ["Single PDFs", "One PDF for each side, at the size of the card."],
  tts: ["Tabletop Simulator", "A saved object and its sheets, to play online."],
  cutter: ["Cutting machine", "Sheets and cut lines for Cricut, Silhouette and others."],
};

let iccProfile = { name: "", batch: "" };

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
        steps.length > 0 &&
          section(
            "Then",
            h(
              "ol.steps",
              null,
              steps.map((step) => h("li", null, step)),
            ),
          ),
      ),
      h(
        "div.work",
        null,
        h(
          "div.toolbar",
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

/** @param {string} label @param {string} key
 * @param {string[][]} options The first is the default. */
function choiceMenu(label, key, options) {
  return labelled(
    label,
    menu(options, params[key] || options[0][0], (value) => setParams({ [key]: value }), {
      id: key,
    }),
  );
}

/** @param {string} label @param {string} key @param {string} placeholder
 * @param {string} [unit] It is added to a bare number. */
function choiceField(label, key, placeholder, unit = "") {
  /** @param {string} typed */
  const set = (typed) =>
    setParams({
      [key]: /^[\d.,]+$/.test(typed.trim()) ? typed.trim().replace(",", ".") + unit : typed.trim(),
    });
  return labelled(
    label,
    textField(params[key], set, { id: key, placeholder, "data-saved": false }),
  );
}

/** @param {string} label @param {string} key */
function choiceSwitch(label, key) {
  return checkbox(label, Boolean(params[key]), (on) => setParams({ [key]: on ? "1" : "" }), {
    id: key,
  });
}

function printingChoices() {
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

/** @returns {Product} */
function cardSheets() {
  const query = () => ({ kind: params.changed ? "changed" : "cards", ...printOptions() });
  const everything = () => ({ kind: "everything", ...printOptions() });
  const choices = [
    section(
      "Sheets of cards",
      printingChoices(),
      downloadButton(params.changed ? "Download the changed cards" : "Download the cards", query),
      downloadButton("With rules and checklist, as a ZIP", everything, "download-all"),
    ),
    section(
      "Reprint less",
      choiceSwitch("Only cards changed since the last print", "changed"),
      state.setup.editable &&
        button("Mark the deck as printed", () => saveForPrinting("printed"), {
          id: "mark-printed",
          class: "wide",
        }),
    ),
  ];
  return {
    query: query(),
    choices,
    emptyText: "No card has changed since the deck was marked as printed.",
  };
}

/** @param {Game} game @returns {Product} */
function rulesheet(game) {
  if (!game.hasRules)
    return {
      choices: section("Rulesheet", hint("The game has no rules yet.")),
      instead: h("div.empty", null, "Write them under Rules."),
    };
  const query = () => ({ kind: `rules:${params.format || "pdf"}`, paper: chosenPaper() });
  const choices = section(
    "Rulesheet",
    choiceMenu("Form", "format", FORMATS),
    paperMenu(),
    downloadButton("Download the rules", query),
  );
  return {
    query: query(),
    choices,
    emptyText: "A web page has no pages to show. Download it, and open it in any browser.",
  };
}

/** @param {Game} game @returns {Product} */
function tuckBox(game) {
  const color = game.colors.find(({ name }) => name === "box") ?? {
    name: "box",
    definition: "like the backs",
    shades: [],
  };
  const query = () => ({
    kind: "export:box",
    paper: chosenPaper(),
    stock: params.stock,
    sleeves: params.sleeves,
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
      choiceSwitch("The cards are in sleeves", "sleeves"),
      stock,
      state.setup.editable && [
        hint("It takes the colour of the backs, unless you pick one:"),
        swatch(color),
      ],
      downloadButton("Download the box", query),
    ),
  };
}

/** @param {string} target */
function describeTarget(target) {
  const { shop } = state.setup.targets[target];
  return (
    TARGET_LABELS[target] ?? [
      shop,
      "Files at this print shop’s sizes, with the bleed that it asks for.",
    ]
  );
}

/** Offers the packs for print shops, cutting machines and virtual tables. @returns {Product} */
function exportChoices() {
  const targets = Object.keys(state.setup.targets).filter((name) => name !== "box");
  const target = targets.includes(params.target) ? params.target : targets[0];
  const { options } = state.setup.targets[target];
  const isOnSheets = options.includes("duplex");
  const query = () => {
    const given = Object.entries({
      bleed: params.exportBleed,
      dpi: params.dpi,
      url: params.url,
      icc: iccProfile.batch,
    });
    return {
      kind: `export:${target}`,
      ...(isOnSheets
        ? printOptions()
        : Object.fromEntries(given.filter(([key]) => options.includes(key)))),
    };
  };
  const fields = [
    options.includes("bleed") && choiceField("Bleed", "exportBleed", "None", "mm"),
    options.includes("dpi") && choiceField("Dots to the inch", "dpi", "300"),
    options.includes("url") &&
      choiceField("Where the pictures will be online", "url", "Only on this computer"),
    options.includes("icc") &&
      state.setup.editable &&
      button(iccProfile.name || "Use the shop’s colour profile…", chooseProfile, { class: "wide" }),
  ];
  const tiles = targets.map((name) => {
    const [title, words] = describeTarget(name);
    return button(
      h("span", null, h("strong", null, title), words),
      () => setParams({ target: name }),
      { id: `target-${name}`, class: "start", "aria-pressed": name === target },
    );
  });
  return {
    choices: h(
      "section",
      null,
      h("h2", null, describeTarget(target)[0]),
      isOnSheets ? printingChoices() : fields,
      downloadButton("Download the ZIP", query),
      hint("Notes in the ZIP say how to use its files."),
    ),
    instead: h("div.starts", null, tiles),
  };
}

function chooseProfile() {
  return withChosenFile(".icc", async (file) => {
    try {
      iccProfile = { name: file.name, batch: await upload([[file.name, file]]) };
      redraw();
    } catch (error) {
      showMessage(errorMessage(error));
    }
  });
}
