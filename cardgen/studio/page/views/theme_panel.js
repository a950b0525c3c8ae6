// Edits what the whole deck shares: the title, the size, themes, colours, fonts and pictures.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { navigate, params } from "../core/router.js";
import { button, labelled, section, textField } from "../parts/controls.js";
import { colorsSection } from "./colors_panel.js";
import { designTitle } from "./design/design_topic.js";
import { pictureList } from "./picture_list.js";
import { colorDetails } from "./themes/color_details.js";
import { fontDetails, fontsSection } from "./themes/fonts.js";
import { detailsPanel } from "./themes/theme_details.js";
import { layerDetails, themeSection } from "./themes/theme_section.js";

/** @import { Game } from "../core/types.js" */

/** @param {Game} game */
export function themePanel(game) {
  const details = { fonts: fontDetails, colors: colorDetails, layers: layerDetails }[
    params.details
  ];
  if (details) return detailsPanel(game, details);
  return h(
    "aside.panel",
    { "data-scroll": `theme ${params.game}`, "aria-label": "The look of the deck" },
    section(
      "Game",
      titleField(game, "title", "Title"),
      titleField(game, "subtitle", "Subtitle"),
      keepSize(game),
      designButton(game),
    ),
    themeSection(game),
    fontsSection(game),
    colorsSection(game),
    pictureList(game),
  );
}

/** @param {Game} game @param {"title" | "subtitle"} key @param {string} label */
function titleField(game, key, label) {
  return labelled(
    label,
    textField(game[key], (text, seen) => edit("set_title", { key, text }, { seen }), {
      id: key,
      "data-setting": key,
    }),
  );
}

/** @param {Game} game */
function designButton(game) {
  const title = designTitle(game.settings.design);
  return button(
    title ? `Design: ${title}. Change it…` : "See your cards in other designs…",
    () => navigate({ tab: "game", topic: "design" }),
    { id: "open-design", class: "wide" },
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
