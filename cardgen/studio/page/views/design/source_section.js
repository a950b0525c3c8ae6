// Replaces a spreadsheet by a newer save of it, and makes decks of its other sheets.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { actionMenu, button, hint } from "../../parts/controls.js";
import { TABLES, withChosenFile } from "../../parts/file_picker.js";

/** @import { Props } from "../../parts/controls.js" */

/** A file, one of the decks that read it, and the sheets that none does.
 * @typedef {{file: string, deck: string, sheets: string[]}} Source */

/** @param {string} deck @param {Props} props */
export function newerSaveButton(deck, props) {
  const replace = (/** @type {File} */ file) => edit("replace_deck_table", { deck }, { file });
  return button("Use a newer save…", () => withChosenFile(TABLES, replace), props);
}

/** @param {Source[]} tables @param {boolean} hasDesign */
export function sourceSection(tables, hasDesign) {
  /** @param {Source} source */
  const line = ({ file, deck, sheets }) => {
    const add = (/** @type {string} */ sheet) => edit("add_sheet_deck", { deck, sheet });
    const label = "Make a deck of a sheet…";
    const props = { id: `sheet-deck-${deck}`, "aria-label": label };
    return h(
      "div.wrapping",
      { key: file },
      h("strong", null, file),
      newerSaveButton(deck, { id: `newer-save-${deck}`, class: "at-end" }),
      hasDesign && sheets.length > 0 && actionMenu(label, sheets, add, props),
    );
  };
  return h(
    "section",
    { key: "sources" },
    h("h3", null, "Where the cards come from"),
    hint("Go on working in your spreadsheet. A newer save keeps the design and the pictures."),
    tables.map(line),
  );
}
