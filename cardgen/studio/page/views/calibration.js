// Measuring a printer, step by step, so that backs land behind their fronts.

import { asMessage, getJson, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { choose, place } from "../core/place.js";
import { state, tell } from "../core/state.js";
import { hint, labelled, menu, section } from "../parts/controls.js";
import { chosenPaper, downloadButton, paperMenu } from "../parts/pages.js";
import { TWO_SIDED, printing } from "./print_choices.js";

/** @import { Product } from "./print_tab.js" */

const SCALES = ["A", "B", "C", "D"];

function feed() {
  const duplex = TWO_SIDED.some(([key]) => key === place.duplex) ? place.duplex : "long";
  return { paper: chosenPaper(), duplex };
}

/** @param {SubmitEvent & {target: HTMLFormElement}} event */
async function onsubmit(event) {
  event.preventDefault();
  const answers = new FormData(event.target);
  const [name, readings] = [
    String(answers.get("name")).trim(),
    SCALES.map((scale) => answers.get(scale)).join(","),
  ];
  try {
    const { told } = await post("/edit/printer", { ...feed(), name, readings });
    state.setup = await getJson("/api/setup");
    choose({ printer: name, ...feed() });
    tell({ text: told, findings: [] });
  } catch (error) {
    tell(asMessage(error));
  }
}

/** @returns {Product} */
export function calibration() {
  const order = () => ({ kind: "calibration", ...feed() });
  const { printer } = printing();
  const readings = SCALES.map((name) =>
    labelled(
      name,
      h("input", {
        id: `reading-${name}`,
        name,
        type: "number",
        min: 10,
        max: 90,
        step: 0.5,
        required: true,
      }),
    ),
  );
  const choices = [
    section(
      "1. Print the test page",
      hint(
        "Most printers put the back a little off the front. This measures by how much. Print it on both sides of one plain sheet, at 100%.",
      ),
      paperMenu(),
      labelled(
        "Sides",
        menu(TWO_SIDED, feed().duplex, (duplex) => choose({ duplex }), { id: "duplex" }),
      ),
      downloadButton("Download the test page", order),
    ),
    h(
      "form",
      { onsubmit },
      section(
        "2. Hold it up to a light",
        hint(
          "On each of the four scales, find the dash that the line on the back covers, and type its number.",
        ),
        h("div.row", null, readings),
      ),
      section(
        "3. Save the printer",
        labelled(
          "Your name for it",
          h("input", { id: "printer-name", name: "name", required: true, defaultValue: "home" }),
        ),
        h("button.wide", { id: "save-printer" }, "Save the correction"),
      ),
    ),
    section(
      "4. Check, if you like",
      hint(
        printer
          ? `Cards now print corrected for “${printer}”. On this page, all four scales should read 50, give or take 1.`
          : "Once the printer is saved, a corrected page shows that it worked.",
      ),
      printer &&
        downloadButton(
          "Download the corrected page",
          () => ({ ...order(), printer }),
          "download-check",
        ),
    ),
  ];
  return { order: order(), choices, hasOwnSteps: true };
}
