// Takes the keyboard from the canvas to the words of the selected text, and back again.

import { redraw } from "../core/state.js";

/** Selects the words in the settings panel: this card's cell, if the text is just a column. */
export function editWords() {
  redraw();
  queueMicrotask(() => {
    const field = document.getElementById("own-cell") ?? document.getElementById("setting-text");
    field?.focus();
    if (!(field instanceof HTMLTextAreaElement)) return;
    field.select();
    field.addEventListener("keydown", returnToCanvas);
    const forget = () => field.removeEventListener("keydown", returnToCanvas);
    field.addEventListener("blur", forget, { once: true });
  });
}

/** Runs after the field's own handler has saved or dropped the typing. @param {KeyboardEvent} event */
function returnToCanvas({ key, shiftKey, isComposing }) {
  if (!isComposing && (key === "Escape" || (key === "Enter" && !shiftKey)))
    document.getElementById("stage")?.focus();
}
