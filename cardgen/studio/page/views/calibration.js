// Leads through measuring a printer, so that backs land behind their fronts.

import { errorMessage, getJson, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { showMessage, state } from "../core/state.js";
import { hint, labelled, menu, section } from "../parts/controls.js";
import { chosenPaper, downloadButton, paperMenu } from "../parts/pdf_preview.js";
import { TWO_SIDED, printOptions } from "./print_options.js";

/** @import { Product } from "./print_tab.js" */

const CALIBRATION_SCALES = ["A", "B", "C", "D"];

function feedOptions() {
  const duplex = TWO_SIDED.some(([key]) => key === params.duplex) ? params.duplex : "long";
  return { paper: chosenPaper(), duplex };
}

/** @param {SubmitEvent & {target: HTMLFormElement}} event */
async function savePrinter(event) {
  event.preventDefault();
  const answers = new FormData(event.target);
  const [name, readings] = [
    String(answers.get("name")).trim(),
    CALIBRATION_SCALES.map((scale) => answers.get(scale)).join(","),
  ];
  try {
    const { message } = await post("/edit/printer", { ...feedOptions(), name, readings });
    state.setup = await getJson("/api/setup");
    setParams({ printer: name, ...feedOptions() });
    showMessage({ text: message, isSticky: true });
  } catch (error) {
    showMessage(errorMessage(error));
  }
}

/** @returns {Product} */
export function calibration() {
  const query = () => ({ kind: "calibration", ...feedOptions() });
  const { printer } = printOptions();
  const readings = CALIBRATION_SCALES.map((name) =>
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
        menu(TWO_SIDED, feedOptions().duplex, (duplex) => setParams({ duplex }), { id: "duplex" }),
      ),
      downloadButton("Download the test page", query),
    ),
    h(
      "form",
      { onsubmit: savePrinter },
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
          () => ({ ...query(), printer }),
          "download-check",
        ),
    ),
  ];
  return { query: query(), choices, hasOwnSteps: true };
}
