// Lists what can be put into a text: the game's icons, its styles, and a new icon.

import { edit } from "../core/edits.js";
import { folded } from "../core/search.js";
import { state } from "../core/state.js";
import { PICTURES, chooseFiles } from "../parts/file_picker.js";
import { pickIcon } from "../parts/icon_picker.js";
import { icon } from "../parts/icons.js";
import { artThumbnail } from "../views/picture_list.js";
import { iconMark, toggleStyle, typeOver } from "./marks.js";

/** @import { Content } from "../core/dom.js" */
/** @import { TextField } from "./marks.js" */

/**
 * @typedef {object} Choice
 * @property {string} key
 * @property {Content} picture
 * @property {string} label
 * @property {boolean} [isPrefix] Its name starts with what was typed.
 * @property {(field: TextField, start: number, end: number) => unknown} use
 */

const MOST_ICONS = 60;

export function iconNames() {
  return state.snapshot?.game?.art ?? [];
}

/** Returns the styles that a field can take. The rules take none. @param {TextField} field */
export function styleNames(field) {
  const styles = state.snapshot?.game?.settings.styles ?? {};
  return field.matches("#markdown") ? [] : Object.keys(styles);
}

/** Returns the icons whose names have some letters, with those that start with them first.
 * @param {string} typed @returns {Choice[]} */
export function iconChoices(typed) {
  const wanted = folded(typed);
  const found = iconNames().filter((name) => folded(iconMark(name)).includes(wanted));
  /** @param {string} name */
  const rank = (name) => (folded(name) === wanted ? 0 : folded(name).startsWith(wanted) ? 1 : 2);
  // A deck's worth of cards' own pictures would bury the icons that are meant for texts.
  const ofCards = new Set(state.snapshot?.game?.cards.map(({ id }) => `${id}-picture`));
  return found
    .filter((name) => !ofCards.has(name) || !rank(name))
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, MOST_ICONS)
    .map((name) => ({
      key: `icon ${name}`,
      picture: artThumbnail(name),
      label: name,
      isPrefix: rank(name) < 2,
      use: (field, start, end) => typeOver(field, start, end, iconMark(name)),
    }));
}

/** @param {TextField} field @returns {Choice[]} */
export function styleChoices(field) {
  return styleNames(field).map((name) => ({
    key: `style ${name}`,
    picture: icon("text"),
    label: `Style: ${name}`,
    use: () => toggleStyle(field, name),
  }));
}

/** Returns the choice that opens the library of icons. @param {string} typed @returns {Choice} */
export function findIconChoice(typed) {
  return {
    key: "find",
    picture: icon("find"),
    label: typed ? `Find “${typed}”…` : "Find an icon…",
    async use(field, start, end) {
      const text = field.value;
      const chosen = await pickIcon({ words: typed });
      const name = chosen && (await edit("add_icon", { icon: chosen.id }))?.element;
      // The picker took the focus, so the field was saved, and may have lost its outer spaces.
      if (!name || !field.isConnected || field.value.trim() !== text.trim()) return;
      if (field.value !== text) typeOver(field, 0, field.value.length, text);
      typeOver(field, start, end, iconMark(name));
    },
  };
}

/** @type {Choice} */
export const NEW_ICON = {
  key: "new",
  picture: icon("add"),
  label: "Add from a file…",
  async use(field, start, end) {
    const text = field.value;
    const files = await chooseFiles(PICTURES, true);
    const name = files.length > 0 && (await edit("add_art", {}, { files }))?.element;
    // The user may have gone on meanwhile.
    const isWaiting = field === document.activeElement && field.value === text;
    if (name && isWaiting) typeOver(field, start, end, iconMark(name));
  },
};
