// Everything that can be printed or exported: its choices on the left, and its pages on the right.

import { h } from "../core/dom.js";
import { go, place } from "../core/place.js";
import { state } from "../core/state.js";
import { button, section } from "../parts/controls.js";
import { enlargedPage, pageGrid, printoutOf } from "../parts/pages.js";
import { inStudioWords } from "../parts/studio_words.js";
import { calibration } from "./calibration.js";
import { exportChoices } from "./exports.js";
import { box, cardSheets, rulesheet } from "./print_choices.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game, Query } from "../core/types.js" */

/**
 * @typedef {object} Product
 * @property {Query} [order] What its pages are of.
 * @property {Content} choices
 * @property {Content} [instead] Shown in place of pages.
 * @property {string} [ifNone] Said if there are no pages.
 * @property {boolean} [hasOwnSteps]
 */

/** @type {[string, string, (game: Game) => Product][]} */
const PRODUCTS = [
  ["", "Cards", cardSheets],
  ["rules", "Rulesheet", rulesheet],
  ["box", "Box", box],
  ["export", "Shops and exports", exportChoices],
  ["printer", "Line up the backs", calibration],
];

/** @param {Game} game */
export function printTab(game) {
  const products = PRODUCTS.filter(([key]) => key !== "printer" || state.setup.editable);
  const [current, , describe] = products.find(([key]) => key === place.print) ?? products[0];
  const { order, choices, instead, ifNone, hasOwnSteps } = describe(game);
  const printout = order && printoutOf(order);
  const steps = hasOwnSteps || printout?.refusal ? [] : (printout?.value?.steps ?? []);
  const links = products.map(([key, label]) =>
    button(label, () => go({ print: key }), {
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
              steps.map((step) => h("li", null, inStudioWords(step))),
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
          { key: current, "data-scroll": `print ${place.game} ${current}` },
          printout ? pageGrid(printout, ifNone) : instead,
        ),
      ),
    ]
  );
}
