// What the page knows, apart from its place, and when it is drawn again.

/** @import { Finding, Query, Reading, Setup } from "./types.js" */

/** @typedef {{text: string, isRefusal?: boolean, findings?: Finding[], canUndo?: boolean}} Message */

export const state = {
  setup: /** @type {Setup} */ ({}),
  reading: /** @type {Reading | null} */ (null),
  /** The game, size, theme and language that `reading` is of. */
  view: /** @type {Query} */ ({}),
  /** The last version of which all that is in view has arrived. */
  seen: 0,
  message: /** @type {Message | null} */ (null),
  isOffline: false,
};

let draw = () => {};
let isDue = false;
let fading = 0;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
}

/** Once the present event has been handled, however often it is asked for. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** A refusal stays until it is closed or replaced. @param {Message | null} message */
export function tell(message) {
  state.message = message;
  clearTimeout(fading);
  if (message && !message.isRefusal && !message.findings) fading = setTimeout(tell, 5000, null);
  redraw();
}
