// Turns a language's code into its name, and a typed name into its code, as the browser knows them.

import { folded } from "../core/search.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
// Beside the codes of two letters, these are the ones that games are often printed in.
const FURTHER = ["pt-BR", "zh-Hans", "zh-Hant", "en-GB", "en-US", "fr-CA", "es-419", "fil", "yue"];
const inEnglish = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** @param {string} code */
export function languageName(code) {
  try {
    return inEnglish.of(code.replaceAll("_", "-")) ?? code;
  } catch {
    return code;
  }
}

/** Names the language that a game is written in. @param {string} code It is blank if unknown. */
export function originalName(code) {
  return code ? `${languageName(code)} (original)` : "The original";
}

/** Lists languages by their English names. Old codes, such as iw for Hebrew, are left out. */
export function knownLanguages() {
  return [...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)), ...FURTHER]
    .filter((code) => inEnglish.of(code) && Intl.getCanonicalLocales(code)[0] === code)
    .map((code) => ({ code, name: languageName(code), ownName: ownName(code) }))
    .toSorted((a, b) => a.name.localeCompare(b.name));
}

/** Returns what a language calls itself. @param {string} code */
function ownName(code) {
  return new Intl.DisplayNames([code, "en"], { type: "language" }).of(code) ?? code;
}

/** Returns the separators that a language has in numbers, or English ones if it is unknown.
 * @param {string} code */
export function numberSigns(code) {
  const format = new Intl.NumberFormat([code, "en"], { numberingSystem: "latn" });
  const parts = format.formatToParts(1234567.5);
  const sign = (/** @type {string} */ kind) => parts.find(({ type }) => type === kind)?.value ?? "";
  return { thousands: sign("group"), decimal: sign("decimal") };
}

/** Returns the code for a name in English or in the language itself, or for a code.
 * @param {string} typed */
export function languageCode(typed) {
  const wanted = folded(typed.trim());
  const known = knownLanguages().find((language) =>
    Object.values(language).some((each) => folded(each) === wanted),
  );
  const isCode =
    /^[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}$/.test(wanted) && languageName(wanted) !== wanted;
  return known?.code ?? (isCode ? Intl.getCanonicalLocales(wanted)[0] : undefined);
}
