// Builds labelled controls that each change one setting of the game file.

import { edit } from "../core/edits.js";
import { labelled, textField } from "./controls.js";

/** @import { Game } from "../core/types.js" */
/** @import { Props } from "./controls.js" */

/** The keys that lead to a setting, as in ["decks", "items", "paper"].
 * @typedef {(string | number)[]} Path */

/** @param {Game} game @param {Path} path @returns {any} Undefined if it is not set. */
export function settingAt(game, path) {
  return path.reduce((value, key) => value?.[key], game.settings);
}

/** Saves a setting. Null removes it.
 * @param {Path} path @param {unknown} value @param {string} label @param {number} [seen] */
export function saveSetting(path, value, label, seen) {
  return edit("set_setting", { path, value, what: `“${label}”` }, { seen });
}

/** Returns the attributes by which a setting's control can be found. @param {Path} path */
export function settingProps(path) {
  const keys = path.map((key) => String(key).replace(/[.\s]/g, "_"));
  return { id: `setting-${keys.join("-")}`, "data-setting": keys.join(".") };
}

/** Returns a text field. Left blank, it removes the setting.
 * @param {Game} game @param {Path} path @param {string} label
 * @param {Props} [props] @param {(typed: string) => unknown} [parse] */
export function textSetting(game, path, label, props = {}, parse = (typed) => typed) {
  /** @param {string} typed @param {number} seen */
  const save = (typed, seen) =>
    saveSetting(path, typed.trim() ? parse(typed.trim()) : null, label, seen);
  const value = String(settingAt(game, path) ?? "");
  return labelled(label, textField(value, save, { ...settingProps(path), ...props }));
}
