// Fetches what a view needs from the server: at its first use, and again when the game changes.

import { RequestError, request, urlOf } from "./api.js";
import { redraw, shownView, state } from "./state.js";

/** @import { Query } from "./types.js" */

/**
 * @template T
 * @typedef {object} Resource
 * @property {T | null} value The latest reply. It is of an earlier version unless `isFresh`.
 * @property {boolean} isFresh
 * @property {RequestError | null} error
 * @property {Query} query The query that `value` answers.
 */

/** @type {Map<string, Resource<any> & {url: string, subject: string, stop?: AbortController}>} */
const slots = new Map();
/** @type {Set<Promise<unknown>>} */
const loads = new Set();

/**
 * Returns what has been loaded from a path so far, and redraws the page when more arrives.
 * @param {string} path
 * @param {Query} [query]
 * @param {{slow?: boolean, delay?: number, subject?: string, key?: string}} [options] Edits do not
 *   wait for a `slow` resource. The request is sent after `delay` milliseconds. Meanwhile an older
 *   value stands in, if it has the same `subject`. A second use of a path needs its own `key`.
 * @returns {Resource<any>}
 */
export function resource(path, query = {}, options = {}) {
  const { slow = false, delay = 0, subject = "", key = path } = options;
  const fullQuery = { ...shownView(), ...query };
  const [url, fullSubject] = [urlOf(path, fullQuery), `${state.visit} ${subject}`];
  const last = slots.get(key);
  if (last?.url === url) return last;
  last?.stop?.abort();
  const previous = last?.subject === fullSubject ? last : { value: null, query: fullQuery };
  const stop = new AbortController();
  const slot = { ...previous, url, subject: fullSubject, stop, isFresh: false, error: null };
  slots.set(key, slot);
  const arrival = load(slot, url, fullQuery, stop.signal, slow, delay);
  if (!slow) trackLoading(arrival);
  return slot;
}

/** @param {Resource<any>} slot @param {string} url @param {Query} query
 * @param {AbortSignal} signal @param {boolean} slow @param {number} delay */
async function load(slot, url, query, signal, slow, delay) {
  try {
    if (slow) await viewLoaded();
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    Object.assign(slot, {
      value: await (await request(url, { signal })).json(),
      query,
      isFresh: true,
    });
  } catch (error) {
    if (error instanceof RequestError && !error.isStale) slot.error = error;
  }
  if (!signal.aborted) redraw();
}

/** Counts the view as still loading until a promise settles. @param {Promise<unknown>} arrival */
export function trackLoading(arrival) {
  loads.add(arrival);
  arrival.finally(() => {
    loads.delete(arrival);
    seenVersion();
  });
}

/** Resolves once all that is in view has caught up with the latest snapshot. */
export async function viewLoaded() {
  await null; // The render that starts the requests may still be due.
  while (loads.size) await Promise.allSettled(loads);
}

/** Returns the version that the user is looking at. An edit is refused if that is stale. */
export function seenVersion() {
  if (!loads.size) state.seen = state.snapshot?.version ?? 0;
  return state.seen;
}
