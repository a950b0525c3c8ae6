// Says on which cards a layer shows, and builds the fields of its conditions.

import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { currentCard, deckOf } from "../core/state.js";
import { headingOf } from "../parts/column_headings.js";
import { conditionEditor, conditionSentence } from "../parts/conditions.js";
import { menu } from "../parts/controls.js";
import { editElement } from "../stage/selection.js";
import { whose } from "./scope_bar.js";

/** @import { Game, Layer, Side } from "../core/types.js" */
/** @import { Field } from "./setting_fields.js" */

/** The labels of the forms that `when` and `unless` take. @type {Record<string, string[][]>} */
const FORMS = {
  when: [
    ["true", "always"],
    ["cells", "if…"],
    ["notBlank", "if a cell is not blank…"],
    ["filled", "if a cell is not blank, 0 or no…"],
    ["false", "never"],
  ],
  unless: [
    ["false", "no exception"],
    ["cells", "if…"],
    ["filled", "if a cell is not blank, 0 or no…"],
    ["true", "on any card"],
  ],
};

/** Returns a sentence for each condition that a layer or one of its groups has.
 * @param {Side} side @param {Layer} layer @returns {string[]} */
export function conditionNotes(side, layer, subject = "It") {
  const { when = true, unless = false, repeat } = layer.sharedSettings ?? layer.settings;
  const cases = (layer.cases ?? []).filter(({ settings }) => "when" in settings);
  const except = cases.map((each) => {
    const own = each.settings.when;
    const how = own === false ? "is hidden" : own === true ? "shows" : `shows if ${inWords(own)},`;
    return `${subject} ${how} on cards ${whose(each)}.`;
  });
  const group = side.elements.find(({ id }) => id === layer.parent);
  return [
    ...except,
    when === false && `${subject} is hidden${cases.length ? " on the others" : ""}.`,
    typeof when !== "boolean" &&
      `${subject} shows ${cases.length ? "on the others " : ""}only if ${inWords(when)}.`,
    unless !== false && `${subject} is left off${unless === true ? "" : ` if ${inWords(unless)}`}.`,
    Object.keys(repeat?.where ?? {}).length > 0 &&
      `${subject} repeats for each row whose ${conditionSentence(repeat.where)}.`,
    ...(group ? conditionNotes(side, group, `Its group “${group.name}”`) : []),
  ].filter((note) => typeof note === "string");
}

/** @param {string | Record<string, any>} condition */
function inWords(condition) {
  if (typeof condition === "object") return conditionSentence(condition) || "anything holds";
  const columns = [...condition.matchAll(/\{([^{}]+)\}/g)].map(([, column]) => headingOf(column));
  return `${columns.join(" or ") || condition} is anything but blank, 0, no or false`;
}

/** Returns the field of `when` or `unless`: a menu of its forms, and what the chosen one needs.
 * @param {Field} field */
export function conditionField(field) {
  const { schema, key, id, context } = field;
  const value = field.value ?? schema.default;
  const { unless = false } = context.layer.settings;
  // The game file says "shows if it is not blank" as "is left off if it is blank".
  const needed = key === "when" && value === true ? blankColumn(unless) : undefined;
  const written = { boolean: String(value), string: "filled" }[String(typeof value)] ?? "cells";
  const form = needed ? "notBlank" : written;
  const { column, value: cell } = context.side.kinds.at(0) ?? firstCell(context.side);
  /** @type {Record<string, unknown>} */
  const starts = { true: true, false: false, filled: `{${column}}`, cells: { [column]: cell } };
  /** @param {unknown} chosen */
  const save = (chosen) =>
    saveConditions(field, { [key]: chosen, ...(needed && { unless: false }) });
  /** @param {string} name */
  const need = (name) =>
    saveConditions(field, { ...(value !== true && { when: true }), unless: { [name]: "" } });
  /** @param {string} chosen */
  const pick = (chosen) =>
    chosen === "notBlank"
      ? need(/^\{([^{}]+)\}$/.exec(value)?.[1] ?? column)
      : save(starts[chosen]);
  const offered = FORMS[key].filter(([each]) => each !== "notBlank" || needed || !unless);
  const setting = `${context.layer.type}.${key}`;
  const forms = menu(offered, form, pick, {
    id,
    "data-setting": setting,
  });
  if (needed) {
    const columns = [...new Set([...context.columns, needed])].map((each) => [each]);
    const props = { id: `${id}-column`, "aria-label": "The cell that must not be blank" };
    return [forms, menu(columns, needed, need, props)];
  }
  if (form === "filled") return [forms, filledColumn(field, value)];
  return [forms, form === "cells" && whereField(field, `${id}-cells`, () => save(schema.default))];
}

/** Returns the column of a condition that asks only for one blank cell. @param {unknown} condition */
function blankColumn(condition) {
  const [first, ...others] = Object.entries(condition ?? {});
  return first?.[1] === "" && !others.length ? first[0] : undefined;
}

/** Saves `when` and `unless` in one step. One that is back at its default is removed, unless others
 * share the setting, since that would bring theirs back.
 * @param {Field} field @param {Record<string, unknown>} chosen */
function saveConditions({ context: { side, layer } }, chosen) {
  const values = Object.entries(chosen).map(([key, value]) => {
    const isPlain = value === (key === "when") && !layer.settingScopes[key];
    return [key, isPlain ? null : value];
  });
  return editElement("set_settings", side, layer.id, { values: Object.fromEntries(values) });
}

/** @param {Side} side */
function firstCell({ cells }) {
  const column = "name" in cells ? "name" : Object.keys(cells)[0];
  return { column, value: cells[column] };
}

/** @param {Field} field @param {string} value */
function filledColumn({ path, id, context }, value) {
  const all = new Set([...context.columns.map((column) => `{${column}}`), value]);
  return menu(
    [...all].map((each) => [each, each.replace(/^\{([^{}]+)\}$/, "$1")]),
    value,
    (chosen) => context.save(path, chosen),
    { id: `${id}-column`, "aria-label": "The cell that decides" },
  );
}

/** Returns the rows of a condition on cells.
 * @param {Field} field @param {string} id @param {() => unknown} clear It is called for no rows. */
export function whereField({ value, path, context }, id, clear) {
  const { game, side, layer, columns } = context;
  const hasIndex = side.elements.some(
    (each) => each.settings.repeat && `${layer.id}/`.startsWith(`${each.id}/`),
  );
  const own = (/** @type {string} */ column) => side.cells[column] ?? [];
  const editor = conditionEditor({
    where: value,
    columns: [...new Set([...columns, ...(hasIndex && path[0] !== "repeat" ? ["index"] : [])])],
    valuesOf: (column) => [...new Set([own(column), valuesOf(game, column)].flat())],
    save: (where, seen) => (Object.keys(where).length ? context.save(path, where, seen) : clear()),
    id,
    setting: [layer.type, ...path].join("."),
  });
  return h("div.nested", null, editor);
}

/** Lists a column's values in the deck in view, or else in another. It is empty while they load.
 * @param {Game} game @param {string} column @returns {string[]} */
export function valuesOf(game, column) {
  const byDeck = resource("/api/values", {}, { slow: true }).value ?? {};
  const decks = [deckOf(game, currentCard(game)), ...game.decks];
  return decks.map(({ name }) => byDeck[name]?.[column]).find(Array.isArray) ?? [];
}
