// Shows the icons of the library. An SVG may be a stranger's, so it is only ever part of a CSS
// image, in which nothing runs or loads.

import { h } from "../core/dom.js";

/** @typedef {{id: string, name: string, credit: string, svg: string, isTinted: boolean}} LibraryIcon */

const ICONS_PER_SHEET = 72;
/** For each drawing so far, the CSS of its part of a sheet. @type {Map<string, string>} */
const parts = new Map();

/** Puts icons that will show together on one sheet. A browser takes some 8 ms to open each SVG,
 * which is too slow to type with.
 * @param {LibraryIcon[]} icons */
export function shareImage(icons) {
  // The ids in two drawings might clash, so one that has any gets a sheet of its own.
  const drawings = icons
    .map(({ svg }) => svg)
    .filter((svg) => !parts.has(svg) && !/\sid=/.test(svg));
  while (drawings.length) addSheet(drawings.splice(0, ICONS_PER_SHEET));
}

/** Makes one image of a column of drawings, with a blank row after each. @param {string[]} drawings */
function addSheet(drawings) {
  const rows = 2 * drawings.length;
  const cells = drawings.map((svg, at) => `<svg y="${2 * at}" width="1" height="1">${svg}</svg>`);
  const sheet = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 ${rows}">${cells.join("")}</svg>`;
  const url = URL.createObjectURL(new Blob([sheet], { type: "image/svg+xml" }));
  drawings.forEach((svg, at) =>
    parts.set(svg, `url("${url}") 0 ${(200 * at) / (rows - 1)}% / 100% ${100 * rows}% no-repeat`),
  );
}

/** Returns an icon in the colour of the text around it, unless it has colours of its own.
 * @param {LibraryIcon} icon */
export function iconImage({ svg, isTinted }) {
  if (!parts.has(svg)) addSheet([svg]);
  return h("span.icon-image", {
    class: isTinted && "tinted",
    style: { "--drawing": parts.get(svg) },
  });
}
