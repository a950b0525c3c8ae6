// Says what a condition asks of a card's cells, and builds the rows in which it is edited.

import { h } from "../core/dom.js";
import { columnOptions, headingOf } from "./column_headings.js";
import { actionMenu, firstClickOnly, iconButton, menu, textField } from "./controls.js";

/** For each column: the value it must have, the values it may have, or its comparisons.
 * @typedef {Record<string, any>} Where */

/** One thing that is asked of a column. It has one list of values, or several comparisons.
 * @typedef {{column: string, test: string, values: string[]}} Clause */

/**
 * @typedef {object} Editor
 * @property {Where | undefined} where
 * @property {string[]} columns
 * @property {(column: string) => string[]} valuesOf The values to offer.
 * @property {(where: Where, seen?: number) => unknown} save It gets {} when the last row is removed.
 * @property {string} id That of the menu which adds a row. The other controls' ids start with it.
 * @property {string} setting The path of the condition, for `data-setting`.
 */

/** @type {Record<string, string>} */
const TESTS = {
  is: "is",
  one_of: "is one of",
  above: "is above",
  below: "is below",
  at_least: "is at least",
  at_most: "is at most",
  contains: "contains",
};
const BOUNDS = ["above", "below", "at_least", "at_most"];
const COMPARISONS = [...BOUNDS, "contains"];
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** What each editor is still saving, which its next change builds on. @type {Map<string, Where>} */
const saving = new Map();
/** What a condition was saved as. A field keeps the editor in which its typing began, and that may
 * be from before the field ahead of it was saved. @type {WeakMap<Where, Where>} */
const savedAs = new WeakMap();

/** Returns a condition in words, as in "type is Spell or Trap, and cost is above 3".
 * @param {Where | undefined} where */
export function conditionSentence(where) {
  const parts = clausesOf(where).map(({ column, test, values }) => {
    const words = values.map((value) => value.replace(/^\{([^{}]+)\}$/, "its $1") || "blank");
    return `${headingOf(column)} ${TESTS[test === "one_of" ? "is" : test]} ${anyOf.format(words) || "nothing"}`;
  });
  return parts.length > 1
    ? `${parts.slice(0, -1).join(", ")}, and ${parts.at(-1)}`
    : parts.join("");
}

/** Returns a row for each clause of a condition, and a menu that adds one. @param {Editor} editor */
export function conditionEditor(editor) {
  const { where, columns, id, setting } = editor;
  const clauses = clausesOf(where);
  /** @param {string} column */
  const add = (column) =>
    change(editor, (all) => {
      const [test] = freeTests(all, column);
      return test ? [...all, fitted(editor, { column, test, values: [] })] : all;
    });
  const adder = actionMenu(
    clauses.length ? "And also…" : "Add a condition…",
    columnOptions(columns.filter((column) => freeTests(clauses, column).length)),
    add,
    { id, class: "add-clause", "aria-label": "Add a condition", "data-setting": setting },
  );
  const rows = clauses.map((clause, index) => clauseRow(editor, clause, index));
  return h("div.condition", { key: id }, rows, adder);
}

/** @param {Editor} editor @param {Clause} clause @param {number} index */
function clauseRow(editor, clause, index) {
  const { column, test } = clause;
  const id = `${editor.id}-${index}`;
  const others = clausesOf(editor.where).toSpliced(index, 1);
  const columns = [...new Set([...editor.columns, column])].filter((each) =>
    freeTests(others, each).includes(test),
  );
  const tests = freeTests(others, column);
  const columnMenu = menu(
    columnOptions(columns),
    column,
    (chosen) => replace(editor, clause, () => fitted(editor, { column: chosen, test, values: [] })),
    { id: `${id}-column`, "aria-label": "Column" },
  );
  const testMenu = menu(
    tests.map((each) => [each, TESTS[each]]),
    test,
    (chosen) => replace(editor, clause, (now) => fitted(editor, { ...now, test: chosen })),
    {
      id: `${id}-test`,
      "aria-label": `Test of ${headingOf(column)}`,
      "data-setting": tests.map((each) => `${editor.setting}.column.${each}`).join(" "),
    },
  );
  const remove = iconButton(
    "close",
    `Remove “${conditionSentence(whereOf([clause]))}”`,
    firstClickOnly(() => replace(editor, clause, () => null)),
    { id: `${id}-remove` },
  );
  return h(
    "div.clause",
    { role: "group", "aria-label": `Condition ${index + 1}` },
    index > 0 && h("span.and", null, "and"),
    columnMenu,
    testMenu,
    valueFields(editor, clause, id),
    remove,
  );
}

/** Returns a field for each of a clause's values, and a blank one if it may have more.
 * @param {Editor} editor @param {Clause} clause @param {string} id */
function valueFields(editor, clause, id) {
  const takesMany = ["one_of", "contains"].includes(clause.test);
  /** @param {string} typed */
  const valuesIn = (typed) => {
    if (!typed) return takesMany ? [] : [""];
    return BOUNDS.includes(clause.test)
      ? [typed]
      : splitValues(typed, editor.valuesOf(clause.column));
  };
  const fields = [...clause.values, ...(takesMany ? [""] : [])].map((value, place) => {
    const isNew = place === clause.values.length;
    /** @param {string} typed @param {number} seen */
    const save = (typed, seen) => {
      /** @param {Clause} now */
      const changed = (now) => {
        const values = [...new Set(now.values.toSpliced(place, 1, ...valuesIn(typed.trim())))];
        return values.length ? { ...now, values } : null;
      };
      return replace(editor, clause, changed, seen);
    };
    return textField(value, save, {
      id: `${id}-value-${place}`,
      list: `${id}-offered`,
      placeholder: isNew ? "or…" : "blank",
      "aria-label": `${isNew ? "Another value" : "Value"} of ${headingOf(clause.column)}`,
    });
  });
  const offered = editor.valuesOf(clause.column).map((value) => h("option", { value }));
  return h("span.values", null, fields, h("datalist", { id: `${id}-offered` }, offered));
}

/** Splits a text at its commas, if it is none of the `known` values and each part is one.
 * @param {string} text @param {string[]} known */
function splitValues(text, known) {
  const lowerCase = new Set(known.map((value) => value.toLowerCase()));
  const isKnown = (/** @type {string} */ value) => lowerCase.has(value.toLowerCase());
  const parts = text.split(",").flatMap((part) => part.trim() || []);
  return !isKnown(text) && parts.length && parts.every(isKnown) ? parts : [text];
}

/** Saves a condition with one clause changed, or removed if `changed` returns null.
 * @param {Editor} editor @param {Clause} clause @param {(now: Clause) => Clause | null} changed
 * @param {number} [seen] */
function replace(editor, { column, test }, changed, seen) {
  /** @param {Clause} each */
  const updated = (each) => (each.column === column && each.test === test ? changed(each) : each);
  return change(editor, (all) => all.flatMap((each) => updated(each) ?? []), seen);
}

/** @param {Editor} editor @param {(all: Clause[]) => Clause[]} changed @param {number} [seen] */
async function change({ id, where, save }, changed, seen) {
  const next = whereOf(
    changed(clausesOf(saving.get(id) ?? (where && savedAs.get(where)) ?? where)),
  );
  saving.set(id, next);
  try {
    const result = await save(next, seen);
    if (where && result !== null) savedAs.set(where, next);
    return result;
  } finally {
    if (saving.get(id) === next) saving.delete(id);
  }
}

/** Lists the tests that a column can take beside these clauses.
 * @param {Clause[]} clauses @param {string} column */
function freeTests(clauses, column) {
  const used = clauses.filter((each) => each.column === column).map(({ test }) => test);
  if (!used.length) return Object.keys(TESTS);
  const areComparisons = used.every((test) => COMPARISONS.includes(test));
  return areComparisons ? COMPARISONS.filter((test) => !used.includes(test)) : [];
}

/** Returns a clause with values that suit its test: its own, or else the first that is offered.
 * @param {Editor} editor @param {Clause} clause @returns {Clause} */
function fitted({ valuesOf }, clause) {
  const { column, test, values } = clause;
  const candidates = [...values, ...valuesOf(column)].filter(Boolean);
  if (BOUNDS.includes(test)) {
    const bound = candidates.find((value) => /^([-+]?\d+(\.\d+)?%?|\{[^{}]+\})$/.test(value));
    return { column, test, values: [bound ?? "0"] };
  }
  if (test === "one_of" && values.length) {
    return { column, test, values: values.flatMap((each) => splitValues(each, valuesOf(column))) };
  }
  return { column, test, values: [candidates[0] ?? (test === "contains" ? column : "")] };
}

/** @param {Where | undefined} where @returns {Clause[]} */
function clausesOf(where) {
  return Object.entries(where ?? {}).flatMap(([column, wanted]) => {
    const tests = Array.isArray(wanted)
      ? { one_of: wanted }
      : typeof wanted === "object"
        ? wanted
        : { is: wanted };
    return Object.entries(tests).map(([test, given]) => ({
      column,
      test,
      values: [given].flat().map(String),
    }));
  });
}

/** @param {Clause[]} clauses @returns {Where} */
function whereOf(clauses) {
  const byColumn = [...Map.groupBy(clauses, ({ column }) => column)];
  return Object.fromEntries(
    byColumn.map(([column, own]) => [
      column,
      COMPARISONS.includes(own[0].test)
        ? Object.fromEntries(own.map((clause) => [clause.test, written(clause)]))
        : written(own[0]),
    ]),
  );
}

/** Returns a clause's values as a person would write them in the game file. @param {Clause} clause */
function written({ test, values }) {
  const all = values.map((value) => (/^(0|-?[1-9]\d{0,8})$/.test(value) ? Number(value) : value));
  return test === "one_of" || all.length > 1 ? all : all[0];
}
