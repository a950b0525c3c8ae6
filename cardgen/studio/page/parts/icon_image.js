// Shows an icon of the library. Its SVG may be a stranger's, so it is only ever a CSS image, in
// which nothing runs or loads.

import { h } from "../core/dom.js";

/** @typedef {{id: string, name: string, credit: string, svg: string, isTinted: boolean}} LibraryIcon */

/** The address of each drawing that has been shown. @type {Map<string, string>} */
const addresses = new Map();

/** Returns an icon in the colour of the text around it, unless it has colours of its own.
 * @param {LibraryIcon} icon */
export function iconImage({ svg, isTinted }) {
  if (!addresses.has(svg))
    addresses.set(svg, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  return h("span.icon-image", {
    class: isTinted && "tinted",
    style: { "--drawing": `url("${addresses.get(svg)}")` },
  });
}
