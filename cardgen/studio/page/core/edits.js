// Sends edits, one at a time, and tells what each did.

import { copyToEdit } from "../views/new_game.js";
import { asMessage, post, upload } from "./api.js";
import { adopt, chosenView } from "./game.js";
import { arrived, seenVersion } from "./resources.js";
import { state, tell } from "./state.js";

/** @import { Query } from "./types.js" */

/** @typedef {{told: string, element: string | null}} Done */

const tab = crypto.randomUUID();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} name As in cardgen/jobs/editing/edits.py.
 * @param {object | (() => object)} values A function is called once the edits before are in.
 * @param {{file?: File, seen?: number, quiet?: boolean}} [options]
 * @returns {Promise<Done | null>} Null if it was refused. By then the page shows the result.
 */
export function edit(name, values, { file, seen = seenVersion(), quiet = false } = {}) {
  return inTurn(async () => {
    if (state.reading?.game?.bundled && !(await copyToEdit())) return null;
    const given = values instanceof Function ? values() : values;
    const batch = file && (await upload([[file.name, file]]));
    const done = await send("/edit/game", { edit: name, seen, batch }, given);
    tell(quiet ? null : { text: done.told, canUndo: true });
    return done;
  });
}

/** @param {"undo" | "redo"} way */
export function retrace(way) {
  return inTurn(async () => {
    const done = state.reading?.[way] ? await send(`/edit/${way}`, {}) : null;
    if (done) tell({ text: done.told });
    return done;
  });
}

/** Once every edit that was asked for is in the files. */
export function allSaved() {
  return queue;
}

/** @param {() => Promise<Done | null>} work */
function inTurn(work) {
  const result = queue.then(work).catch((error) => {
    tell(asMessage(error));
    return null;
  });
  queue = result.catch(reportError);
  return result;
}

/** @param {string} path @param {Query} query @param {object} [values] @returns {Promise<Done>} */
async function send(path, query, values) {
  const view = chosenView();
  const answer = await post(path, { ...view, ...query, tab, run: state.reading?.run }, values);
  adopt(answer.state, view);
  await arrived();
  return answer;
}
