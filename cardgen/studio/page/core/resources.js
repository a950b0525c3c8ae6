// What a view needs from the server. It is fetched when first asked for, and when the game changes.

import { Refusal, request, urlOf } from "./api.js";
import { shownView } from "./game.js";
import { redraw, state } from "./state.js";

/** @import { Query } from "./types.js" */

/**
 * @template T
 * @typedef {object} Resource
 * @property {T | null} value The latest. Unless it `isFresh`, it is of an earlier version.
 * @property {boolean} isFresh
 * @property {Refusal | null} refusal
 * @property {Query} query What the value was asked for with.
 */

/** @type {Map<string, Resource<any> & {url: string, subject: string, stop?: AbortController}>} */
const slots = new Map();
/** @type {Set<Promise<unknown>>} */
const awaited = new Set();

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {{slow?: boolean, delay?: number, subject?: string}} [options] No edit waits for one that is
 *   `slow`, and it is asked for after `delay` milliseconds. An older value stands in meanwhile only
 *   if it is of the same `subject`.
 * @returns {Resource<any>}
 */
export function resource(path, query = {}, { slow = false, delay = 0, subject = "" } = {}) {
  const whole = { ...shownView(), ...query };
  const [url, about] = [urlOf(path, whole), `${whole.game} ${subject}`];
  const last = slots.get(path);
  if (last?.url === url) return last;
  last?.stop?.abort();
  const kept = last?.subject === about ? last : { value: null, query: whole };
  const stop = new AbortController();
  const slot = { ...kept, url, subject: about, stop, isFresh: false, refusal: null };
  slots.set(path, slot);
  const arrival = fill(slot, url, whole, stop.signal, slow, delay);
  if (!slow) waitFor(arrival);
  return slot;
}

/** @param {Resource<any>} slot @param {string} url @param {Query} query @param {AbortSignal} signal
 * @param {boolean} slow @param {number} delay */
async function fill(slot, url, query, signal, slow, delay) {
  try {
    if (slow) await arrived();
    if (delay) await new Promise((go) => setTimeout(go, delay));
    Object.assign(slot, {
      value: await (await request(url, { signal })).json(),
      query,
      isFresh: true,
    });
  } catch (error) {
    if (error instanceof Refusal && !error.isOutdated) slot.refusal = error;
  }
  if (!signal.aborted) redraw();
}

/** For one whose answer has changed though the game has not. @param {string} path */
export function forget(path) {
  slots.delete(path);
  redraw();
}

/** @param {Promise<unknown>} arrival */
export function waitFor(arrival) {
  awaited.add(arrival);
  arrival.finally(() => {
    awaited.delete(arrival);
    seenVersion();
  });
}

/** Until what is in view has caught up with the latest reading. */
export async function arrived() {
  await null; // The drawing that asks for it all may still be due.
  while (awaited.size) await Promise.allSettled(awaited);
}

/** The version that the user is looking at, which an edit is judged against. */
export function seenVersion() {
  if (!awaited.size) state.seen = state.reading?.version ?? 0;
  return state.seen;
}
