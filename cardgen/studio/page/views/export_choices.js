// Offers the packs for print shops, cutting machines and virtual tables, on the Print tab.

import { errorMessage, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { redraw, showMessage, state } from "../core/state.js";
import { choiceField, choiceSwitch } from "../parts/choices.js";
import { button, hint } from "../parts/controls.js";
import { confirmMissingPieces, downloadButton, downloadNotices } from "../parts/download.js";
import { withChosenFile } from "../parts/file_picker.js";
import { chosenDecks, deckChoices, printOptions, printingChoices } from "./print_options.js";

/** @import { Game } from "../core/types.js" */
/** @import { Product } from "./print_tab.js" */

/** @type {Record<string, string[]>} */
const TARGET_LABELS = {
  png: ["PNG pictures", "One picture for each side of each card."],
  svg: ["SVG drawings", "One drawing for each side, to work on in other programs."],
  pdf: ["Single PDFs", "One PDF for each side, at the size of the card."],
  tts: ["Tabletop Simulator", "A saved object and its sheets, to play online."],
  cutter: ["Cutting machine", "Sheets and cut lines for Cricut, Silhouette and others."],
};

let iccProfile = { name: "", batch: "" };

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

/** @param {Game} game @returns {Product} */
export function exportChoices(game) {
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
      nearest_sizes: params.nearest_sizes,
    });
    return {
      kind: `export:${target}`,
      decks: chosenDecks(game),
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
    options.includes("nearest_sizes") &&
      choiceSwitch("Use the shop’s nearest sizes", "nearest_sizes"),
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
      deckChoices(game),
      downloadButton("Download the ZIP", query, "download", confirmMissingPieces),
      downloadNotices(query()),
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
