// The pages of a PDF, drawn from the very file that would be downloaded, and that download.

import { asMessage, request, urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved } from "../core/edits.js";
import { chosenView } from "../core/game.js";
import { focusSoon } from "../core/memory.js";
import { choose, go, place } from "../core/place.js";
import { resource } from "../core/resources.js";
import { redraw, state, tell } from "../core/state.js";
import { button, iconButton, labelled, menu, segments } from "./controls.js";
import { asFinding, findingList, findingsIn, plural } from "./findings.js";
import { icon } from "./icons.js";

/** @import { Resource } from "../core/resources.js" */
/** @import { Page, Query } from "../core/types.js" */
/** @typedef {Resource<{pages: Page[], steps: string[], files: string[]}>} Printout */

let downloading = "";

export function chosenPaper() {
  const last = state.setup.editable ? (localStorage.getItem("paper") ?? "") : "";
  return place.paper || (last in state.setup.papers ? last : state.setup.paper);
}

export function paperMenu() {
  /** It holds for the next game too. @param {string} paper */
  const pick = (paper) => {
    localStorage.setItem("paper", paper);
    choose({ paper });
  };
  const papers = Object.entries(state.setup.papers);
  return labelled("Paper", menu(papers, chosenPaper(), pick, { id: "paper" }));
}

/** @param {Query} order @returns {Printout} */
export function printoutOf(order) {
  return resource("/api/pages", order, { slow: true, subject: String(order.kind) });
}

/** @param {Printout} printout @param {Page} page @param {number} pixels */
function pagePicture({ query }, { file, index, ratio }, pixels) {
  return h("live-picture.paper", {
    subject: `${file} ${index}`,
    src: urlOf("/api/page", { ...query, file, index, pixels }),
    style: { "--ratio": ratio },
  });
}

/** @param {Printout} printout @param {string} [ifNone] */
export function pageGrid(printout, ifNone = "") {
  const { value, refusal, isFresh } = printout;
  if (refusal) return h("div.empty", null, findingList(findingsIn(refusal)));
  if (!value?.pages.length)
    return h("div.empty", { "aria-busy": !value }, value ? ifNone : "Laying out the pages…");
  const manyFiles = new Set(value.pages.map(({ file }) => file)).size > 1;
  const figures = value.pages.map((page, index) => {
    const enlarge = () => {
      focusSoon("enlarged");
      go({ page: String(index + 1) });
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

/** The one that was clicked, if any was. @param {Printout} printout */
export function enlargedPage(printout) {
  const pages = printout.refusal ? [] : (printout.value?.pages ?? []);
  const number = Number(place.page);
  if (!pages[number - 1]) return null;
  /** @param {number} step */
  const turn = (step) =>
    choose({ page: String(((number - 1 + step + pages.length) % pages.length) + 1) });
  const close = () => {
    focusSoon(`page-${number}`);
    go({ page: "" });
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
      segments("Fit", fits, place.fit, (fit) => choose({ fit })),
    ),
    h(
      "div.scroll",
      { id: "enlarged", class: place.fit, tabindex: 0 },
      pagePicture(printout, pages[number - 1], 2200),
    ),
  );
}

/** @param {string} label @param {() => Query} order Asked only at the click, so that it is the latest. */
export function downloadButton(label, order, id = "download") {
  const start = () => downloading || download(order, id);
  const props = {
    id,
    class: id === "download" ? "primary wide" : "wide",
    "aria-busy": downloading === id,
  };
  return button([icon("download"), label], start, props);
}

/** @param {() => Query} order @param {string} id */
async function download(order, id) {
  downloading = id;
  redraw();
  try {
    await allSaved();
    const response = await request(urlOf("/api/download", { ...chosenView(), ...order() }));
    const { name, steps, warnings } = JSON.parse(response.headers.get("X-Cardgen-About") ?? "");
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const despite = warnings ? `, despite ${plural(warnings, "warning")}` : "";
    const notes = id === "download" && place.print === "export" ? steps.map(asNote) : undefined;
    tell({ text: `Downloaded ${name}${despite}`, findings: notes });
  } catch (error) {
    const { text, findings } = asMessage(error);
    tell({ text: `Nothing was downloaded. ${text}`, findings, isRefusal: true });
  }
  downloading = "";
  redraw();
}

/** @param {string} text */
function asNote(text) {
  return { ...asFinding(text), severity: "note" };
}
