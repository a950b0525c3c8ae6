// Decides whether Ctrl+Z belongs to the text in a field, or to the game's history.

import { isTyping } from "./dom.js";

const TEXT_FIELDS = `textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])`;

/** Tells whether a key is left to the browser. A field that has `data-saved` shows a saved value,
 * as a spreadsheet's cell does, so it has an undo of its own only while it holds typing.
 * @param {EventTarget | null} target */
export function hasOwnUndo(target) {
  if (isTyping(target) || document.querySelector("dialog[open]")) return true;
  return target instanceof Element && target.matches(`:is(${TEXT_FIELDS}):not([data-saved=true])`);
}

// A browser has one list of typing for the whole page. Once a field's own is used up, it would go
// on to change another field, which would then be saved.
addEventListener("beforeinput", (event) => {
  const isHistory = event.inputType.startsWith("history");
  if (isHistory && event.target !== document.activeElement) event.preventDefault();
});
