// Changes the text of the rules at the caret, in ways that the field's own undo can take back.

const LINE_MARK = /^(#{1,6} +|[-*+] +|\d+[.)] +)?/;
const LIST_MARK = /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+/;
// A blank line, a heading, a table's row, a container's edge, a fence, a rule or a tag.
const NO_PROSE = /^\s*($|#{1,6} |\||:::|```|~~~|---|<)|\|.*\|/;

export function rulesField() {
  return /** @type {HTMLTextAreaElement} */ (document.getElementById("markdown"));
}

/** Replaces part of the text, and selects `selected` in the new part, or else puts the caret after.
 * @param {number} start @param {number} end @param {string} text @param {string} [selected] */
function replace(start, end, text, selected = "") {
  const field = rulesField();
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, end);
  // This command is old, but nothing else adds to the browser's list of typing.
  if (!document.execCommand("insertText", false, text)) {
    field.setRangeText(text, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const at = start + text.lastIndexOf(selected);
  field.setSelectionRange(at, at + selected.length);
}

/** Returns the whole lines that the selection touches, with their start and end. */
function selectedLines() {
  const { value, selectionStart, selectionEnd } = rulesField();
  const last = selectionEnd - Number(selectionEnd > selectionStart);
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", last);
  return { start, end, text: value.slice(start, end) };
}

/** @param {string} words */
export function insertWords(words) {
  const { selectionStart, selectionEnd } = rulesField();
  replace(selectionStart, selectionEnd, words);
}

/** Starts the next item of a list or a new paragraph, since Markdown joins lines that merely follow
 * one another. It returns false where a plain line end is what is meant.
 * @param {boolean} staysInParagraph It then only breaks the line. */
export function startNextLine(staysInParagraph) {
  const { value, selectionStart, selectionEnd } = rulesField();
  const { start, end, text } = selectedLines();
  const [mark = ""] = text.match(LIST_MARK) ?? [];
  const isAtStart = selectionStart < start + Math.max(mark.length, 1);
  if (isAtStart || isVerbatim(value.slice(0, start)) || (!mark && NO_PROSE.test(text)))
    return false;
  const insert = (/** @type {string} */ lineEnd) => replace(selectionStart, selectionEnd, lineEnd);
  if (staysInParagraph) insert(`  \n${mark.replace(/\S/g, " ")}`);
  else if (!mark) insert("\n\n");
  else if (text === mark) replace(start, end, "\n");
  else insert(`\n${mark.replace(/\d+/, (number) => String(Number(number) + 1))}`);
  return true;
}

/** Takes back a list's mark that is being typed after the one that Enter has put there.
 * It tells whether there was one. */
export function absorbSecondMark() {
  const { start, end, text } = selectedLines();
  const [mark = ""] = text.match(LIST_MARK) ?? [];
  const isDoubled = Boolean(mark) && /^([-*+]|\d{1,9}[.)])$/.test(text.slice(mark.length));
  if (!isDoubled || rulesField().selectionStart !== end) return false;
  replace(start, end, mark);
  return true;
}

/** Tells whether a text ends inside fenced code or front matter. @param {string} text */
function isVerbatim(text) {
  const fences = text.match(/^ *(```|~~~)/gm) ?? [];
  return fences.length % 2 === 1 || (text.startsWith("---\n") && !text.includes("\n---"));
}

/** Makes the selection bold or italic, or plain if it is so already.
 * @param {"*" | "**"} mark @param {string} example It stands in if nothing is selected. */
export function toggleEmphasis(mark, example) {
  const { value, selectionStart, selectionEnd } = rulesField();
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected.trim().includes("\n")) {
    const marked = selected.replace(
      /^(\s*(?:#+ |[-*+] |\d+[.)] )?)(\S.*?)( *)$/gm,
      `$1${mark}$2${mark}$3`,
    );
    return replace(selectionStart, selectionEnd, marked, marked);
  }
  // A mark counts only right against its words, so spaces and other marks stay outside.
  const lead = selected.search(/[^\s*]|$/);
  const words = selected.slice(lead).replace(/[\s*]+$/, "");
  const [start, end] = [selectionStart + lead, selectionStart + lead + words.length];
  const has = (/** @type {number} */ count) =>
    value.endsWith("*".repeat(count), start) && value.startsWith("*".repeat(count), end);
  const isMarked = words && (mark === "**" ? has(2) : has(3) || (has(1) && !has(2)));
  if (isMarked) replace(start - mark.length, end + mark.length, words, words);
  else replace(start, end, mark + (words || example) + mark, words || example);
}

/** Makes the selected lines headings or list items, or plain if they are so already.
 * @param {(index: number) => string} markFor @param {string} example */
export function toggleLines(markFor, example) {
  const { start, end, text } = selectedLines();
  if (!text.trim()) return replaceWithBlock(start, end, markFor(0) + example, example);
  const lines = text.split("\n").filter((line) => line.trim());
  const isMarked = lines.every((line, index) => line.startsWith(markFor(index)));
  let index = 0;
  const marked = text.replace(/^.*\S.*$/gm, (line) =>
    line.replace(LINE_MARK, isMarked ? "" : markFor(index++)),
  );
  // Items stand close, but plain lines would run together without a blank one between.
  replace(start, end, marked.replace(/(\S) *\n(?: *\n)*(?=.*\S)/g, isMarked ? "$1\n\n" : "$1\n"));
}

/** Puts in something that needs lines of its own: after the caret's line, or before it from its start.
 * @param {string} block @param {string} [selected] */
export function insertBlock(block, selected) {
  const at = placeForBlock();
  replaceWithBlock(at, at, block, selected);
}

/** Inserts a block with its heading, unless a heading or a lead-in already stands before it.
 * @param {string | undefined} heading @param {string} block */
export function insertUnderHeading(heading, block) {
  const above = rulesField().value.slice(0, placeForBlock()).trimEnd().split("\n").at(-1) ?? "";
  const isIntroduced = /^#+ /.test(above) || /:$/.test(above.replace(/:[\w-]+:$|^:::+$/, ""));
  insertBlock(heading && !isIntroduced ? `## ${heading}\n\n${block}` : block);
}

function placeForBlock() {
  const { start, end } = selectedLines();
  return rulesField().selectionEnd === start ? start : end;
}

/** Puts the selected lines, or else an example, in a container such as a callout.
 * @param {string} opening @param {string} example */
export function insertContainer(opening, example) {
  const { selectionStart, selectionEnd } = rulesField();
  const { start, end, text } = selectedLines();
  if (selectionStart === selectionEnd) insertBlock(`::: ${opening}\n${example}\n:::`, example);
  else replaceWithBlock(start, end, `::: ${opening}\n${text}\n:::`, text);
}

/** Replaces part of the text with a block, and leaves a blank line either side.
 * @param {number} start @param {number} end @param {string} block @param {string} [selected] */
function replaceWithBlock(start, end, block, selected) {
  const { value } = rulesField();
  const before = `\n\n${value.slice(0, start)}`.slice(-2).replace(/^[^]*[^\n]/, "");
  const after = value.slice(end, end + 2).replace(/[^\n][^]*/, "");
  const text = "\n".repeat(2 - before.length) + block + "\n".repeat(2 - after.length);
  // What is typed next belongs under the block, and not against it.
  if (selected) replace(start, end, text, selected);
  else replace(start, end + after.length, text + after);
}
