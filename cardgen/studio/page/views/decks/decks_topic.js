// Shows the Game tab's topic Decks: each deck with its size and layouts, and its commands.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { navigate } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { redraw } from "../../core/state.js";
import { cardSide } from "../../parts/card.js";
import { button, hint, plural } from "../../parts/controls.js";
import { askForName } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { addDeck } from "./add_deck.js";
import { countOf, editCombination } from "./combinations.js";
import { changeSize, deckMenu, deckProps, moreSettings } from "./more_settings.js";
import { addReferenceCard } from "./reference_card.js";
import { sizeLabel } from "./size_fields.js";

/** @import { Card, Combination, Deck, DeckSettings, Game } from "../../core/types.js" */

/** @param {Game} game */
export function decksTopic(game) {
  /** @type {DeckSettings[] | null} */
  const described = resource("/api/decks").value;
  if (!described) return h("div.empty", { "aria-busy": true }, "Reading the decks…");
  const add = async () => goTo(await addDeck(game));
  return [
    h(
      "div.wrapping",
      null,
      hint("A deck is any set of pieces of one size: cards, tokens, tiles or a mat."),
      button([icon("add"), "Add a deck"], add, { id: "add-deck", class: "primary at-end" }),
    ),
    game.decks.map((deck) => {
      const settings = described.find(({ name }) => name === deck.name);
      return settings && deckSection(game, deck, settings);
    }),
  ];
}

/** Brings a deck into view, with the focus. @param {string | null | undefined} name */
function goTo(name) {
  if (!name) return;
  focusSoon(`cards-of-${name}`);
  redraw();
}

/** @param {Game} game @param {Deck} deck @param {DeckSettings} settings */
function deckSection(game, deck, settings) {
  const cards = game.cards.filter((card) => card.deck === deck.name);
  const layouts = [...game.layouts.map((name) => [name]), ["", "Plain white"]];
  const size = button(
    [sizeLabel(settings.sizes[0]), icon("right")],
    () => changeSize(settings, 0),
    deckProps(settings, "sizes"),
  );
  const showCards = () =>
    navigate({ tab: "cards", table: `${deck.name}/cards`, card: cards[0].id, from: "" });
  return h(
    "section.deck-settings",
    { key: deck.name, "aria-label": deck.title },
    h(
      "div.sides",
      { "aria-hidden": true, class: deck.ratio > 1.1 && "wide" },
      ["front", "back"].map((side) => cardSide(game, cards[0], side, { guides: "" })),
    ),
    h(
      "div.wrapping",
      null,
      h(
        "div",
        null,
        h("h3", { ondblclick: () => void rename(deck) }, deck.title),
        hint(contents(deck, cards)),
      ),
      button("Edit the cards", showCards, { id: `cards-of-${deck.name}`, class: "at-end" }),
      popupMenu(`deck-${deck.name}`, `More for ${deck.title}`, () => commands(deck, settings)),
    ),
    h(
      "div.fields",
      null,
      h("div.labelled", null, h("span", null, "Shape and size"), size),
      deckMenu(settings, "layout", "Layout of the fronts", layouts),
      deckMenu(settings, "back", "Layout of the backs", layouts),
    ),
    deck.isBackBorrowed && borrowedBack(settings),
    settings.combinations.map((combination) => combinationLine(settings, combination)),
    moreSettings(settings),
  );
}

/** @param {Deck} deck @param {Card[]} cards */
function contents(deck, cards) {
  /** @param {boolean} isReference */
  const copies = (isReference) =>
    cards.reduce((sum, card) => sum + (!!card.isReference === isReference ? card.count : 0), 0);
  const reference = copies(true) ? ` and ${plural(copies(true), "reference card")}` : "";
  return plural(copies(false), deck.noun) + reference;
}

/** @param {DeckSettings} deck */
function borrowedBack({ name, back }) {
  const keep = () => edit("set_deck_setting", { deck: name, key: "back", value: back });
  return hint(
    "This is the back of the cards. It is left out when the piece is tiled over several sheets. ",
    button("Print it anyway", keep, { class: "link" }),
  );
}

/** @param {Deck} deck @param {DeckSettings} settings
 * @returns {import("../../parts/popup_menu.js").MenuItem[]} */
function commands(deck, settings) {
  const remove = async () => {
    if (!(await edit("delete_deck", { deck: deck.name }))) return;
    focusSoon("add-deck");
    redraw();
  };
  return [
    { label: "Rename…", run: () => rename(deck) },
    {
      label: "Duplicate…",
      run: () =>
        askForDeckName(deck, "copy_deck", {
          title: "A copy of the deck",
          verb: "Duplicate",
          value: `${deck.title} 2`,
        }),
    },
    "-",
    {
      label: "Add a reference card…",
      run: () => addReferenceCard(deck.name),
      props: deckProps(settings, "reference"),
    },
    settings.kind === "inline" && {
      label: "Add every combination of some lists…",
      run: () => editCombination(settings),
    },
    "-",
    { label: "Delete the deck", run: remove },
  ];
}

/** @param {DeckSettings} deck @param {Combination} combination */
function combinationLine(deck, combination) {
  const { row, lists } = combination;
  const names = lists.map(({ column, items }) => `${column} (${items.length})`).join(" × ");
  const split = () => edit("split_combination", { table: `${deck.name}/cards`, row });
  return h(
    "div.wrapping.combination",
    { key: row },
    `Every combination of ${names}: ${countOf(lists).toLocaleString("en")} different`,
    button("Change the lists", () => editCombination(deck, combination), { class: "at-end" }),
    popupMenu(`combination-${row}`, "More for this combination", () => [
      { label: "Give each card a row of its own", run: split },
    ]),
  );
}

/** @param {Deck} deck */
function rename(deck) {
  const question = { title: "Rename the deck", verb: "Rename", value: deck.title };
  return askForDeckName(deck, "rename_deck", question);
}

/** @param {Deck} deck @param {string} editName
 * @param {{title: string, verb: string, value: string}} question */
async function askForDeckName(deck, editName, question) {
  const valuesFor = (/** @type {string} */ name) => ({ deck: deck.name, name });
  goTo((await askForName({ ...question, label: "Name" }, editName, valuesFor))?.element);
}
