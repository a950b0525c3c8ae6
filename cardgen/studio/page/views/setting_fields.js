// Builds a field for any value that the schema allows: text, a choice, a list, or more fields.

import { h } from "../core/dom.js";
import {
  button,
  firstClickOnly,
  iconButton,
  menu,
  pickerField,
  textField,
} from "../parts/controls.js";
import { fileName } from "../parts/file_picker.js";
import { conditionField, whereField } from "./condition_settings.js";
import { pictureButton } from "./picture_setting.js";
import { boxFormOf, formLabel, formsOf, isOfForm, startingValue } from "./setting_schema.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game, Layer, Side } from "../core/types.js" */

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
 * @property {Context} context
 */

/**
 * @typedef {object} Context What all the parts of one setting share.
 * @property {Game} game
 * @property {Side} side
 * @property {Layer} layer
 * @property {string[]} columns
 * @property {any} definitions The schemas that the setting's own refers to.
 * @property {SaveSetting} save
 * @property {(file: File) => unknown} savePicture
 * @property {(icon: string) => unknown} saveIcon
 * @property {(form: string) => unknown} setBoxForm
 */

/** @typedef {(string | number)[]} Path */
/** @typedef {(path: Path, value: any, seen?: number) => unknown} SaveSetting Undefined removes it. */

/** @type {Record<string, string>} */
const COMMON_CHOICES = { undefined: "not set", true: "yes", false: "no" };

const COLOR_SETTINGS = ["fill", "stroke", "color", "tint", "icon_color"];
const RULE_TABLES = ["hands", "ranking", "ties", "wilds"];
const IN_POINTS = /^(size|min_size|stroke_width)$/;
const IN_MILLIMETRES =
  /^(box|(icon_)?center|icon_size|radius|(paragraph_)?gap|padding|offset|blur|width|step|pan|dash|points|bleed)$/;
/** @type {Record<string, string>} */
const SUGGESTIONS = {
  over: "tables",
  ...Object.fromEntries(COLOR_SETTINGS.map((key) => [key, "colors"])),
};

/** The settings that the schema says too little about. @type {Record<string, (field: Field) => Content>} */
const SPECIAL_FIELDS = {
  when: conditionField,
  unless: conditionField,
  where: (field) => whereField(field, field.id, () => field.context.save(field.path, undefined)),
  font: fontMenu,
  src: pictureField,
  fallback: fallbackFields,
  parameters: (field) => parameterFields(field, field.value ?? {}),
  use: (field) => nameMenu(field, field.context.game.layouts),
  before: (field) => nameMenu(field, siblingNames(field)),
  after: (field) => nameMenu(field, siblingNames(field)),
};

/** @param {Field} field @returns {Content} */
export function settingField(field) {
  const { schema, value, path, key, setting, id, context } = field;
  if (key in SPECIAL_FIELDS) return SPECIAL_FIELDS[key](field);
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
  if (forms.length === 1) return button("Add", () => start(forms[0]), controlProps(field));
  const options = [
    ...(form ? [] : [["", "Not set"]]),
    ...forms.map((each, index) => [String(index), formLabel(each, key)]),
  ];
  const kind = menu(
    options,
    form ? String(forms.indexOf(form)) : "",
    (index) => start(forms[Number(index)]),
    {
      ...controlProps(field),
      id: `${id}-kind`,
      class: "kind",
      "aria-label": `Kind of ${setting.title}`,
    },
  );
  return [form && fieldForForm({ ...field, schema: { ...form, default: schema.default } }), kind];
}

/** @param {Field} field @returns {Content} */
function fieldForForm(field) {
  const { schema, value, path, context } = field;
  /** @param {unknown} chosen */
  const save = (chosen) => context.save(path, chosen);
  const shown = value ?? schema.default;
  const named = controlProps(field);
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
  return schema.type === "object" ? objectField(field, shown ?? {}) : typedSetting(field);
}

/** @param {Field} field @param {string | number} step @param {any} schema @param {any} value
 * @returns {Field} */
function partOf({ path, key, setting, id, context }, step, schema, value) {
  const own = typeof step === "string" ? { key: step, setting: schema } : { key, setting };
  return { schema, value, context, ...own, path: [...path, step], id: `${id}-${step}` };
}

/** @param {Field} field @param {any[]} items */
function tupleField(field, items) {
  const pair = {
    size: ["Width", "Height"],
    stops: ["At", "Colour"],
    padding: ["Sides", "Top and bottom"],
  }[field.key];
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
  const props = { ...controlProps(field), id: `${id}-add`, class: "link", "aria-label": undefined };
  return h("div.nested", null, rows, button("Add one", add, props));
}

/** @param {Field} part @param {Content} content */
function removable({ path, label, context }, content) {
  const act = firstClickOnly(() => context.save(path, undefined));
  const remove = iconButton("close", `Remove ${label}`, act);
  return h("div.item", null, h("div.value", null, content), remove);
}

/** @param {Field} field @param {Record<string, any>} values */
function objectField(field, values) {
  // Only a repeat over rows has rows to choose among.
  const parts = Object.entries(field.schema.properties).filter(
    ([key]) => key !== "where" || values.over || values.where,
  );
  const rows = parts.map(([key, schema]) => {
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

/** Returns the fields of a group's parameters, and one that adds another.
 * @param {Field} field @param {Record<string, any>} values */
function parameterFields(field, values) {
  const { path, context } = field;
  const rows = Object.entries(values).map(([name, value]) => {
    const part = { ...partOf(field, name, {}, value), label: name };
    /** @param {string} typed @param {number} seen */
    const save = (typed, seen) => context.save(part.path, typed, seen);
    return h(
      "div.inner",
      { key: name },
      h("label", { for: part.id }, name),
      removable(part, textField(String(value), save, { id: part.id, "data-rich": true })),
    );
  });
  /** @param {string} typed */
  const add = (typed, name = typed.trim()) =>
    name && !(name in values) && context.save([...path, name], context.side.cells[name] ?? "");
  const props = { "aria-label": `Add to ${field.setting.title}`, placeholder: "Add a name…" };
  const adder = textField("", (typed) => add(typed), { ...controlProps(field), ...props });
  return h("div.nested", null, rows, adder);
}

/** Returns the attributes that name a field's control, and say what it sets. @param {Field} field */
function controlProps({ id, label, path, context }) {
  return { id, "aria-label": label, "data-setting": [context.layer.type, ...path].join(".") };
}

/** Returns a menu of names, of which none may be chosen. @param {Field} field @param {string[]} names */
function nameMenu(field, names) {
  const { value = "", path, context } = field;
  const options = [...new Set(["", ...names, value])].map((name) => [name, name || "not set"]);
  return menu(options, value, (name) => context.save(path, name || undefined), controlProps(field));
}

/** Lists the layers that are in one group with the field's. @param {Field} field */
function siblingNames({ context: { side, layer } }) {
  const siblings = side.elements.filter((each) => each.parent === layer.parent && each !== layer);
  return siblings.map(({ name }) => name);
}

/** @param {Game} game */
export function suggestionLists(game) {
  const lists = {
    tables: ["cards", ...game.decks.slice(1).map(({ name }) => name), ...RULE_TABLES],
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
function fontMenu(field) {
  const { value, schema, path } = field;
  const { game, save } = field.context;
  const roles = Object.entries(game.fonts).map(([role, family]) => [
    role,
    `${fileName(family)} (${role})`,
  ]);
  const shown = value ?? schema.default;
  const others = [...new Set([...game.families, shown])].filter((name) => !(name in game.fonts));
  return menu(
    [...roles, ...others.map((name) => [name])],
    shown,
    (font) => save(path, font),
    controlProps(field),
  );
}

/** Returns the button that chooses a picture. One that a column chooses has its pattern too.
 * @param {Field} field */
function pictureField(field) {
  if (!String(field.value).includes("{")) return pictureButton(field, controlProps(field));
  const props = { ...controlProps(field), id: `${field.id}-choose` };
  return [typedSetting(field), pictureButton(field, props)];
}

/** Returns a field for each picture to fall back on, and one that adds another.
 * @param {Field} field */
function fallbackFields(field) {
  const { path, setting, context } = field;
  /** @type {string[]} */
  const sources = [field.value ?? []].flat();
  /** @param {number} index @param {string} typed @param {number} [seen] */
  const save = (index, typed, seen) => {
    const all = sources.toSpliced(index, 1, typed.trim()).filter(Boolean);
    return context.save(path, all.length ? all : undefined, seen);
  };
  const rows = [...sources, ""].map((source, index) => {
    const label = `${setting.title} ${index + 1}`;
    const props = {
      ...controlProps({ ...field, label, id: index ? `${field.id}-${index}` : field.id }),
      placeholder: "A picture’s name, or a {column}",
    };
    const input = textField(source, (typed, seen) => save(index, typed, seen), props);
    const remove = firstClickOnly(() => save(index, ""));
    return h(
      "div.item",
      null,
      h("div.value", null, input),
      source && iconButton("close", `Remove ${label}`, remove),
    );
  });
  return h("div.nested", null, rows);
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
    ...controlProps(field),
    "data-rich": key === "text" || undefined,
    placeholder: schema.default ?? "",
    list: SUGGESTIONS[key] && `suggested-${SUGGESTIONS[key]}`,
    rows: key === "text" ? 2 : undefined,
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
    "aria-label": `Pick ${label ?? field.setting.title}`,
  });
  return h("span.row", null, picker, input);
}
