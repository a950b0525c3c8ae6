// Sends edits one at a time, and shows the result of each.

import { asPictureBatch, folderName } from "../parts/file_picker.js";
import { withPicturesPaused } from "../parts/live_picture.js";
import { makeCopy } from "../views/new_game.js";
import { RequestError, errorMessage, post, upload } from "./api.js";
import { seenVersion, viewLoaded } from "./fetch_cache.js";
import { adoptSnapshot, chosenView, redraw, showMessage, state } from "./state.js";
import { unanswered } from "./unanswered.js";

/** @import { Diagnostic, Query, Snapshot } from "./types.js" */

/** @typedef {{code: string, message: string, element?: string | null, others?: string[], diagnostics?: Diagnostic[], state: Snapshot}} EditResult */

/**
 * @typedef {object} EditOptions
 * @property {File} [file]
 * @property {File[]} [files] Many pictures, each of which is placed by its name.
 * @property {string} [endings] Those of the `files`, if they are no pictures.
 * @property {string} [batch] An upload that the server has already.
 * @property {number} [seen]
 * @property {Query} [view] The game, size, theme and language to change.
 * @property {string} [series] Edits of one series, one after another, are undone together.
 * @property {boolean} [quiet]
 * @property {boolean} [throws] A refusal is thrown, and not shown, so that a dialog can show it.
 */

const tab = crypto.randomUUID();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const queued = { edit: 0, undo: 0, redo: 0 };
/** The copy that was made of the bundled game, in each visit to one. @type {Map<number, string>} */
const copies = new Map();
let hasWarned = false;

/**
 * Applies an edit to the game that is open now, even if the user leaves it before the edit's turn.
 * A bundled game is copied first. The promise resolves once the page shows the result.
 * @param {string} name One of the editor's edits.
 * @param {object | (() => object)} values A function is called once the earlier edits are saved.
 * @param {EditOptions} [options]
 * @returns {Promise<EditResult | null>} Null if the edit was refused.
 */
export function edit(name, values, options = {}) {
  const { file, files, seen = seenVersion(), view = chosenView(), series, quiet } = options;
  const { visit, snapshot, message } = state;
  const bundled = snapshot?.game?.bundled;
  const query = { edit: name, seen, series, run: snapshot?.run, id: crypto.randomUUID() };
  const copyId = `${tab} ${visit}`;
  const copy = bundled ? { start: "copy", source: bundled, id: copyId } : undefined;
  const pending = {
    query: { ...view, ...query, tab },
    values,
    copy,
    hasUpload: Boolean(file ?? files ?? options.batch),
  };
  unanswered.add(pending);
  const outcome = enqueue(
    "edit",
    async () => {
      // Nothing is asked, since a question would take the keys of someone who is still typing.
      const isFirst = bundled && !copies.has(visit);
      if (isFirst) copies.set(visit, await makeCopy(bundled, { id: copyId }));
      const target = { ...view, game: copies.get(visit) ?? view.game };
      const body = (pending.values = values instanceof Function ? values() : values);
      const batch = file
        ? await upload([[file.name, file]])
        : (options.batch ?? (files && (await upload(asPictureBatch(files, options.endings)))));
      const result = await send("/edit/game", { ...query, batch }, body, target);
      const folder = folderName(result.state.game?.folder ?? "");
      const news = isFirst ? `Your changes go into your own copy, in the folder “${folder}”.` : "";
      // The refusal of an edit that was ahead in the queue has not been read yet.
      if (!state.message?.isError || state.message === message) announce(result, { quiet, news });
      return result;
    },
    options.throws,
  );
  return outcome.finally(() => unanswered.delete(pending));
}

/** Brings an item back from the bin. @param {string} item */
export function bringBack(item) {
  const view = chosenView();
  return enqueue("edit", async () => announce(await send("/edit/bring-back", { item }, {}, view)));
}

/** Saves something about printing, as a step that can be undone. It needs no copy of a bundled
 * game, and later edits do not wait for it, since marking a large deck is slow.
 * @param {"printed" | "printer" | "delete-printer"} what @param {Query} [query] */
export async function saveForPrinting(what, query = {}) {
  const view = chosenView();
  await allSaved();
  return send(`/edit/${what}`, query, {}, view).then(announce, showRefusal);
}

/** Undoes or redoes the step that the page names by the time its turn comes, and no other.
 * @param {"undo" | "redo"} direction */
export function stepHistory(direction) {
  const { visit } = state;
  return enqueue(direction, async () => {
    const step = state.visit === visit && state.snapshot?.stepIds[direction];
    const result = step ? await send(`/edit/${direction}`, { step }) : null;
    const isSticky = result?.code === "history-passed-over";
    if (result) showMessage({ text: result.message, isSticky });
    return result;
  });
}

/** Tells whether there is an edit to undo or redo, or will be once the queue is through.
 * @param {"undo" | "redo"} direction */
export function canStepHistory(direction) {
  const coming = direction === "undo" ? queued.edit + queued.redo : queued.undo;
  return Boolean(state.snapshot?.[direction]) || coming > 0;
}

/** Resolves once every edit so far is in the files. */
export function allSaved() {
  return queue;
}

/** Says what an edit has done. Any `news` stays until it is closed or replaced.
 * @param {EditResult} result @param {{quiet?: boolean, news?: string}} [options] */
function announce(result, { quiet = false, news = "" } = {}) {
  const { undo, stepIds, historyWarning } = result.state;
  const notes = [news, hasWarned ? "" : historyWarning].filter(Boolean);
  hasWarned ||= Boolean(historyWarning);
  quiet &&= !result.diagnostics?.length;
  const text = [...(quiet ? [] : [result.message]), notes.join(" ")].filter(Boolean).join(". ");
  const undoStep = !quiet && undo === result.message ? stepIds.undo : "";
  if (text)
    showMessage({ text, diagnostics: result.diagnostics, undoStep, isSticky: notes.length > 0 });
  else if (!state.message?.isSticky) showMessage(null);
  return result;
}

/** @param {unknown} error */
function showRefusal(error) {
  showMessage(errorMessage(error));
  return null;
}

/** @param {keyof typeof queued} kind @param {() => Promise<EditResult | null>} work */
function enqueue(kind, work, throws = false) {
  queued[kind]++;
  const outcome = queue
    .then(() => withPicturesPaused(work))
    .catch(throws ? undefined : showRefusal)
    .finally(() => {
      queued[kind]--;
      redraw();
    });
  queue = outcome.catch((error) => error instanceof RequestError || reportError(error));
  return outcome;
}

/** @param {string} path @param {Query} query @param {object} [values]
 * @returns {Promise<EditResult>} */
async function send(path, query, values, view = chosenView()) {
  const reply = await post(path, { ...view, ...query, tab }, values);
  adoptSnapshot(reply.state, view);
  await viewLoaded();
  return reply;
}
