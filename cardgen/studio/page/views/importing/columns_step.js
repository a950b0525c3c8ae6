// Asks which sheets become decks, and what each of their columns is for.

import { h } from "../../core/dom.js";
import { columnChooser } from "../../parts/column_chooser.js";
import { checkbox, hint, plural } from "../../parts/controls.js";
import { choose } from "./draft.js";
import { showSheet } from "./preview_pane.js";

/** @import { Draft } from "./draft.js" */
/** @import { Choices, Sheet, Summary } from "./types.js" */

/** @param {Draft} draft @param {Summary} summary */
export function columnsStep(draft, summary) {
  // A choice shows at once, so that the next one never starts from what it replaced.
  const sheets = summary.sheets.map((sheet) => {
    const own = draft.waiting ? draft.choices.sheets[sheet.name] : {};
    return { ...sheet, ...own, uses: { ...sheet.uses, ...own?.uses } };
  });
  const used = sheets.filter(({ isUsed }) => isUsed);
  return h(
    "div.scroll",
    { "data-scroll": "import-columns" },
    hint("These are guesses. Correct any that is wrong, and the cards follow."),
    sheets.length > 1 &&
      h(
        "section.import-sheet",
        null,
        h("h2", null, "Sheets that become decks"),
        h(
          "div.sheet-switches",
          null,
          sheets.map((sheet) => sheetSwitch(draft, sheet, used)),
        ),
        sheets.map(({ name, problem }) => problem && hint(`${name}: ${problem}`)),
      ),
    used.map((sheet) =>
      h(
        "section.import-sheet",
        { key: sheet.name },
        sheets.length > 1 && h("h2", { dir: "auto" }, sheet.name),
        columnChooser(`use-${sheets.indexOf(sheet)}`, sheet.columns, sheet, (changes) =>
          changeSheet(draft, sheet, changes),
        ),
      ),
    ),
  );
}

/** @param {Draft} draft @param {Sheet} sheet @param {Sheet[]} used */
function sheetSwitch(draft, sheet, used) {
  const isOnlyDeck = used.length === 1 && sheet.isUsed;
  const label = `${sheet.name} (${plural(sheet.rows, "row")})`;
  return checkbox(label, sheet.isUsed, (isUsed) => changeSheet(draft, sheet, { isUsed }), {
    disabled: isOnlyDeck || !sheet.columns.length,
    title: isOnlyDeck && "A game needs at least one deck",
  });
}

/** @param {Draft} draft @param {Sheet} sheet @param {Choices["sheets"][string]} changes */
function changeSheet(draft, { name }, changes) {
  const before = draft.choices.sheets[name];
  const own = { ...before, ...changes, uses: { ...before?.uses, ...changes.uses } };
  showSheet(name);
  return choose(draft, { sheets: { ...draft.choices.sheets, [name]: own } });
}
