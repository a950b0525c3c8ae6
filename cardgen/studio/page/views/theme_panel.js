// Edits what the whole deck shares: the title, the size, themes, colours, fonts and pictures.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { params, setParams } from "../core/router.js";
import { button, labelled, menu, section, textField } from "../parts/controls.js";
import { askForName } from "../parts/dialog.js";
import { FONTS, fileName, withChosenFile } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import { colorsSection } from "./colors_panel.js";
import { pictureList } from "./picture_list.js";

/** @import { Game } from "../core/types.js" */

const OWN_FONT = "/";
/** @type {Record<string, string>} */
const FONT_ROLES = { display: "Titles", body: "Text", label: "Small labels" };

/** @param {Game} game */
export function themePanel(game) {
  return h(
    "aside.panel",
    { "data-scroll": `theme ${params.game}`, "aria-label": "The look of the deck" },
    section(
      "Game",
      titleField(game, "title", "Title"),
      titleField(game, "subtitle", "Subtitle"),
      keepSize(game),
    ),
    section("Theme", themes(game)),
    section(
      "Fonts",
      Object.keys(game.fonts).map((role) => fontMenu(game, role)),
    ),
    colorsSection(game),
    pictureList(game),
  );
}

/** @param {Game} game @param {"title" | "subtitle"} key @param {string} label */
function titleField(game, key, label) {
  return labelled(
    label,
    textField(game[key], (text, seen) => edit("set_title", { key, text }, { seen }), { id: key }),
  );
}

/** Offers to save the size in view, which until then applies only to viewing and printing.
 * @param {Game} game */
function keepSize(game) {
  const deck = game.decks.find(({ size, isOwnSize }) => size === game.size && !isOwnSize);
  if (!deck) return null;
  const card = game.cards.find((each) => each.deck === deck.name)?.key;
  return button(
    `Keep “${game.size}” as the size of the cards`,
    () => edit("set_size", { card, size: game.size }),
    { id: "keep-size", class: "wide" },
  );
}

/** @param {Game} game */
function themes(game) {
  const add = async () => {
    const label = `Its name. It starts out like “${game.theme}”.`;
    const question = { title: "A new theme", label, verb: "Add the theme" };
    const result = await askForName(question, "add_theme", (name) => ({ name }));
    if (result) setParams({ theme: result.element ?? "" });
  };
  const chips = game.themes.map((theme) =>
    button(theme, () => setParams({ theme }), {
      id: `theme-${theme}`,
      "aria-pressed": theme === game.theme,
    }),
  );
  return h("div.chips", null, chips, button([icon("add"), "New"], add, { id: "new-theme" }));
}

/** @param {Game} game @param {string} role */
function fontMenu(game, role) {
  const families = [...new Set([...game.families, game.fonts[role]])].map((name) => [
    name,
    fileName(name),
  ]);
  /** @param {string} family */
  const pick = (family) =>
    family === OWN_FONT
      ? withChosenFile(FONTS, (file) => edit("set_font", { role }, { file }))
      : edit("set_font", { role, family });
  return labelled(
    FONT_ROLES[role] ?? role,
    menu([...families, [OWN_FONT, "A font file of mine…"]], game.fonts[role], pick, {
      id: `font-${role}`,
    }),
  );
}
