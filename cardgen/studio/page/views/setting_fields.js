// A field for any value that the schema allows: text, a choice, a list, or a table of more fields.

import { h } from "../core/dom.js";
import { button, iconButton, menu, pickerField, textField } from "../parts/controls.js";
import { formLabel, formsOf, isOfForm, startingValue } from "./setting_forms.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/types.js" */

/**
 * @typedef {object} Field
 * @property {any} schema
 * @property {any} value Undefined if it is not set.
 * @property {(value: any, seen?: number) => unknown} save
 * @property {string} key The name of the setting that it is, or is part of.
 * @property {string} id
 * @property {string} [label]
 * @property {string} [shade] What a colour comes to on this card.
 * @property {{game: Game, columns: string[], definitions: any, type: string}} context
 */

/** @type {Record<string, string>} */
const LABELS = {
  src: "Picture",
  color: "Colour",
  valign: "Vertically",
  align: "Across",
  rotate: "Turn",
  d: "Path",
  stroke: "Line",
  stroke_width: "Line width",
  radius: "Corners",
  uppercase: "Capitals",
  center: "Centre",
  min_size: "Smallest size",
  keep_colors: "Keep colours",
  when: "Only when",
  box: "Position",
};
const COLORS = ["fill", "stroke", "color", "tint"];
const LENGTHS =
  "box size center inset radius gap padding offset blur width step at pan dash points paragraph_gap bleed".split(
    " ",
  );
/** @type {Record<string, string>} */
const SUGGESTIONS = {
  font: "fonts",
  src: "art",
  use: "layouts",
  ...Object.fromEntries(COLORS.map((key) => [key, "colors"])),
};

/** @param {string} key */
export function labelFor(key) {
  return LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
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

/** @param {Field} field @returns {Content} */
export function settingField(field) {
  const { schema, value, save, key, id, context } = field;
  const forms = formsOf(schema, context.definitions);
  const shown = value ?? schema.default ?? undefined;
  const form = forms.find((each) => isOfForm(shown, each));
  /** @param {any} chosen */
  const start = (chosen) => save(startingValue(chosen, key, context.columns));
  if (forms.length === 1 && (form || !forms[0].properties))
    return ofForm({ ...field, schema: { ...forms[0], default: schema.default } });
  if (forms.length === 1) return button("Add", () => start(forms[0]), { id });
  const options = [
    ...(form ? [] : [["", "Not set"]]),
    ...forms.map((each, index) => [String(index), formLabel(each, key)]),
  ];
  const kind = menu(
    options,
    form ? String(forms.indexOf(form)) : "",
    (index) => start(forms[Number(index)]),
    { id: `${id}-kind`, class: "kind", "aria-label": `Kind of ${labelFor(key)}` },
  );
  return [form && ofForm({ ...field, schema: { ...form, default: schema.default } }), kind];
}

/** @param {Field} field @returns {Content} */
function ofForm(field) {
  const { schema, value, save, id, key, label } = field;
  const shown = value ?? schema.default;
  const named = { id, "aria-label": label };
  if (schema.choices) {
    const choices = [
      ...(shown === undefined || shown === null ? [undefined] : []),
      ...schema.choices,
    ];
    const options = choices.map((choice, index) => [
      String(index),
      choice === undefined ? "Not set" : ({ true: "yes", false: "no" }[String(choice)] ?? choice),
    ]);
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
  if (schema.prefixItems) return tuple(field, shown ?? startingValue(schema, key, []));
  if (schema.type === "array") return list(field, shown ?? []);
  if (schema.type === "object") return (schema.properties ? table : byName)(field, shown ?? {});
  return key === "font" ? fontMenu(field) : text(field);
}

/** @param {Field} field */
function fontMenu({ value, schema, save, id, context: { game } }) {
  const roles = Object.entries(game.fonts).map(([role, family]) => [
    role,
    `${family.replace(/.*\//, "")} (${role})`,
  ]);
  const shown = value ?? schema.default;
  const others = [...new Set([...game.families, shown])].filter((name) => !(name in game.fonts));
  return menu([...roles, ...others.map((name) => [name])], shown, save, { id });
}

/** A bare number gets the unit that is surely meant. @param {string} typed @param {Field} field */
function asWritten(typed, { key, context }) {
  if (key === "text") return typed;
  const number = /^-?\d*[.,]?\d+$/.test(typed.trim()) ? Number(typed.replace(",", ".")) : null;
  if (number === null) return typed.trim() || undefined;
  const isType =
    key === "min_size" || key === "stroke_width" || (key === "size" && context.type === "text");
  return number && isType
    ? `${number}pt`
    : number && LENGTHS.includes(key)
      ? `${number}mm`
      : number;
}

/** @param {Field} field */
function text(field) {
  const { schema, value, save, key, id, label, context } = field;
  const props = {
    id,
    "aria-label": label,
    placeholder: schema.default ?? "",
    list: SUGGESTIONS[key] && `suggested-${SUGGESTIONS[key]}`,
    rows: key === "text" ? 2 : undefined,
  };
  const input = textField(
    String(value ?? ""),
    (typed, seen) => save(asWritten(typed, field), seen),
    props,
  );
  if (!COLORS.includes(key)) return input;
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

/** @param {Field} field @param {any[]} items */
function tuple(field, items) {
  const names =
    items.length === 4
      ? ["Left", "Top", "Width", "Height"]
      : field.key === "size"
        ? ["Width", "Height"]
        : field.key === "stops"
          ? ["At", "Colour"]
          : ["Across", "Down", "Turn"];
  const fields = items.map((value, index) => {
    /** @param {any} changed @param {number} [seen] */
    const save = (changed, seen) => field.save(items.with(index, changed ?? 0), seen);
    const part = text({
      ...field,
      key: partKey(field),
      schema: {},
      value,
      save,
      id: index ? `${field.id}-${index}` : field.id,
      label: undefined,
    });
    return h("label.part", null, h("small", null, names[index]), part);
  });
  return h("div.parts", null, fields);
}

/** The size of a box is no size of type. @param {Field} field */
function partKey({ key, id }) {
  return id.startsWith("setting-box") ? "box" : key;
}

/** @param {Field} field @param {any[]} items */
function list(field, items) {
  const { schema, key, id, save, context } = field;
  const rows = items.map((value, index) => {
    /** @param {any} changed @param {number} [seen] */
    const set = (changed, seen) =>
      save(changed === undefined ? items.toSpliced(index, 1) : items.with(index, changed), seen);
    const item = settingField({
      ...field,
      schema: schema.items,
      value,
      save: set,
      id: `${id}-${index}`,
      label: `${labelFor(key)} ${index + 1}`,
    });
    return h(
      "div.item",
      null,
      h("div.value", null, item),
      iconButton("close", "Remove", () => set(undefined)),
    );
  });
  const add = () =>
    save([
      ...items,
      items.at(-1) ??
        startingValue(formsOf(schema.items, context.definitions)[0], key, context.columns),
    ]);
  return h("div.nested", null, rows, button("Add one", add, { id: `${id}-add`, class: "link" }));
}

/** @param {Field} field @param {Record<string, any>} values @param {string} name */
function saverOf({ save }, values, name) {
  /** @param {any} changed @param {number} [seen] */
  return (changed, seen) => save({ ...values, [name]: changed }, seen);
}

/** @param {Field} field @param {Record<string, any>} values */
function table(field, values) {
  const rows = Object.entries(field.schema.properties).map(([key, schema]) => {
    const id = `${field.id}-${key}`;
    const context = key === "size" ? { ...field.context, type: "" } : field.context;
    const inner = settingField({
      ...field,
      context,
      schema,
      key,
      id,
      value: values[key],
      save: saverOf(field, values, key),
      label: undefined,
    });
    return h(
      "div.inner",
      { key, title: schema.description },
      h("label", { for: id }, labelFor(key)),
      h("div.value", null, inner),
    );
  });
  return h("div.nested", null, rows);
}

/** Values by the names of columns or parameters. Several for one name are parted by commas.
 * @param {Field} field @param {Record<string, any>} values */
function byName(field, values) {
  const takesLists = field.key !== "parameters";
  const rows = Object.entries(values).map(([name, value]) => {
    const [save, id] = [saverOf(field, values, name), `${field.id}-${name}`];
    /** @param {string} typed @param {number} seen */
    const set = (typed, seen) =>
      save(
        takesLists && typed.includes(",") ? typed.split(",").map((part) => part.trim()) : typed,
        seen,
      );
    const input = textField([value].flat().join(", "), set, { id });
    return h(
      "div.inner",
      { key: name },
      h("label", { for: id }, name),
      h(
        "div.item",
        null,
        input,
        iconButton("close", `Remove ${name}`, () => save(undefined)),
      ),
    );
  });
  /** @param {string} name */
  const add = (name) => name.trim() && saverOf(field, values, name.trim())("");
  const props = { id: field.id, "aria-label": `Add to ${labelFor(field.key)}` };
  const columns = [["", "Add a column…"], ...field.context.columns.map((name) => [name])];
  return h(
    "div.nested",
    null,
    rows,
    takesLists
      ? menu(columns, "", add, props)
      : textField("", add, { ...props, placeholder: "Add a name…" }),
  );
}
