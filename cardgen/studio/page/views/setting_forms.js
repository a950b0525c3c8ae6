// Reads the forms that a setting may take from its JSON Schema, and gives each a label.

/** @type {Record<string, string>} */
const LABELS = {
  src: "Picture",
  color: "Colour",
  valign: "Vertically",
  align: "Align",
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

/** The first value of a form that has no usable default. @type {Record<string, any>} */
const STARTING_VALUES = {
  CentredBox: { size: "20mm" },
  InsetBox: { inset: "3mm" },
  GradientSpec: { stops: ["accent", "tint"] },
  Repeat: { count: 2, step: ["5mm", "0"] },
  Shadow: { blur: "0.5mm" },
  Clip: { radius: "2mm" },
  Mask: { stops: [1, 0] },
  TextOutline: { color: "white" },
  bullets: "•",
  fill: "accent",
  color: "ink",
  size: "20mm",
  features: "lnum",
};

/** @param {string} key */
export function labelFor(key) {
  return LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** Lists a setting's forms. Yes, no and all fixed words together make one form, with `choices`.
 * @param {any} schema @param {any} definitions @returns {any[]} */
export function formsOf(schema, definitions) {
  /** @type {any[]} */
  const listed = schema.anyOf ?? [schema];
  const forms = listed
    .map((form) => (form.$ref ? definitions[form.$ref.split("/").at(-1)] : form))
    .filter(({ type }) => type !== "null");
  const words = forms.flatMap((form) => form.enum ?? []);
  if (!words.length) return forms;
  const choices = [
    ...(forms.some(({ type }) => type === "boolean") ? [false, true] : []),
    ...words,
  ];
  return [{ choices }, ...forms.filter((form) => !form.enum && form.type !== "boolean")];
}

/** @param {any} value @param {any} form */
export function isOfForm(value, form) {
  if (value === undefined) return false;
  if (form.choices) return form.choices.includes(value);
  if (Array.isArray(value))
    return form.type === "array" && (form.prefixItems ?? value).length === value.length;
  if (typeof value === "object")
    return (
      form.type === "object" &&
      (form.required ?? []).every((/** @type {string} */ key) => key in value)
    );
  return typeof value === "boolean"
    ? form.type === "boolean"
    : ["string", "number", "integer"].includes(form.type);
}

/** @param {any} form @param {string} key */
export function formLabel(form, key) {
  if (key === "stops") return form.prefixItems ? "at a place of its own" : "evenly spaced";
  if (form.choices) return key === "box" ? "the card’s own" : "a choice";
  if (form.prefixItems)
    return (
      { 2: "across and down apart", 3: "with a turn" }[Number(form.prefixItems.length)] ??
      "by its corner"
    );
  if (form.properties)
    return (
      { GradientSpec: "a gradient", CentredBox: "by its centre", InsetBox: "set in from the edge" }[
        String(form.title)
      ] ?? "in detail"
    );
  if (form.type === "string")
    return ["when", "unless"].includes(key)
      ? "a cell is filled"
      : ["fill", "color"].includes(key)
        ? "one colour"
        : "one value";
  return { boolean: "yes or no", object: "cells have values" }[String(form.type)] ?? "a list";
}

/** @param {any} form @param {string} key @param {string[]} columns @param {any} [previous]
 * @returns {any} */
export function startingValue(form, key, columns, previous) {
  // A colour carries over into a gradient, and back out of it.
  if (form.title === "GradientSpec" && previous && previous !== "none")
    return { stops: [previous, `mix(${previous}, black, 50%)`] };
  if (form.type === "string" && previous?.stops) return [previous.stops[0]].flat().at(-1);
  if (key === "stops" && previous) return form.prefixItems ? [0.5, previous] : previous[1];
  if (form.choices) return form.choices[0];
  if (form.type === "boolean") return key === "when";
  if (form.type === "object") return STARTING_VALUES[form.title] ?? {};
  if (form.prefixItems?.length === 4)
    return key === "view" ? [0, 0, 100, 100] : ["10%", "10%", "80%", "20%"];
  if (form.prefixItems)
    return form.prefixItems.map(() => STARTING_VALUES[key] ?? (key === "at" ? "50%" : "0"));
  if (["when", "unless"].includes(key))
    return `{${columns.includes("name") ? "name" : columns[0]}}`;
  return STARTING_VALUES[key] ?? "1mm";
}

/** Returns a copy of a value with one part changed. A list or a pair that was not set starts
 * from its default.
 * @param {any} whole @param {(string | number)[]} path @param {any} part Undefined removes it.
 * @param {any} schema @param {any} definitions @returns {any} */
export function withPart(whole, [step, ...rest], part, schema, definitions) {
  if (step === undefined) return part;
  const own = whole ?? schema?.default ?? (typeof step === "number" ? [0, 0, 100, 100] : {});
  const form = formsOf(schema ?? {}, definitions).find((each) => isOfForm(own, each));
  const inner = withPart(
    own[step],
    rest,
    part,
    form?.properties?.[step] ?? form?.items,
    definitions,
  );
  if (typeof step === "string") return { ...own, [step]: inner };
  return inner === undefined ? own.toSpliced(step, 1) : own.with(step, inner);
}
