// Builds the rows in which a setting, such as a colour, is chosen for each value of a column.

import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";
import { headingOf } from "../parts/column_headings.js";
import { button, iconButton, menu } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { valuesOf } from "./condition_settings.js";
import { layerField } from "./layer_field.js";
import { settingField } from "./setting_fields.js";

/** @import { Game, Kind, Layer, Side } from "../core/types.js" */

// These settings always offer it. Any other does once a kind has a value of its own.
const OFFERED = ["fill", "stroke", "color", "tint", "src"];
/** The setting whose rows are open, and the column that they go by. */
let open = { setting: "", column: "" };

/** @param {Game} game @param {Side} side @param {Layer} layer @param {string} key */
export function settingByKind(game, side, layer, key) {
  const used = (layer.cases ?? []).find(({ settings }) => key in settings)?.column;
  const columns = side.kinds.map(({ column }) => column);
  if (!(used || OFFERED.includes(key)) || !columns.length || layer.scope === "card") return null;
  const setting = `${layer.key} ${key}`;
  const isOpen = open.setting === setting && columns.includes(open.column);
  const column = isOpen ? open.column : (columns.find((each) => each === used) ?? columns[0]);
  /** @param {typeof open} next */
  const show = (next) => {
    open = next;
    redraw();
  };
  const toggle = button(
    [
      icon(isOpen ? "down" : "right"),
      `${used ? "Differs by" : "One for each"} ${headingOf(column)}`,
    ],
    () => show({ setting: isOpen ? "" : setting, column }),
    { id: `by-kind-${key}`, class: "link", "aria-expanded": isOpen },
  );
  const columnMenu = menu(
    columns.map((each) => [each, `By ${headingOf(each)}`]),
    column,
    (chosen) => show({ setting, column: chosen }),
    { id: `by-kind-${key}-column`, "aria-label": "The column to go by" },
  );
  return h(
    "div.by-kind",
    null,
    toggle,
    isOpen &&
      h(
        "div.kind-rows",
        null,
        columns.length > 1 && columnMenu,
        rows(game, side, layer, key, column),
      ),
  );
}

/** Returns a row for each value that a card or a case has, and one for any other.
 * @param {Game} game @param {Side} side @param {Layer} layer @param {string} key
 * @param {string} column */
function rows(game, side, layer, key, column) {
  const cases = (layer.cases ?? []).filter(
    (each) => each.column === column && key in each.settings,
  );
  const values = valuesOf(game, column);
  const unused = cases.filter((each) => !values.some((value) => isSameValue(value, each.value)));
  const kinds = [...values, ...unused.map(({ value }) => value)].map((value) => ({
    column,
    value,
  }));
  return [...kinds, null].map((kind, index) => {
    const id = `by-kind-${key}-${kind ? index : "other"}`;
    const name = kind ? kind.value || "Blank" : "Any other";
    /** @param {Layer} latest */
    const read = (latest) =>
      ownValue(latest, kind, key) ?? (latest.sharedSettings ?? latest.settings)[key];
    const at = kind ? { scope: kind } : { scope: "layout", spares_kinds: true };
    const field = { ...layerField(game, side, layer, key, { read, at }), id };
    const reset = () => field.context.save([key], undefined);
    const isOwn = ownValue(layer, kind, key) !== undefined;
    return h(
      "div.kind-row",
      { key: kind ? `is ${kind.value}` : "other", role: "group", "aria-label": name },
      h("label", { for: id, class: isOwn ? "own" : "" }, name),
      h("div.value", null, settingField({ ...field, label: name })),
      isOwn && iconButton("undo", `Reset ${name}`, reset, { id: `${id}-reset` }),
    );
  });
}

/** @param {Layer} layer @param {Kind | null} kind @param {string} key */
function ownValue(layer, kind, key) {
  const own = layer.cases?.find(
    ({ column, value }) => column === kind?.column && isSameValue(value, kind.value),
  );
  return own?.settings[key];
}

/** Compares as conditions do: in any capitals, and with 3.0 as 3.
 * @param {string} one @param {string} other */
function isSameValue(one, other) {
  const [a, b] = [one, other].map((text) => text.toLowerCase().replace(/^([-+]?\d+)\.00?$/, "$1"));
  return a === b;
}
