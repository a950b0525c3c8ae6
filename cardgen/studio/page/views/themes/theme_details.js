// Shows one part of the theme in full, in place of the panel beside the deck.

import { h } from "../../core/dom.js";
import { resource } from "../../core/fetch_cache.js";
import { params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { button, hint } from "../../parts/controls.js";
import { icon } from "../../parts/icons.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game } from "../../core/types.js" */

/** @typedef {{regular: string, bold?: string, italic?: string, bold_italic?: string}} FontFamily */
/**
 * @typedef {object} Gradient
 * @property {(string | string[])[]} stops Colours, or pairs of a position and a colour.
 * @property {"linear" | "radial"} [type]
 * @property {string} [angle]
 * @property {string[]} [center]
 * @property {string} [radius]
 */
/**
 * @typedef {object} Theme The theme in view, over the default one.
 * @property {Record<string, string | Gradient>} colors
 * @property {Record<string, string | FontFamily | (string | FontFamily)[]>} fonts
 * @property {boolean | null} grey_pictures
 * @property {string[]} hide
 * @property {string[]} show
 * @property {[string, "hide" | "show"][]} layers The names that each list could take.
 * @property {string[]} builtInColors
 * @property {string[]} builtInFonts
 */

let openerId = "";

/** @returns {Theme | null} */
export function themeInView() {
  return resource("/api/theme").value;
}

/** @param {"fonts" | "colors" | "layers"} details @param {string} opener It gets the focus back. */
export function openDetails(details, opener) {
  openerId = opener;
  focusSoon("close-details");
  setParams({ details });
}

/** @param {Game} game @param {(game: Game, theme: Theme) => Content} view */
export function detailsPanel(game, view) {
  const theme = themeInView();
  const close = () => {
    focusSoon(openerId);
    setParams({ details: "", color: "" });
  };
  return h(
    "aside.panel.theme-details",
    { key: params.details, "aria-label": `The theme ${game.theme}` },
    h(
      "div.toolbar",
      null,
      button([icon("back"), "Back"], close, { id: "close-details" }),
      hint(`The theme “${game.theme}”`),
    ),
    theme && view(game, theme),
  );
}
