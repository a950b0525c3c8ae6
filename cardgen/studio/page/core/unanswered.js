// Sees to it that edits are saved even if the page is reloaded or closed before their turn.
// They go in one last request. They are stored too, since that request may be too large for a
// closing page, and its answer never arrives: the next page repeats it, and tells of any refusal.

import { errorMessage, post } from "./api.js";
import { params, setParams } from "./router.js";

/** @import { Query } from "./types.js" */

/**
 * @typedef {object} Edit
 * @property {Query} query With an `id`, by which the server applies it only once.
 * @property {object | (() => object)} values
 * @property {Query} [copy] The request that copies its game, if that is a bundled one.
 * @property {boolean} hasUpload
 */

const PREFIX = "unanswered ";
const storageKey = PREFIX + crypto.randomUUID();

/** The edits that have no answer yet, in order. @type {Set<Edit>} */
export const unanswered = new Set();

/** Sends the edits that have no answer yet, as the page goes. */
export function sendUnanswered() {
  const edits = [...unanswered]
    .filter(({ hasUpload }) => !hasUpload)
    .map(({ values, ...rest }) => ({
      ...rest,
      values: values instanceof Function ? values() : values,
    }));
  if (!edits.length) return;
  post("/edit/unanswered", {}, { edits }, { keepalive: true }).catch(() => {});
  localStorage.setItem(storageKey, JSON.stringify(edits));
}

/** Completes the edits that earlier pages left, and returns the message of any refusal. */
export async function finishUnanswered() {
  let refusal = null;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    /** @type {Edit[]} */
    const edits = JSON.parse(localStorage.getItem(key) ?? "[]");
    localStorage.removeItem(key);
    if (edits.some(({ copy, query }) => copy && query.game === params.game)) {
      setParams({ original: "" });
    }
    try {
      await post("/edit/unanswered", {}, { edits });
    } catch (error) {
      const message = errorMessage(error);
      refusal = { ...message, text: `A change from before was not saved. ${message.text}` };
    }
  }
  return refusal;
}

// A closing page cannot upload a file, so the browser asks whether to stay.
addEventListener("beforeunload", (event) => {
  if ([...unanswered].some(({ hasUpload }) => hasUpload)) event.preventDefault();
});
