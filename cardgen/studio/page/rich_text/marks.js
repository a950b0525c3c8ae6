// Reads and writes the marks in a field's text: :icons:, **bold**, *italic* and <styles>.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

const NAME = String.raw`[\p{L}\p{N}_\-]`;
const ICON = new RegExp(`:(${NAME}+):`, "gu");
// A colon straight after a letter ends a word of prose, and one after a digit may be a clock's.
const BEGUN_ICON = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}\\:]):${NAME}*|(?<=\p{N}):\p{L}${NAME}*)$`,
  "u",
);
const LONGEST_NAME = 60;

/** Returns the text that shows a picture. @param {string} name */
export function iconMark(name) {
  return `:${name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}:`;
}

/** Returns where an icon that is being typed starts, or -1.
 * @param {TextField} field @param {string[]} names The game's pictures. */
export function startOfTypedIcon({ value, selectionStart: caret, selectionEnd }, names) {
  if (caret === null || caret !== selectionEnd) return -1;
  const marks = new Set(names.map((name) => iconMark(name).toLowerCase()));
  const before = value
    .slice(Math.max(0, caret - 2 * LONGEST_NAME), caret)
    .replace(ICON, (mark) => (marks.has(mark.toLowerCase()) ? " ".repeat(mark.length) : mark));
  const begun = BEGUN_ICON.exec(before);
  return begun ? caret - begun[0].length : -1;
}

/** Replaces some of a field's text as typing would, so that it is saved and can be undone.
 * @param {TextField} field @param {number} start @param {number} end @param {string} text */
export function typeOver(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  // No other way of changing a field keeps the browser's undo.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
}

/** Returns the selection less its outer spaces and stars, or else the word at the caret.
 * @param {TextField} field */
function chosenWords({ value, selectionStart, selectionEnd }) {
  let [start, end] = [selectionStart ?? 0, selectionEnd ?? 0];
  if (start === end) {
    while (/[\p{L}\p{N}\p{M}{}_]/u.test(value[start - 1] ?? "")) start--;
    while (/[\p{L}\p{N}\p{M}{}_]/u.test(value[end] ?? "")) end++;
    return [start, end];
  }
  while (start < end && /\s/.test(value[start])) start++;
  while (start < end && /\s/.test(value[end - 1])) end--;
  const stars = /^(\*+)[^*]+\1$/.exec(value.slice(start, end))?.[1].length ?? 0;
  return [start + stars, end - stars];
}

/** Puts marks round the chosen words, or takes them off, and leaves those words selected.
 * @param {TextField} field @param {string} open @param {string} close
 * @param {(before: string, after: string) => boolean} isMarked */
function toggle(field, open, close, isMarked) {
  const [start, end] = chosenWords(field);
  const words = field.value.slice(start, end);
  const isOn = isMarked(field.value.slice(0, start), field.value.slice(end));
  if (isOn) typeOver(field, start - open.length, end + close.length, words);
  else typeOver(field, start, end, open + words + close);
  const at = isOn ? start - open.length : start + open.length;
  field.setSelectionRange(at, at + words.length);
}

/** @param {TextField} field @param {"*" | "**"} mark */
export function toggleEmphasis(field, mark) {
  toggle(field, mark, mark, (before, after) => {
    const runs = [/\**$/.exec(before.slice(-3)), /^\**/.exec(after.slice(0, 3))];
    const stars = Math.min(...runs.map((run) => run?.[0].length ?? 0));
    return mark === "**" ? stars >= 2 : stars % 2 === 1;
  });
}

/** @param {TextField} field @param {string} name */
export function toggleStyle(field, name) {
  const [open, close] = [`<${name}>`, `</${name}>`];
  toggle(field, open, close, (before, after) => before.endsWith(open) && after.startsWith(close));
}
