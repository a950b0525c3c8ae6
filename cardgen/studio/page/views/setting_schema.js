// Reads the forms that a setting may take from its JSON Schema, and gives each a label.

/** @import { Field } from "./setting_fields.js" */

/** The labels of a setting's forms, by how many values each has.
 * @type {Record<string, Record<number, string>>} */
const LENGTH_FORMS = {
  size: { 1: "as wide as it is high", 2: "any width and height" },
  padding: { 1: "the same all round", 2: "sides differ from top and bottom" },
  at: { 2: "upright", 3: "turned" },
};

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
  if (form.choices) return key === "box" ? "the whole card" : "ready-made";
  const own = LENGTH_FORMS[key]?.[form.prefixItems?.length ?? 1];
  if (own) return own;
  if (form.prefixItems) return form.prefixItems.length === 2 ? "two values" : "by its corner";
  if (form.properties) return form.title;
  if (form.type === "string") return ["fill", "color"].includes(key) ? "one colour" : "typed in";
  return form.type === "boolean" ? "yes or no" : "a list";
}

/** Names a form of `box` that the server works out, so that the element stays where it is.
 * @param {any} form @param {(string | number)[]} path */
export function boxFormOf(form, [setting, part]) {
  if (setting !== "box") return null;
  if (form.prefixItems) return part ? "centre" : "corner";
  return form.properties ? (form.properties.inset ? "inset" : "centre") : null;
}

/** Returns the first value of a field that takes a new form.
 * @param {any} form @param {Field} field @param {any} [previous] @returns {any} */
export function startingValue(form, { key, setting }, previous) {
  const [example] = (setting.examples ?? []).flat();
  // A colour carries over into a gradient, and back out of it.
  if (form.required?.includes("stops") && previous && previous !== "none")
    return { stops: [previous, `mix(${previous}, black, 50%)`] };
  if (form.type === "string" && previous?.stops) return [previous.stops[0]].flat().at(-1);
  if (key === "stops" && previous) return form.prefixItems ? [0.5, previous] : previous[1];
  if (form.choices) return form.choices[0];
  if (form.type === "boolean") return true;
  if (form.type === "object") return form.examples?.[0] ?? {};
  if (form.prefixItems?.length === 4) return [0, 0, 100, 100];
  // So does a length into a pair, and back, and a point into one with a turn.
  if (form.prefixItems && previous !== undefined) {
    const parts = Array.isArray(previous) ? previous : [previous, previous];
    return Array.from(form.prefixItems, (_, index) => parts[index] ?? 0);
  }
  if (Array.isArray(previous) && form.type === "string") return previous[0];
  if (form.prefixItems) return form.prefixItems.map(() => example ?? (key === "at" ? "50%" : "0"));
  return example ?? "1mm";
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
