// Previews the pages of the very PDF that would be downloaded, and downloads it.

import { errorMessage, request, urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { navigate, params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { chosenView, redraw, showMessage, state } from "../core/state.js";
import { button, iconButton, labelled, menu, plural, segments } from "./controls.js";
import { diagnosticList, diagnosticsIn } from "./diagnostics.js";
import { icon } from "./icons.js";

/** @import { Resource } from "../core/fetch_cache.js" */
/** @import { Message } from "../core/state.js" */
/** @import { Diagnostic, Page, Query } from "../core/types.js" */

/** @typedef {Resource<{pages: Page[], steps: string[]}>} Printout */

let downloading = "";

export function chosenPaper() {
  return params.paper in state.setup.papers ? params.paper : state.setup.paper;
}

export function paperMenu() {
  /** @param {string} paper */
  const pick = (paper) => setParams({ paper });
  const papers = Object.entries(state.setup.papers);
  return labelled("Paper", menu(papers, chosenPaper(), pick, { id: "paper" }));
}

/** @param {Query} query @returns {Printout} */
export function printoutOf(query) {
  return resource("/api/pages", query, { slow: true, subject: String(query.kind) });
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
      h("strong", null, pages[number - 1].name),
      iconButton("right", "Next page", () => turn(1)),
      segments("Fit", fits, params.fit, (fit) => setParams({ fit })),
    ),
    h(
      "div.scroll",
      { id: "enlarged", class: params.fit, tabindex: 0 },
      pagePicture(printout, pages[number - 1], 2200),
    ),
  );
}

/** @param {string} label
 * @param {() => Query} query It is called at the click, to get the latest choices. */
export function downloadButton(label, query, id = "download") {
  const start = () => downloading || download(query, id);
  const props = {
    id,
    class: id === "download" ? "primary wide" : "wide",
    "aria-busy": downloading === id,
  };
  return button([icon("download"), label], start, props);
}

/** @param {() => Query} query @param {string} id */
async function download(query, id) {
  downloading = id;
  redraw();
  try {
    await allSaved();
    const response = await request(urlOf("/api/download", { ...chosenView(), ...query() }));
    const about = JSON.parse(response.headers.get("X-Cardgen-About") ?? "");
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: about.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    // A pack has no pages, so its steps have not been shown beside them.
    showMessage(downloadedMessage(about, params.print === "export"));
  } catch (error) {
    const { text, diagnostics } = errorMessage(error);
    showMessage({ text: `Nothing was downloaded. ${text}`, diagnostics, isError: true });
  }
  downloading = "";
  redraw();
}

/**
 * @param {{name: string, steps: string[], diagnostics: Diagnostic[], omitted: number}} about
 *   `omitted` counts the steps and diagnostics that did not fit the response's header.
 * @param {boolean} withSteps
 * @returns {Message}
 */
function downloadedMessage({ name, steps, diagnostics, omitted }, withSteps) {
  /** @param {string} text @returns {Diagnostic} */
  const note = (text) => ({ severity: "note", text, cards: [] });
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  const despite = warnings && !omitted ? `, despite ${plural(warnings, "warning")}` : "";
  const rest = omitted ? [note(`And ${omitted} more.`)] : [];
  return {
    text: `Downloaded ${name}${despite}`,
    diagnostics: [...(withSteps ? steps.map(note) : []), ...diagnostics, ...rest],
  };
}
