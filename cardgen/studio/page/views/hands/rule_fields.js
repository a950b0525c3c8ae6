// Builds the small controls of which the sentences of the rules are made.

import { h } from "../../core/dom.js";
import { columnOptions } from "../../parts/column_headings.js";
import { conditionEditor } from "../../parts/conditions.js";
import { firstClickOnly, iconButton, menu } from "../../parts/controls.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game } from "../../core/types.js" */
/** @import { Editor } from "../../parts/conditions.js" */
/** @import { Props } from "../../parts/controls.js" */
/** @import { Ranking } from "./ranking.js" */

/** Returns a menu of whole numbers. It offers its value, even if that is out of its range.
 * @param {[number, number]} range @param {number} value @param {(value: number) => unknown} pick
 * @param {Props} props */
export function numberMenu([least, most], value, pick, props) {
  const numbers = Array.from({ length: most - least + 1 }, (_, step) => [String(least + step)]);
  return menuWith(numbers, String(value), (chosen) => pick(Number(chosen)), props);
}

/** @param {string[]} columns @param {string} value @param {(column: string) => unknown} pick
 * @param {Props} props */
export function columnMenu(columns, value, pick, props) {
  return menuWith(columnOptions(columns), value, pick, props);
}

/** Returns a menu of the dealt deck's cards, by their ids.
 * @param {Game} game @param {Ranking} ranking @param {string} id
 * @param {(id: string) => unknown} pick @param {Props} props With a `placeholder` for a blank id. */
export function cardMenu(game, ranking, id, pick, { placeholder, ...props }) {
  const options = dealtCards(game, ranking).map((card) => [card.id, card.name]);
  return menuWith(id ? options : [["", placeholder], ...options], id, pick, props);
}

/** @param {Game} game @param {Ranking} ranking */
export function dealtCards(game, { deck }) {
  return game.cards.filter((card) => card.deck === deck && !card.isReference);
}

/** @param {string[][]} options @param {string} value @param {(value: string) => unknown} pick
 * @param {Props} props */
function menuWith(options, value, pick, props) {
  const all = options.some(([key]) => key === value) ? options : [...options, [value]];
  return menu(all, value, pick, props);
}

/** Returns the rows of a condition on the dealt deck. `save` gets null for no condition.
 * @param {Ranking} ranking @param {Pick<Editor, "where" | "id" | "setting">} editor
 * @param {(where: object | null, seen?: number) => unknown} save */
export function cardCondition({ columns }, editor, save) {
  return conditionEditor({
    ...editor,
    columns: Object.keys(columns),
    // The first is what a new condition starts with.
    valuesOf: (column) => {
      const values = columns[column]?.values ?? [];
      const isLikely = (/** @type {string} */ value) =>
        editor.id === "wild" && /joker|wild/i.test(value);
      return [...new Set([...values.filter(isLikely), ...values])];
    },
    save: (where, seen) => save(Object.keys(where).length ? where : null, seen),
  });
}

/** Returns a line of words and controls. @param {string} key @param {...Content} content */
export function phrase(key, ...content) {
  const parts = content.map((part) =>
    part && typeof part === "string" ? h("span", null, part) : part,
  );
  return h("div.phrase", { key }, parts);
}

/** @param {string} label @param {() => unknown} remove */
export function removeButton(label, remove) {
  return iconButton("close", label, firstClickOnly(remove));
}

/** Returns a list without one item, or null if that leaves none.
 * @template T @param {T[]} items @param {number} index */
export function without(items, index) {
  return items.length > 1 ? items.toSpliced(index, 1) : null;
}
