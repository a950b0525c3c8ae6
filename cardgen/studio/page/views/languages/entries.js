// Sorts all that there is to translate into parts, as entries that know how to save themselves.

import { edit } from "../../core/edits.js";
import { preflight } from "../../parts/diagnostics.js";
import { saveSetting, settingAt } from "../../parts/game_settings.js";

/** @import { Game } from "../../core/types.js" */

/**
 * @typedef {object} Translations What the server lists.
 * @property {string} language
 * @property {{originals: string[], original: string, text: string, isMissing: boolean}[]} [keywords]
 * @property {{table: string, rows: string[], column: string, heading: string, original: string, text: string, isChoice: boolean, cards: string[]}[]} cells
 * @property {{original: string, text: string, isHand: boolean, isUnused: boolean}[]} texts
 * @property {{key: string, originals: string[], texts: string[], isHand: boolean}[]} words
 * @property {string} rules The original's.
 * @property {number} [rulesLeft] The passages that are unchanged in the translation, or missing.
 */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} original
 * @property {string} text Its translation, or blank.
 * @property {(text: string, seen: number) => unknown} save
 * @property {boolean} [isMissing] It has a text, but only for a part of the original.
 * @property {string} [about] Where it prints.
 * @property {string[]} [cards] The ids of the cards that have it.
 * @property {string} [setting]
 */

const TITLES = { title: "Title", subtitle: "Subtitle", note: "Note" };
/** @type {Record<string, string>} */
const SIGNS = {
  thousands: "Between thousands, as in 1,000",
  decimal: "Before decimals, as in 0.5",
};

/** @param {Game} game @param {Translations} listed @returns {Entry[]} */
export function cellEntries(game, { cells }) {
  const names = new Map(game.cards.map(({ id, name }) => [id, name]));
  return cells.map(({ table, rows, column, heading, original, text, isChoice, cards }) => ({
    key: `${table} ${rows[0]} ${column} ${isChoice ? original : ""}`,
    original,
    text,
    cards,
    about: isChoice
      ? heading
      : `${heading} · ${cards.length > 1 ? `${cards.length} cards` : names.get(cards[0])}`,
    save: (text, seen) => {
      const values = { table, rows, column, original, text, is_choice: isChoice };
      return edit("translate_cells", values, { seen, quiet: true });
    },
  }));
}

/** Lists the game's keywords. Those that print alike share an entry.
 * @param {Translations} listed @returns {Entry[]} */
export function keywordEntries({ keywords = [] }) {
  return keywords.map(({ originals: [first, ...others], ...entry }) => ({
    ...entry,
    key: `keyword ${first}`,
    about: others.length ? "These print alike, so list their words together" : undefined,
    save: (text, seen) =>
      edit("translate_keyword", { original: first, text }, { seen, quiet: true }),
  }));
}

/** @param {Entry} entry */
export function isMissing(entry) {
  return entry.isMissing || !entry.text;
}

/** Lists the title and the layouts' fixed texts, or else the names of the hands.
 * @param {Game} game @param {Translations} listed @param {boolean} ofHands @returns {Entry[]} */
export function textEntries(game, { texts, language }, ofHands) {
  const titles = Object.entries(ofHands ? {} : TITLES).map(([key, about]) => {
    const path = ["languages", language, key];
    /** @type {Entry["save"]} */
    const save = (text, seen) => saveSetting(path, text.trim() || null, about, seen);
    const [original = "", text = ""] = [game.settings[key], settingAt(game, path)];
    return { key, about, original, text, save, setting: `languages.x.${key}` };
  });
  const fixed = texts
    .filter(({ isHand }) => isHand === ofHands)
    .map(({ original, text, isUnused }) => ({
      key: `text ${original}`,
      original,
      text,
      about: isUnused ? "No longer printed" : undefined,
      setting: "languages.x.texts",
      /** @type {Entry["save"]} */
      save: (text, seen) => edit("translate_text", { original, text }, { seen, quiet: true }),
    }));
  return [...titles.filter(({ original, text }) => original || text), ...fixed];
}

/** Lists cardgen's own words: `all`, or the signs in numbers and what this game prints.
 * @param {Translations} listed @param {boolean} all @returns {Entry[]} */
export function wordEntries({ words }, all) {
  const printed = new Set(preflight().diagnostics.flatMap(({ words }) => words ?? []));
  return words
    .filter(({ key, texts }) => all || texts.length || printed.has(key) || key in SIGNS)
    .filter(({ isHand }) => !isHand)
    .flatMap(formsOf);
}

/** Lists the hands, best first. The lowest is one of cardgen's words until the game names it.
 * @param {Game} game @param {Translations} listed @returns {Entry[]} */
export function handEntries(game, listed) {
  const lowest = listed.words.filter(({ isHand }) => isHand).flatMap(formsOf);
  return [...textEntries(game, listed, true), ...lowest];
}

/** @param {Translations["words"][number]} word @returns {Entry[]} */
function formsOf({ key, originals, texts }) {
  return originals.map((original, form) => ({
    key: `word ${key} ${form}`,
    original,
    // Many languages have the English signs, so those are never missing.
    text: texts[form] ?? texts[0] ?? (key in SIGNS ? original : ""),
    about: originals.length > 1 ? ["For one", "For several"][form] : aboutSign(key, texts[0]),
    setting: "languages.x.words",
    /** @type {Entry["save"]} */
    save: (text, seen) => edit("translate_word", { key, form, text }, { seen, quiet: true }),
  }));
}

/** @param {string} key @param {string} [sign] */
function aboutSign(key, sign = "") {
  return key in SIGNS ? SIGNS[key] + (/^\s+$/.test(sign) ? ". It is now a space" : "") : undefined;
}
