// Edits the lists of which a deck has every combination, such as suits by numbers.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { state } from "../../core/state.js";
import { button, hint, iconButton, labelled, plural } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";

/** @import { Combination, DeckSettings, ValueList } from "../../core/types.js" */

/** A list that is being edited. `text` is its values as they are typed, and `others` are the
 * further columns that each value fills. `spare` are the items of values that were rubbed out.
 * The layouts may read the column of a list that `isSaved`.
 * @typedef {ValueList & {text: string, others: string[], spare?: ValueList["items"], isSaved: boolean}} ListDraft */

const RANGE = /^(-?\d{1,9})\s*(?:-|–|\.\.|to)\s*(-?\d{1,9})$/;
// One more than a game may have cards, so that a longer range is refused and not cut short.
const LONGEST_RANGE = 20_001;
const MOST_ROWS_SHOWN = 60;
const HEX = /^#[\da-f]{6}$/i;

/** @param {string} column @param {string} text @returns {ListDraft} */
export function newList(column = "", text = "") {
  const list = { column, text: "", items: [], others: [], isSaved: false };
  setValues(list, text);
  return list;
}

/** @param {ValueList} list @returns {ListDraft} */
function savedList({ column, items }) {
  const others = [...new Set(items.flatMap(Object.keys))].filter((key) => key !== column);
  const text = valuesText(items.map((item) => item[column]));
  return { column, items: structuredClone(items), text, others, isSaved: true };
}

/** Writes values as they would be typed. @param {string[]} values */
function valuesText(values) {
  const isRun = values.every((value, index) => value === String(parseInt(values[0]) + index));
  if (isRun && values.length > 2) return `${values[0]} to ${values.at(-1)}`;
  return values.some((value) => value.includes(",")) ? `${values.join("\n")}\n` : values.join(", ");
}

/** Reads values that are one to a line, or else between commas.
 * @param {string} text @param {Map<string, unknown>} known These are never taken for ranges. */
function typedValues(text, known) {
  const parts = text.split(text.includes("\n") ? "\n" : ",").map((part) => part.trim());
  return parts.filter(Boolean).flatMap((part) => {
    const [from, to] = (!known.has(part) && RANGE.exec(part)?.slice(1).map(Number)) || [];
    if (from === undefined) return [part];
    const length = Math.min(Math.abs(to - from) + 1, LONGEST_RANGE);
    return Array.from({ length }, (_, index) => String(from + index * Math.sign(to - from)));
  });
}

/** Gives a list new values. Each keeps its other cells, even while it is being retyped.
 * @param {ListDraft} list @param {string} text */
function setValues(list, text) {
  const { column } = list;
  const items = [...list.items, ...(list.others.length ? (list.spare ?? []) : [])];
  const known = new Map(items.map((item) => [item[column], item]));
  const values = typedValues(text, known);
  const staying = new Set(values);
  const retyped = items.filter((item) => !staying.has(item[column]));
  list.text = text;
  list.items = values.map((value) => ({
    ...(known.get(value) ?? retyped.shift()),
    [column]: value,
  }));
  list.spare = retyped;
}

/** Returns the lists as an edit takes them. @param {ListDraft[]} lists @returns {ValueList[]} */
export function listsToSave(lists) {
  return lists.map(({ column, items, others }) => ({
    column: column.trim(),
    items: items.map((item) => ({
      [column.trim()]: item[column],
      ...Object.fromEntries(others.map((other) => [other, item[other] ?? ""])),
    })),
  }));
}

/** @param {ValueList[]} lists */
export function countOf(lists) {
  return lists.reduce((count, { items }) => count * items.length, 1);
}

/** @param {ListDraft[]} lists They are changed in place. @param {() => void} redraw */
export function listFields(lists, redraw) {
  const add = () => {
    lists.push(newList());
    redraw();
    document.getElementById(`list-${lists.length}-name`)?.focus();
  };
  return [
    lists.map((list, index) => listField(list, index, lists, redraw)),
    h(
      "div.row",
      null,
      button([icon("add"), "Another list"], add, { id: "add-list" }),
      h("strong.at-end", { "aria-live": "polite" }, plural(countOf(lists), "card")),
    ),
    hint("Put commas between values. Ranges work too, as in “2 to 10, J, Q, K”."),
  ];
}

/** @param {ListDraft} list @param {number} index @param {ListDraft[]} lists
 * @param {() => void} redraw */
function listField(list, index, lists, redraw) {
  const id = `list-${index + 1}`;
  /** @param {{target: HTMLInputElement}} event */
  const rename = ({ target: { value } }) => {
    list.items = list.items.map(({ [list.column]: own, ...rest }) => ({ ...rest, [value]: own }));
    list.column = value;
  };
  /** @param {{target: HTMLTextAreaElement}} event */
  const retype = ({ target }) => {
    setValues(list, target.value);
    redraw();
  };
  const remove = () => {
    lists.splice(index, 1);
    redraw();
    document.getElementById("add-list")?.focus();
  };
  const name = { id: `${id}-name`, value: list.column, readonly: list.isSaved, oninput: rename };
  const values = { id: `${id}-values`, value: list.text, rows: 1, oninput: retype };
  return h(
    "div.value-list",
    { role: "group", "aria-label": `List ${index + 1}` },
    labelled("List", h("input", { ...name, required: true, autocomplete: "off" })),
    labelled("Its values", h("textarea", { ...values, required: true })),
    lists.length > 1 && iconButton("trash", "Remove this list", remove),
    list.isSaved && otherCells(list, id, redraw),
  );
}

/** Tells whether a column translates another of a list's. Those are edited under Languages.
 * @param {ListDraft} list @param {string} other */
function isTranslation({ column, others }, other) {
  /** @param {string} heading */
  const plain = (heading) => heading.toLowerCase().replace(/[\s-]+/g, "_");
  return state.snapshot?.game?.languages.some((code) =>
    [column, ...others].some((original) => plain(other) === plain(`${original}_${code}`)),
  );
}

/** Shows what else goes with each value, such as a suit's colour.
 * @param {ListDraft} list @param {string} id @param {() => void} redraw */
function otherCells(list, id, redraw) {
  const shown = list.others.filter((other) => !isTranslation(list, other));
  const colors = shown.filter((other) => list.items.some((item) => HEX.test(item[other])));
  /** @param {Record<string, string>} item @param {string} other */
  const cell = (item, other) => {
    const [value, name] = [item[other] ?? "", `${other} of ${item[list.column]}`];
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      item[other] = target.value;
      redraw();
    };
    const picker = HEX.test(value) ? { value, style: { background: value } } : {};
    return h(
      "div.row",
      null,
      h("input", { "aria-label": name, value, oninput }),
      colors.includes(other) &&
        h("input", { type: "color", "aria-label": `Pick the ${name}`, ...picker, oninput }),
    );
  };
  const rows = list.items.slice(0, MOST_ROWS_SHOWN).map((item) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, item[list.column]),
      shown.map((other) => h("td", null, cell(item, other))),
    ),
  );
  const headings = [list.column, ...shown].map((heading) => h("th", null, heading));
  const addColumn = () => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById(`${id}-other`));
    const heading = field.value.trim();
    if (heading && ![list.column, ...list.others].includes(heading)) list.others.push(heading);
    field.value = "";
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addColumn();
  };
  const about = colors.length ? `Colour${shown.length > 1 ? " and more" : ""}` : "More";
  const field = { id: `${id}-other`, "aria-label": "A new column", placeholder: "A new column" };
  return h(
    "details",
    null,
    h("summary", null, `${about} for each ${list.column}`),
    shown.length > 0 && h("table", null, h("tr", null, headings), rows),
    h("div.row", null, h("input", { ...field, onkeydown }), button("Add", addColumn)),
  );
}

/** Changes a combination, or adds one.
 * @param {DeckSettings} deck @param {Combination} [combination] */
export function editCombination(deck, combination) {
  const model = deck.combinations[0]?.lists.map(savedList) ?? [newList(), newList()];
  const lists = combination?.lists.map(savedList) ?? model;
  const values = () => ({
    table: `${deck.name}/cards`,
    row: combination?.row ?? "",
    lists: listsToSave(lists),
  });
  return openDialog({
    title: "Every combination",
    verb: combination ? "Save the lists" : "Add the cards",
    body: (redraw) => listFields(lists, redraw),
    accept: () => edit("set_combination", values(), { throws: true }),
  });
}
