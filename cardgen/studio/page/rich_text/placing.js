// Puts the bar and the list of a text field beside it, and inside the window.

/** @import { TextField } from "./marks.js" */

const MARGIN = 4;
// A field as tall as this has the bar in its corner, and the list at its caret.
const TALL = 160;
const LINE_STYLES = `font letter-spacing line-height padding border tab-size direction`.split(" ");

/** @param {HTMLElement} bar @param {TextField} field */
export function placeBar(bar, field) {
  const box = field.getBoundingClientRect();
  const [width, height] = [bar.offsetWidth, bar.offsetHeight];
  const left = Math.min(box.right, innerWidth) - width;
  if (box.height < TALL && !hasOwnToolbar(field)) return moveTo(bar, left, box.top - height - 1);
  moveTo(bar, left - 5 * MARGIN, partInView(field).bottom - height - 2 * MARGIN);
}

/** @param {HTMLElement} list @param {TextField} field @param {number} index The letter to be by. */
export function placeList(list, field, index) {
  const box = field.getBoundingClientRect();
  const { left, top, bottom } = box.height < TALL ? box : letterBox(field, index);
  const fitsBelow = bottom + list.offsetHeight + MARGIN < innerHeight;
  moveTo(list, left, fitsBelow ? bottom + MARGIN : top - list.offsetHeight - MARGIN);
}

/** Returns the top and the bottom of as much of a field as is not scrolled out of its pane.
 * @param {TextField} field */
export function partInView(field) {
  const { top, bottom } = field.getBoundingClientRect();
  const pane = field.closest(".scroll, .panel, dialog")?.getBoundingClientRect();
  return {
    top: Math.max(top, pane?.top ?? 0, 0),
    bottom: Math.min(bottom, pane?.bottom ?? innerHeight, innerHeight),
  };
}

/** Tells whether a field has buttons of its own for bold and italic. @param {TextField} field */
export function hasOwnToolbar(field) {
  return field.dataset.rich === "own-toolbar";
}

/** @param {HTMLElement} part @param {number} left @param {number} top */
function moveTo({ style, offsetWidth, offsetHeight }, left, top) {
  const { clientWidth, clientHeight } = document.documentElement;
  style.left = `${Math.max(MARGIN, Math.min(left, clientWidth - offsetWidth - MARGIN))}px`;
  style.top = `${Math.max(MARGIN, Math.min(top, clientHeight - offsetHeight - MARGIN))}px`;
}

/** Finds a letter on the screen, by setting the text before it in a twin of the field.
 * @param {TextField} field @param {number} index */
function letterBox(field, index) {
  const [twin, letter] = [document.createElement("div"), document.createElement("span")];
  const [own, box] = [getComputedStyle(field), field.getBoundingClientRect()];
  for (const name of LINE_STYLES) twin.style.setProperty(name, own.getPropertyValue(name));
  twin.className = "field-twin";
  twin.style.width = `${field.clientWidth + 2 * field.clientLeft}px`;
  twin.style.left = `${box.left - field.scrollLeft}px`;
  twin.style.top = `${box.top - field.scrollTop}px`;
  letter.append(":");
  twin.append(field.value.slice(0, index), letter);
  // Outside the body, so that nothing that watches the page is woken.
  document.documentElement.append(twin);
  const found = letter.getBoundingClientRect();
  twin.remove();
  return found;
}
