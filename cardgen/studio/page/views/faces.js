// Names the faces of the box and the parts of the rulesheet, and opens them in the Layout tab.

import { navigate } from "../core/router.js";

/** @type {Record<string, string>} */
export const BOX_FACES = {
  front: "Box front",
  rear: "Box rear",
  left: "Box left side",
  right: "Box right side",
  lid: "Box lid",
  base: "Box base",
  wrap: "All round the box",
};

/** @type {Record<string, string>} */
export const RULES_FACES = {
  masthead: "Title banner",
  cover: "Cover",
  background: "Page background",
  symbol: "Card in examples",
};

/** Opens a face of the box or a part of the rulesheet for editing.
 * @param {string} name A key of BOX_FACES or RULES_FACES. Blank goes back to the cards. */
export function designFace(name) {
  navigate({ tab: "layout", design: name, element: "", copy: "", close: "", page: "" });
}

/** Opens a layout by itself, so that changes stay out of any that it is based on.
 * @param {string} name */
export function designLayout(name) {
  designFace(`layout:${name}`);
}
