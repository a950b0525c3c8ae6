// Leads through measuring a printer, so that backs land behind their fronts.

import { h } from "../core/dom.js";
import { saveForPrinting } from "../core/edits.js";
import { params, setParams } from "../core/router.js";
import { redraw } from "../core/state.js";
import { firstClickOnly, hint, iconButton, labelled, menu, section } from "../parts/controls.js";
import { downloadButton } from "../parts/download.js";
import { paperTitle } from "../parts/paper_picker.js";
import { chosenPaper, paperMenu } from "../parts/pdf_preview.js";
import { TWO_SIDED, feedOf, printOptions, savedPrinters } from "./print_options.js";

/** @import { Product } from "./print_tab.js" */

const SCALES = ["A", "B", "C", "D"];
const [TEST_PAGE, CORRECTED_PAGE] = ["test", "corrected:"];

/** The page that the readings are from. The user must say, once there can be two kinds. */
let pageRead = "";
let isSaving = false;

/** @returns {Product} */
export function calibration() {
  const query = () => ({ kind: "calibration", ...feedOptions() });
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
    h("form", { onsubmit: savePrinter }, readingStep(), savingStep()),
    checkingStep(),
    printerList(),
  ];
  return { query: query(), choices, hasOwnSteps: true };
}

function feedOptions() {
  const duplex = TWO_SIDED.some(([key]) => key === params.duplex) ? params.duplex : "long";
  return { paper: chosenPaper(), duplex };
}

/** Returns the printer whose corrected page was read, if that is what was read. */
function refinedPrinter() {
  return Object.keys(savedPrinters()).find((name) => pageRead === CORRECTED_PAGE + name);
}

function readingStep() {
  const range = { type: "number", min: 10, max: 90, step: 0.5, required: true };
  const readings = SCALES.map((name) =>
    labelled(name, h("input", { id: `reading-${name}`, name, ...range })),
  );
  return section(
    "2. Hold it up to a light",
    hint(
      "On each of the four scales, find the dash that the line on the back covers, and type its number.",
    ),
    h("div.row", null, readings),
    Object.keys(savedPrinters()).length > 0 && pageMenu(),
  );
}

function pageMenu() {
  const pages = [
    ["", "Choose…"],
    [TEST_PAGE, "Test page"],
    ...Object.keys(savedPrinters()).map((name) => [
      CORRECTED_PAGE + name,
      `Corrected page, for the printer “${name}”`,
    ]),
  ];
  const props = { id: "page-read", required: true };
  return labelled(
    "The heading on the sheet in your hand",
    menu(pages, pageRead, (page) => (pageRead = page), props),
  );
}

function savingStep() {
  const refined = refinedPrinter();
  const name = { id: "printer-name", name: "name", required: true, defaultValue: "home" };
  return section(
    "3. Save the printer",
    refined
      ? hint(`These numbers are added to the correction that “${refined}” has.`)
      : labelled("Your name for it", h("input", name)),
    pageRead === TEST_PAGE && hint("Under a name in use, this replaces that printer’s correction."),
    h(
      "button.wide",
      { id: "save-printer", "aria-busy": isSaving },
      refined ? "Refine the correction" : "Save the correction",
    ),
  );
}

function checkingStep() {
  const printer = String(printOptions().printer);
  const query = () => ({ kind: "calibration", printer, ...feedOf(printer) });
  return section(
    "4. Check, if you like",
    hint(
      printer
        ? `Cards now print corrected for “${printer}”. On this page, all four scales should read 50, give or take 1. If not, type its numbers in step 2.`
        : "Once the printer is saved, a corrected page shows that it worked.",
    ),
    printer && downloadButton("Download the corrected page", query, "download-check"),
  );
}

function printerList() {
  const items = Object.entries(savedPrinters()).map(([name, { paper, duplex, correction }]) => {
    const sides = TWO_SIDED.find(([key]) => key === duplex)?.[1];
    const remove = firstClickOnly(() => saveForPrinting("delete-printer", { name }));
    return h(
      "li",
      { key: name },
      h(
        "div",
        null,
        h("strong", null, name),
        hint(`${paperTitle(paper)}. ${sides}: ${correction}.`),
      ),
      iconButton("trash", `Delete the printer “${name}”`, remove),
    );
  });
  return items.length > 0 && section("Your printers", h("ul.printers", null, items));
}

/** Saves the readings and clears them, since those of a corrected page must count only once.
 * @param {SubmitEvent & {target: HTMLFormElement}} event */
async function savePrinter(event) {
  event.preventDefault();
  if (isSaving) return;
  const [form, printer] = [event.target, refinedPrinter()];
  const answers = new FormData(form);
  const name = printer ?? String(answers.get("name")).trim();
  const feed = printer ? feedOf(printer) : feedOptions();
  const readings = SCALES.map((scale) => answers.get(scale)).join(",");
  isSaving = true;
  if (await saveForPrinting("printer", { ...feed, name, printer, readings })) {
    for (const scale of SCALES) form[scale].value = "";
    pageRead = "";
    setParams({ printer: name, ...feed });
  }
  isSaving = false;
  redraw();
}
