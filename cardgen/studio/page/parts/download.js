// Downloads a file, and shows all that there is to know of it: beforehand, and once it is saved.

import { errorMessage, getJson, request, urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved } from "../core/edits.js";
import { params } from "../core/router.js";
import { chosenView, redraw, showMessage, state } from "../core/state.js";
import { button, iconButton } from "./controls.js";
import { diagnosticList } from "./diagnostics.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icons.js";
import { printoutOf } from "./pdf_preview.js";

/** @import { Diagnostic, Query } from "../core/types.js" */
/** @import { Printout } from "./pdf_preview.js" */

/** @typedef {{name: string, steps: string[], diagnostics: Diagnostic[]}} Report */

const PIECES_MISSING = "export-pieces-missing";
const ABOUT_MISSING_PIECES = [PIECES_MISSING, "export-deck-left-out"];
// These notes call for the user to act, so they stand out as warnings do.
const URGENT_NOTES = [PIECES_MISSING, "printed-cards-outdated"];

let downloading = "";
/** The last download, and the game and tab that were open when it arrived.
 * @type {Report & {visit: number, tab: string} | null} */
let lastDownload = null;

/** @param {string} label
 * @param {() => Query} query It is called at the click, to get the latest choices.
 * @param {string} [id]
 * @param {(query: Query) => Promise<boolean>} [confirm] Says whether to go on. */
export function downloadButton(label, query, id = "download", confirm = async () => true) {
  const start = () => downloading || download(query, id, confirm);
  const props = {
    id,
    class: id === "download" ? "primary wide" : "wide",
    "aria-busy": downloading === id,
  };
  return button([icon("download"), label], start, props);
}

/** Lists the warnings and notes that a download will have, to stand by its button.
 * @param {Query} query @param {Printout} [beside] What another button beside it adds. */
export function downloadNotices(query, beside) {
  const printout = printoutOf(query);
  const own = noticesOf(printout);
  const listed = new Set(own.map(({ text }) => text));
  const more = beside ? noticesOf(beside).filter(({ text }) => !listed.has(text)) : [];
  const diagnostics = [...own, ...more];
  return h(
    "div.notices",
    { id: "notices", "aria-live": "polite", "aria-busy": !printout.isFresh && !printout.error },
    diagnostics.length > 0 && diagnosticList(byUrgency(diagnostics), true),
  );
}

/** @param {Printout} printout @returns {Diagnostic[]} */
function noticesOf({ value, error }) {
  if (error) return [{ severity: "error", text: error.message, cards: [] }];
  return value?.diagnostics ?? [];
}

/** Shows the steps and the warnings of the last download, until they are closed. */
export function downloadReport() {
  if (lastDownload?.visit !== state.visit || lastDownload.tab !== params.tab) return null;
  const { name, steps, diagnostics } = lastDownload;
  const close = () => {
    lastDownload = null;
    redraw();
  };
  return h(
    "div.download-report",
    { id: "downloaded", key: "downloaded", role: "status" },
    h(
      "div",
      { tabindex: 0 },
      h("strong", null, `Downloaded ${name}`),
      diagnostics.length > 0 && diagnosticList(byUrgency(diagnostics)),
      steps.length > 0 && stepList(steps),
    ),
    iconButton("close", "Close", close),
  );
}

/** @param {string[]} steps */
export function stepList(steps) {
  return h(
    "ol.steps",
    null,
    steps.map((step) => h("li", null, step)),
  );
}

/** Asks whether to download a pack that would lack pieces. A whole one needs no question.
 * @param {Query} query */
export async function confirmMissingPieces(query) {
  const { diagnostics } = await getJson("/api/pages", query);
  const missing = /** @type {Diagnostic[]} */ (diagnostics).filter(({ code = "" }) =>
    ABOUT_MISSING_PIECES.includes(code),
  );
  if (!missing.length) return true;
  const answer = await openDialog({
    title: "Some pieces will be missing",
    verb: "Download without them",
    body: () => diagnosticList(byUrgency(missing)),
    accept: () => true,
  });
  return Boolean(answer);
}

/** @param {() => Query} query @param {string} id
 * @param {(query: Query) => Promise<boolean>} confirm */
async function download(query, id, confirm) {
  downloading = id;
  redraw();
  try {
    await allSaved();
    const wanted = { ...chosenView(), ...query() };
    if (!(await confirm(wanted))) return;
    lastDownload = null;
    const report = await save(wanted);
    lastDownload = { ...report, visit: state.visit, tab: params.tab };
    if (state.message?.isError) showMessage(null);
  } catch (error) {
    const { text, diagnostics } = errorMessage(error);
    showMessage({ text: `Nothing was downloaded. ${text}`, diagnostics, isError: true });
  } finally {
    downloading = "";
    redraw();
  }
}

/** Hands a file to the browser, and returns what to say of it.
 * @param {Query} query @returns {Promise<Report>} */
async function save(query) {
  const response = await request(urlOf("/api/download", query));
  // The report comes apart from the file, since no header could hold a long one.
  const id = response.headers.get("X-Cardgen-Report") ?? "";
  const report = await getJson("/report", { id });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: report.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return report;
}

/** Puts errors first, and then the notes that call for action. @param {Diagnostic[]} diagnostics
 * @returns {Diagnostic[]} */
function byUrgency(diagnostics) {
  const { errors, urgent, others } = Object.groupBy(diagnostics, ({ severity, code = "" }) => {
    if (severity === "error") return "errors";
    return URGENT_NOTES.includes(code) ? "urgent" : "others";
  });
  /** @type {Diagnostic[]} */
  const raised = (urgent ?? []).map((note) => ({ ...note, severity: "warning" }));
  return [...(errors ?? []), ...raised, ...(others ?? [])];
}
