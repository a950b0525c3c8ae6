// Sends edits one at a time, and shows the result of each.

import { copyToEdit } from "../views/new_game.js";
import { errorMessage, post, upload } from "./api.js";
import { seenVersion, viewLoaded } from "./fetch_cache.js";
import { adoptSnapshot, chosenView, redraw, showMessage, state } from "./state.js";

/** @import { Query } from "./types.js" */

/** @typedef {{code: string, message: string, element?: string | null}} EditResult */

const tab = crypto.randomUUID();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const queued = { edit: 0, undo: 0, redo: 0 };

/**
 * Applies an edit. The promise resolves once the page shows the result.
 * @param {string} name One of the editor's edits.
 * @param {object | (() => object)} values A function is called once the earlier edits are saved.
 * @param {{file?: File, seen?: number, quiet?: boolean}} [options]
 * @returns {Promise<EditResult | null>} Null if the edit was refused.
 */
export function edit(name, values, { file, seen = seenVersion(), quiet = false } = {}) {
  return enqueue("edit", async () => {
    if (state.snapshot?.game?.bundled && !(await copyToEdit())) return null;
    const body = values instanceof Function ? values() : values;
    const batch = file && (await upload([[file.name, file]]));
    const result = await send("/edit/game", { edit: name, seen, batch }, body);
    showMessage(quiet ? null : { text: result.message, canUndo: true });
    return result;
  });
}

/** Undoes or redoes an edit, if there is one by the time its turn comes.
 * @param {"undo" | "redo"} direction */
export function stepHistory(direction) {
  return enqueue(direction, async () => {
    const result = state.snapshot?.[direction] ? await send(`/edit/${direction}`, {}) : null;
    if (result) showMessage({ text: result.message });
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

/** @param {keyof typeof queued} kind @param {() => Promise<EditResult | null>} work */
function enqueue(kind, work) {
  queued[kind]++;
  const outcome = queue
    .then(work)
    .catch((error) => {
      showMessage(errorMessage(error));
      return null;
    })
    .finally(() => {
      queued[kind]--;
      redraw();
    });
  queue = outcome.catch(reportError);
  return outcome;
}

/** @param {string} path @param {Query} query @param {object} [values]
 * @returns {Promise<EditResult>} */
async function send(path, query, values) {
  const view = chosenView();
  const reply = await post(path, { ...view, ...query, tab, run: state.snapshot?.run }, values);
  adoptSnapshot(reply.state, view);
  await viewLoaded();
  return reply;
}
