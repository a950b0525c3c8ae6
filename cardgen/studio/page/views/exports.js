// Packs for print shops, cutting machines and virtual tables.

import { asMessage, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { choose, place } from "../core/place.js";
import { redraw, state, tell } from "../core/state.js";
import { button, hint } from "../parts/controls.js";
import { withChosenFile } from "../parts/files.js";
import { downloadButton } from "../parts/pages.js";
import { choiceField, printing, printingChoices } from "./print_choices.js";

/** @import { Product } from "./print_tab.js" */

/** @type {Record<string, string[]>} */
const ABOUT = {
  png: ["PNG pictures", "One picture for each side of each card."],
  svg: ["SVG drawings", "One drawing for each side, to work on in other programs."],
  pdf: ["Single PDFs", "One PDF for each side, at the size of the card."],
  tts: ["Tabletop Simulator", "A saved object and its sheets, to play online."],
  cutter: ["Cutting machine", "Sheets and cut lines for Cricut, Silhouette and others."],
};

let profile = { name: "", batch: "" };

/** @param {string} target */
function about(target) {
  const { shop } = state.setup.targets[target];
  return (
    ABOUT[target] ?? [shop, "Files at this print shop’s sizes, with the bleed that it asks for."]
  );
}

/** @returns {Product} */
export function exportChoices() {
  const targets = Object.keys(state.setup.targets).filter((name) => name !== "box");
  const target = targets.includes(place.target) ? place.target : targets[0];
  const { options } = state.setup.targets[target];
  const isOnSheets = options.includes("duplex");
  const order = () => {
    const given = Object.entries({
      bleed: place.exportBleed,
      dpi: place.dpi,
      url: place.url,
      icc: profile.batch,
    });
    return {
      kind: `export:${target}`,
      ...(isOnSheets
        ? printing()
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
      button(profile.name || "Use the shop’s colour profile…", chooseProfile, { class: "wide" }),
  ];
  const tiles = targets.map((name) => {
    const [title, words] = about(name);
    return button(
      h("span", null, h("strong", null, title), words),
      () => choose({ target: name }),
      { id: `target-${name}`, class: "start", "aria-pressed": name === target },
    );
  });
  return {
    choices: h(
      "section",
      null,
      h("h2", null, about(target)[0]),
      isOnSheets ? printingChoices() : fields,
      downloadButton("Download the ZIP", order),
      hint("Notes in the ZIP say how to use its files."),
    ),
    instead: h("div.starts", null, tiles),
  };
}

function chooseProfile() {
  return withChosenFile(".icc", async (file) => {
    try {
      profile = { name: file.name, batch: await upload([[file.name, file]]) };
      redraw();
    } catch (error) {
      tell(asMessage(error));
    }
  });
}
