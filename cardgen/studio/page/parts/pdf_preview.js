// Previews the pages of the very PDF that would be downloaded.

import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { navigate, params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { state } from "../core/state.js";
import { button, hint, iconButton, labelled, segments } from "./controls.js";
import { diagnosticList, diagnosticsIn } from "./diagnostics.js";
import { icon } from "./icons.js";
import { isPaper, paperPicker } from "./paper_picker.js";

/** @import { Resource } from "../core/fetch_cache.js" */
/** @import { Diagnostic, Page, Query } from "../core/types.js" */

/** @typedef {Resource<{pages: Page[], steps: string[], diagnostics: Diagnostic[]}>} Printout */

export function chosenPaper() {
  return isPaper(params.paper) ? params.paper : state.setup.paper;
}

export function paperMenu() {
  /** @param {string} paper */
  const pick = (paper) => setParams({ paper });
  const props = { id: "paper", "data-setting": "print.paper" };
  return labelled("Paper", paperPicker(chosenPaper(), pick, { props }));
}

/** @param {Query} query @param {string} [key] For one besides that in view. @returns {Printout} */
export function printoutOf(query, key) {
  return resource("/api/pages", query, { slow: true, subject: String(query.kind), key });
}

/** @param {Printout} printout @param {Page} page @param {number} pixels */
function pagePicture({ query }, { file, index, ratio }, pixels) {
  return h("live-picture.paper", {
    subject: `${file} ${index}`,
    src: urlOf("/api/page", { ...query, file, index, pixels }),
    style: { "--ratio": ratio },
  });
}

/** @param {Printout} printout @param {string} [emptyText] */
export function pageGrid(printout, emptyText = "") {
  const { value, error, isFresh } = printout;
  if (error) return h("div.empty", null, diagnosticList(diagnosticsIn(error)));
  if (!value?.pages.length)
    return h("div.empty", { "aria-busy": !value }, value ? emptyText : "Laying out the pages…");
  const manyFiles = new Set(value.pages.map(({ file }) => file)).size > 1;
  const figures = value.pages.map((page, index) => {
    const enlarge = () => {
      focusSoon("enlarged");
      navigate({ page: String(index + 1) });
    };
    const props = { id: `page-${index + 1}`, class: "bare", "aria-label": `Enlarge: ${page.name}` };
    const caption = h("figcaption", null, page.name, manyFiles && h("small", null, page.file));
    return h(
      "figure",
      { key: index },
      button(pagePicture(printout, page, 1000), enlarge, props),
      caption,
    );
  });
  return h("div.pages", { id: "pages", "aria-busy": !isFresh }, figures);
}

/** Shows the page that was clicked, or returns null if none was. @param {Printout} printout */
export function enlargedPage(printout) {
  const pages = printout.error ? [] : (printout.value?.pages ?? []);
  const number = Number(params.page);
  if (!pages[number - 1]) return null;
  /** @param {number} step */
  const turn = (step) =>
    setParams({ page: String(((number - 1 + step + pages.length) % pages.length) + 1) });
  const close = () => {
    focusSoon(`page-${number}`);
    navigate({ page: "" });
  };
  /** @type {Record<string, () => void>} */
  const keys = { Escape: close, ArrowLeft: () => turn(-1), ArrowRight: () => turn(1) };
  const fits = [
    ["", "Large"],
    ["whole", "Whole page"],
  ];
  return h(
    "div.work.enlarged",
    { onkeydown: (/** @type {KeyboardEvent} */ event) => void keys[event.key]?.() },
    h(
      "div.toolbar",
      null,
      button([icon("back"), "All pages"], close),
      iconButton("left", "Previous page", () => turn(-1)),
      h("strong", { "aria-live": "polite" }, pages[number - 1].name),
      iconButton("right", "Next page", () => turn(1)),
      pages.some(({ file }) => file !== pages[0].file) && hint(pages[number - 1].file),
      segments("Fit", fits, params.fit, (fit) => setParams({ fit })),
    ),
    h(
      "div.scroll",
      { id: "enlarged", class: params.fit, tabindex: 0 },
      pagePicture(printout, pages[number - 1], 2200),
    ),
  );
}
