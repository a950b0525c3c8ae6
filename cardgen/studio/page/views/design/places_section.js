// Asks what each column of a deck is for, and which colour each kind of card has.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { navigate, params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { cardSide } from "../../parts/card.js";
import { columnChooser } from "../../parts/column_chooser.js";
import { button, hint, labelled, menu, pickerField } from "../../parts/controls.js";
import { swatch } from "../../parts/swatch.js";

/** @import { Card, Game } from "../../core/types.js" */
/** @import { Column } from "../../parts/column_chooser.js" */

/** @typedef {{value: string, color: string, hex: string}} Kind A blank one is all others. */
/**
 * @typedef {object} PlacedDeck
 * @property {string} name
 * @property {string} title Blank for the deck of the top level.
 * @property {string[]} path
 * @property {boolean} isUsual Whether a change of design is for it, unless the user says otherwise.
 * @property {boolean} hasPlaces
 * @property {Column[]} columns
 * @property {Record<string, string>} uses
 * @property {string} color
 * @property {Kind[]} kinds
 * @property {string[]} telling The ids of a few of its cards, which show most of it.
 */

/** Goes to where a table's columns get their places. @param {string} table Its id. */
export function showPlaces(table) {
  focusSoon("places-heading");
  navigate({ tab: "game", topic: "design", table });
}

/** @param {Game} game @param {string} table Its id. */
export function hasPlaces(game, table) {
  const [name, part] = table.split("/");
  return part === "cards" && Boolean(game.decks.find((deck) => deck.name === name)?.hasPlaces);
}

/** @param {Game} game @param {PlacedDeck} deck @returns {Card[]} */
export function tellingCards(game, deck) {
  const own = game.cards.filter((card) => card.deck === deck.name);
  const telling = deck.telling.flatMap((id) => own.filter((card) => card.id === id));
  return telling.length ? telling : game.cards.slice(0, 1);
}

/** @param {Game} game @param {PlacedDeck[]} decks @param {Record<string, string>} palette */
export function placesSection(game, decks, palette) {
  const deck = decks.find(({ name }) => `${name}/cards` === params.table) ?? decks[0];
  const options = decks.map(({ name, title }) => [`${name}/cards`, title || "Main"]);
  const pick = (/** @type {string} */ table) => setParams({ table });
  /** @param {object} changes */
  const change = (changes) => edit("set_places", { deck: deck.name, ...changes });
  const cards = tellingCards(game, deck).map((card) =>
    h("div", { key: card.key }, cardSide(game, card, "front", { guides: "", isFirst: true })),
  );
  const setting = [...deck.path.map((key) => key.replace(/[.\s]/g, "_")), ""].join(".");
  return h(
    "section.places",
    { key: "places" },
    h(
      "div.wrapping",
      null,
      h("h3", { id: "places-heading", tabindex: -1 }, "What each column is for"),
      decks[1] &&
        labelled("Deck", menu(options, `${deck.name}/cards`, pick, { id: "places-deck" })),
    ),
    h("div.telling-cards", { "aria-hidden": true }, cards),
    columnChooser(`places-${deck.name}`, deck.columns, deck, change, {
      setting: `${setting}places`,
      afterColor: kindColors(deck, palette, `${setting}defaults_by`),
    }),
  );
}

/** @param {PlacedDeck} deck @param {Record<string, string>} palette @param {string} setting */
function kindColors(deck, palette, setting) {
  if (!deck.kinds.length) return hint("Each cell of that column is a colour itself.");
  /** @param {Kind} kind @param {number} index */
  const row = ({ value, color, hex }, index) => {
    const label = value || (deck.color ? "Any other" : "All cards");
    /** @param {string} chosen @param {number} [seen] */
    const save = (chosen, seen) =>
      edit("set_kind_color", { deck: deck.name, kind: value, color: chosen }, { seen });
    const props = {
      id: `kind-color-${index}`,
      style: { background: hex },
      "data-setting": setting,
    };
    const presets = Object.entries(palette).map(([name, shade]) =>
      button(null, () => save(name), {
        title: name,
        "aria-label": `${label}: ${name}`,
        "aria-pressed": name === color,
        style: { background: shade },
      }),
    );
    return h(
      "li",
      { key: value },
      swatch(value, pickerField("color", hex, save, props), label),
      h("span.presets", null, presets),
    );
  };
  return h("ul.kind-colors", null, deck.kinds.map(row));
}
