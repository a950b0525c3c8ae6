// Builds a field for any value that the schema allows: text, a choice, a list, or more fields.

import { h } from "../core/dom.js";
import {
  actionMenu,
  button,
  firstClickOnly,
  iconButton,
  menu,
  pickerField,
  textField,
} from "../parts/controls.js";
import { fileName } from "../parts/file_picker.js";
import { boxFormOf, formLabel, formsOf, isOfForm, startingValue } from "./setting_schema.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/types.js" */

/**
 * @typedef {object} Field
 * @property {any} schema
 * @property {any} value Undefined if it is not set.
 * @property {Path} path The setting's name, and then the keys of this part of it.
 * @property {string} key The name of the setting that it is, or is part of.
 * @property {any} setting The schema of that setting, which has its title and its choices' labels.
 * @property {string} id
 * @property {string} [label]
 * @property {string} [shade] A colour's value on this card.
 * @property {{game: Game, columns: string[], cells: Record<string, string>, definitions: any, save: SaveSetting, setBoxForm: (form: string) => unknown}} context
 */

/** @typedef {(string | number)[]} Path */
/** @typedef {(path: Path, value: any, seen?: number) => unknown} SaveSetting Undefined removes it. */

/** @type {Record<string, string>} */
const COMMON_CHOICES = { undefined: "not set", true: "yes", false: "no" };

const COLOR_SETTINGS = ["fill", "stroke", "color", "tint"];
const IN_POINTS = /^(size|min_size|stroke_width)$/;
const IN_MILLIMETRES =
  /^(box|center|radius|(paragraph_)?gap|padding|offset|blur|width|step|pan|dash|points|bleed)$/;
/** @type {Record<string, string>} */
const SUGGESTIONS = {
  src: "art",
  use: "layouts",
  ...Object.fromEntries(COLOR_SETTINGS.map((key) => [key, "colors"])),
};

/** @param {Field} field @returns {Content} */
export function settingField(field) {
  const { schema, value, path, key, setting, id, context } = field;
  const forms = formsOf(schema, context.definitions);
  const shown = value ?? schema.default ?? undefined;
  const form = forms.find((each) => isOfForm(shown, each));
  /** @param {any} chosen */
  const start = (chosen) => {
    const boxForm = boxFormOf(chosen, path);
    if (boxForm) return context.setBoxForm(boxForm);
    return context.save(path, startingValue(chosen, field, shown));
  };
  if (forms.length === 1 && (form || !forms[0].properties))
    return fieldForForm({ ...field, schema: { ...forms[0], default: schema.default } });
  if (forms.length === 1) return button("Add", () => start(forms[0]), { id });
  const options = [
    ...(form ? [] : [["", "Not set"]]),
    ...forms.map((each, index) => [String(index), formLabel(each, key)]),
  ];
  const kind = menu(
    options,
    form ? String(forms.indexOf(form)) : "",
    (index) => start(forms[Number(index)]),
    { id: `${id}-kind`, class: "kind", "aria-label": `Kind of ${setting.title}` },
  );
  return [form && fieldForForm({ ...field, schema: { ...form, default: schema.default } }), kind];
}

/** @param {Field} field @returns {Content} */
function fieldForForm(field) {
  const { schema, value, path, id, key, label, context } = field;
  /** @param {unknown} chosen */
  const save = (chosen) => context.save(path, chosen);
  const shown = value ?? schema.default;
  const named = { id, "aria-label": label };
  if (schema.choices) {
    const choices = [
      ...(shown === undefined || shown === null ? [undefined] : []),
      ...schema.choices,
    ];
    const labels = { ...COMMON_CHOICES, ...field.setting.choiceLabels };
    const options = choices.map((choice, index) => [String(index), labels[choice] ?? choice]);
    return menu(
      options,
      String(Math.max(0, choices.indexOf(shown))),
      (index) => save(choices[Number(index)]),
      named,
    );
  }
  if (schema.type === "boolean") {
    return h("input", {
      ...named,
      type: "checkbox",
      checked: Boolean(shown),
      onchange: () => void save(!shown),
    });
  }
  if (schema.prefixItems) return tupleField(field, shown ?? startingValue(schema, field));
  if (schema.type === "array") return listField(field, shown ?? []);
  if (schema.type === "object")
    return (schema.properties ? objectField : mappingField)(field, shown ?? {});
  return key === "font" ? fontMenu(field) : typedSetting(field);
}

/** @param {Field} field @param {string | number} step @param {any} schema @param {any} value
 * @returns {Field} */
function partOf({ path, key, setting, id, context }, step, schema, value) {
  const own = typeof step === "string" ? { key: step, setting: schema } : { key, setting };
  return { schema, value, context, ...own, path: [...path, step], id: `${id}-${step}` };
}

/** @param {Field} field @param {any[]} items */
function tupleField(field, items) {
  const pair = { size: ["Width", "Height"], stops: ["At", "Colour"] }[field.key];
  const names =
    items.length === 4 ? ["Left", "Top", "Width", "Height"] : (pair ?? ["Across", "Down", "Turn"]);
  const parts = items.map((value, index) =>
    h(
      "label.part",
      null,
      h("small", null, names[index]),
      typedSetting(partOf(field, index, {}, value)),
    ),
  );
  return h("div.parts", null, parts);
}

/** @param {Field} field @param {any[]} items */
function listField(field, items) {
  const { schema, setting, id, path, context } = field;
  const rows = items.map((value, index) => {
    const item = {
      ...partOf(field, index, schema.items, value),
      label: `${setting.title} ${index + 1}`,
    };
    return removable(item, settingField(item));
  });
  const [form] = formsOf(schema.items, context.definitions);
  const add = () => context.save(path, [...items, items.at(-1) ?? startingValue(form, field)]);
  return h("div.nested", null, rows, button("Add one", add, { id: `${id}-add`, class: "link" }));
}

/** @param {Field} part @param {Content} content */
function removable({ path, label, context }, content) {
  const act = firstClickOnly(() => context.save(path, undefined));
  const remove = iconButton("close", `Remove ${label}`, act);
  return h("div.item", null, h("div.value", null, content), remove);
}

/** @param {Field} field @param {Record<string, any>} values */
function objectField(field, values) {
  const rows = Object.entries(field.schema.properties).map(([key, schema]) => {
    const part = partOf(field, key, schema, values[key]);
    return h(
      "div.inner",
      { key, title: schema.description },
      h("label", { for: part.id }, schema.title),
      h("div.value", null, settingField(part)),
    );
  });
  return h("div.nested", null, rows);
}

/** Returns the fields for values by column or parameter. Commas separate a column's values, and a
 * comparison has a field for each of its tests.
 * @param {Field} field @param {Record<string, any>} values */
function mappingField(field, values) {
  const { path, context } = field;
  const isByColumn = field.key !== "parameters";
  /** @param {string} typed */
  const read = (typed) =>
    isByColumn && typed.includes(",") ? typed.split(",").map((each) => each.trim()) : typed;
  const rows = Object.entries(values).map(([name, value]) => {
    const part = { ...partOf(field, name, {}, value), label: name };
    const input =
      typeof value === "object" && !Array.isArray(value)
        ? objectField({ ...part, schema: context.definitions.Comparison }, value)
        : textField(
            [value].flat().join(", "),
            (typed, seen) => context.save(part.path, read(typed), seen),
            { id: part.id },
          );
    return h(
      "div.inner",
      { key: name },
      h("label", { for: part.id }, name),
      removable(part, input),
    );
  });
  /** @param {string} name */
  const add = (name) =>
    name.trim() && context.save([...path, name.trim()], context.cells[name] ?? "");
  const props = { id: field.id, "aria-label": `Add to ${field.setting.title}` };
  return h(
    "div.nested",
    null,
    rows,
    isByColumn
      ? actionMenu("Add a column…", context.columns, add, props)
      : textField("", add, { ...props, placeholder: "Add a name…" }),
  );
}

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
function fontMenu({ value, schema, path, id, context: { game, save } }) {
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

/** Returns the value to save for typed text. A bare number gets the setting's usual unit.
 * @param {string} typed @param {Field} field */
function parseSetting(typed, { key, path }) {
  if (key === "text") return typed;
  if (!/^-?\d*[.,]?\d+$/.test(typed.trim())) return typed.trim() || undefined;
  const number = Number(typed.replace(",", "."));
  const isPoint = key === "at" && path.at(-1) !== 2;
  if (number && (path[0] === "box" || isPoint || IN_MILLIMETRES.test(key))) return `${number}mm`;
  return number && IN_POINTS.test(key) ? `${number}pt` : number;
}

/** Returns the field for a setting that is one text: words, a length, a colour or a name.
 * @param {Field} field */
function typedSetting(field) {
  const { schema, value, path, key, id, label, context } = field;
  const blank = typeof path.at(-1) === "number" ? 0 : undefined;
  /** @param {string} typed @param {number} seen */
  const save = (typed, seen) => context.save(path, parseSetting(typed, field) ?? blank, seen);
  const props = {
    id,
    "aria-label": label,
    placeholder: schema.default ?? "",
    list: SUGGESTIONS[key] && `suggested-${SUGGESTIONS[key]}`,
    rows: key === "text" ? 2 : undefined,
    "data-rich": key === "text" || undefined,
  };
  const input = textField(String(value ?? ""), save, props);
  const isStop =
    key === "stops" && path[0] !== "mask" && path.at(-1) !== (path.length > 3 ? 0 : -1);
  if (!COLOR_SETTINGS.includes(key) && !isStop) return input;
  const colorText = String(value ?? schema.default ?? "none");
  const themed = context.game.colors.find(({ name }) => name === colorText);
  const shade = field.shade ?? themed?.shades[0] ?? colorText;
  const style = { background: CSS.supports("color", shade) ? shade : "" };
  const picker = pickerField("color", /^#[0-9a-f]{6}$/i.test(shade) ? shade : "#808080", save, {
    id: `${id}-picker`,
    style,
    "aria-label": `Pick ${field.setting.title}`,
  });
  return h("span.row", null, picker, input);
}
