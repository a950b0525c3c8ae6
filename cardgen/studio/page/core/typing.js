// Which fields hold typing that is not saved yet. A redraw leaves those alone.

/**
 * @typedef {object} Typing
 * @property {number} seen The version of the files that was in view when it began.
 * @property {"typed" | "sent" | "refused"} stage
 */

/** @type {WeakMap<EventTarget, Typing>} */
export const typing = new WeakMap();

/** @param {EventTarget | null} field */
export function isTyping(field) {
  return field !== null && typing.has(field);
}
