// Builds the pickers of colours: for one of the theme's, and for the one in a card's own cell.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { pickerField } from "./controls.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Card, Game } from "../core/types.js" */
/** @import { Props, Save } from "./controls.js" */

/** @param {string[]} shades One, several for a gradient, or none. @param {Save} save
 * @param {Props} props */
function picker(shades, save, props) {
  const [first = "#ffffff"] = shades;
  const style = { background: shades.length ? `linear-gradient(${[first, ...shades]})` : "" };
  return pickerField("color", first, save, { style, ...props });
}

/** @param {Game} game @param {string} name @param {string} [id] */
export function themeColorPicker(game, name, id = `color-${name}`) {
  const shades = game.colors.find((color) => color.name === name)?.shades ?? [];
  return picker(shades, (value, seen) => edit("set_color", { name, value }, { seen }), { id });
}

/** @param {Card} card @param {string} column @param {Props} [props] */
export function cardColorPicker(card, column, props) {
  const shade = card.colors?.[column];
  return picker(
    shade ? [shade] : [],
    (value, seen) => edit("set_card_color", { card: card.key, column, value }, { seen }),
    { id: `card-color-${card.key}-${column}`, ...props },
  );
}

/** Labels a picker with what it paints.
 * @param {string} key @param {Content} field @param {Content} label @param {string} [detail] */
export function swatch(key, field, label, detail) {
  return h(
    "label.swatch",
    { key },
    field,
    h("span", null, label, detail && h("small", null, detail)),
  );
}
