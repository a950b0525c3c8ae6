// Moves from cell to cell as a spreadsheet does. Coming to a cell selects all its text, so that
// typing replaces it. A second click or F2 edits it in place.

/** Each arrow's step, in rows and in columns. @type {Record<string, number[]>} */
export const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The cell that is edited in place, where ← and → only move the caret.
 * @type {HTMLTextAreaElement | null} */
let inPlace = null;
/** @type {EventTarget | null} */
let lastFocused = null;

// A cell that gets the focus back, from a dialog or another window, keeps its caret.
addEventListener("focusin", ({ target }) => {
  if (!(target instanceof Element) || target === lastFocused || target.closest("dialog")) return;
  lastFocused = target;
  if (target instanceof HTMLTextAreaElement && target.closest("#grid")) selectCell(target);
});

/** @param {HTMLTextAreaElement} field */
function selectCell(field) {
  inPlace = null;
  field.focus();
  field.select();
}

/** @param {HTMLTextAreaElement} field */
function editInPlace(field) {
  if (inPlace !== field) field.setSelectionRange(field.value.length, field.value.length);
  inPlace = field;
}

/** Selects a cell at the first click, and edits it at the second.
 * @param {MouseEvent & {target: HTMLTextAreaElement}} event */
export function pressCell(event) {
  const { target, button, shiftKey, detail } = event;
  if (button || shiftKey) return;
  if (target !== document.activeElement) {
    event.preventDefault();
    selectCell(target);
  } else if (inPlace !== target) {
    // A double click would select a word, which typing would then replace.
    if (detail > 1) event.preventDefault();
    editInPlace(target);
  }
}

/** Acts on the keys that go to another cell, or into this one or out of it.
 * @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
export function moveCursor(event) {
  const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event;
  if (event.isComposing) return;
  const isWhole = target.selectionEnd - target.selectionStart === target.value.length;
  if (key === "F2" || (key === "Enter" && shiftKey && isWhole)) return editInPlace(target);
  if (shiftKey) return;
  if (key === "Escape") return selectCell(target);
  if (key === "Enter") return selectCell(neighbour(target, STEPS.ArrowDown) ?? target);
  if (!STEPS[key] || !isCaretAtEdge(target, key)) return;
  if (STEPS[key][1] && (inPlace === target || altKey || ctrlKey || metaKey)) return;
  event.preventDefault();
  selectCell(neighbour(target, STEPS[key]) ?? target);
}

/** Tells whether an arrow has no more of a cell's own text to cross.
 * @param {HTMLTextAreaElement} field @param {string} key */
export function isCaretAtEdge({ value, selectionStart, selectionEnd }, key) {
  const [rows, columns] = STEPS[key];
  const beyond = rows + columns < 0 ? value.slice(0, selectionStart) : value.slice(selectionEnd);
  return rows ? !beyond.includes("\n") : !beyond;
}

/** @param {HTMLTextAreaElement} field @param {number[]} step */
function neighbour(field, [down, across]) {
  const [cell, row] = [field.closest("td"), field.closest("tr")];
  if (!cell || !row) return null;
  const next = field.closest("tbody")?.rows[row.sectionRowIndex + down];
  return next?.cells[cell.cellIndex + across]?.querySelector("textarea");
}
