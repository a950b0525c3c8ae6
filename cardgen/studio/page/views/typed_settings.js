// Settings that are one piece of text: words, a length, a colour, a font or a name.

import { h } from "../core/dom.js";
import { menu, pickerField, textField } from "../parts/controls.js";
import { fileName } from "../parts/files.js";
import { labelFor } from "./setting_forms.js";

/** @import { Game } from "../core/types.js" */
/** @import { Field } from "./setting_fields.js" */

const COLORS = ["fill", "stroke", "color", "tint"];
const IN_POINTS = /^(size|min_size|stroke_width)$/;
const IN_MILLIMETRES =
  /^(box|center|radius|(paragraph_)?gap|padding|offset|blur|width|step|pan|dash|points|bleed)$/;
/** @type {Record<string, string>} */
const SUGGESTIONS = {
  src: "art",
  use: "layouts",
  ...Object.fromEntries(COLORS.map((key) => [key, "colors"])),
};

/** @param {Game} game */
export function suggestionLists(game) {
  const lists = {
    art: game.art,
    layouts: game.layouts,
    colors: ["none", ...game.colors.map(({ name }) => name)],
  };
  return Object.entries(lists).map(([name, values]) =>
    h(
      "datalist",
      { id: `suggested-${name}` },
      values.map((value) => h("option", { value })),
    ),
  );
}

/** @param {Field} field */
export function fontMenu({ value, schema, path, id, context: { game, save } }) {
  const roles = Object.entries(game.fonts).map(([role, family]) => [
    role,
    `${fileName(family)} (${role})`,
  ]);
  const shown = value ?? schema.default;
  const others = [...new Set([...game.families, shown])].filter((name) => !(name in game.fonts));
  return menu([...roles, ...others.map((name) => [name])], shown, (font) => save(path, font), {
    id,
  });
}

/** A bare number gets the unit that is surely meant. @param {string} typed @param {Field} field */
function asWritten(typed, { key, path }) {
  if (key === "text") return typed;
  if (!/^-?\d*[.,]?\d+$/.test(typed.trim())) return typed.trim() || undefined;
  const number = Number(typed.replace(",", "."));
  const isPoint = key === "at" && path.at(-1) !== 2;
  if (number && (path[0] === "box" || isPoint || IN_MILLIMETRES.test(key))) return `${number}mm`;
  return number && IN_POINTS.test(key) ? `${number}pt` : number;
}

/** @param {Field} field */
export function typedSetting(field) {
  const { schema, value, path, key, id, label, context } = field;
  const blank = typeof path.at(-1) === "number" ? 0 : undefined;
  /** @param {string} typed @param {number} seen */
  const save = (typed, seen) => context.save(path, asWritten(typed, field) ?? blank, seen);
  const props = {
    id,
    "aria-label": label,
    placeholder: schema.default ?? "",
    list: SUGGESTIONS[key] && `suggested-${SUGGESTIONS[key]}`,
    rows: key === "text" ? 2 : undefined,
  };
  const input = textField(String(value ?? ""), save, props);
  const isStop =
    key === "stops" && path[0] !== "mask" && path.at(-1) !== (path.length > 3 ? 0 : -1);
  if (!COLORS.includes(key) && !isStop) return input;
  const written = String(value ?? schema.default ?? "none");
  const themed = context.game.colors.find(({ name }) => name === written);
  const shade = field.shade ?? themed?.shades[0] ?? written;
  const style = { background: CSS.supports("color", shade) ? shade : "" };
  const picker = pickerField("color", /^#[0-9a-f]{6}$/i.test(shade) ? shade : "#808080", save, {
    id: `${id}-picker`,
    style,
    "aria-label": `Pick ${labelFor(key)}`,
  });
  return h("span.row", null, picker, input);
}
