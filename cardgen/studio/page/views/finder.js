// Keeps the chosen card in view on every tab, and finds any card or part of the studio by a word.

import { h } from "../core/dom.js";
import { navigate, params } from "../core/router.js";
import { searchFor } from "../core/search.js";
import { currentCard, redraw, state } from "../core/state.js";
import { cardSide } from "../parts/card.js";
import { cardsFound } from "../parts/card_search.js";
import { hint, plural } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Card, Game } from "../core/types.js" */

/** @typedef {{key: string, label: Content, go: () => void}} Result */

const MOST_CARDS = 8;
/** Each place's name, the other words that people may try, and its address.
 * @type {[string, string, Record<string, string>][]} */
const PLACES = [
  ["Title, colours, fonts and themes", "subtitle color bold italic gradient", { tab: "" }],
  ["Design", "switch look places columns workbook newer save", { tab: "game", topic: "design" }],
  ["Layouts", "design template layers conditions front back align", { tab: "layout" }],
  ["The table of cards", "columns spreadsheet google sheets tally sort copies", { tab: "cards" }],
  ["The rules", "rulesheet text masthead cover", { tab: "rules", part: "" }],
  ["Hands and odds", "ranking wild ties tricks showdown", { tab: "rules", part: "hands" }],
  ["Shuffle and deal", "playtest draw fan", { tab: "rules", part: "deal" }],
  ["Decks and pieces", "size shape tokens tiles reference suits", { tab: "game", topic: "decks" }],
  ["Pictures and icons", "art images symbols packs credits", { tab: "game", topic: "pictures" }],
  ["Keywords and styles", "markup", { tab: "game", topic: "keywords" }],
  ["Languages", "translate translation", { tab: "game", topic: "languages" }],
  ["Print the cards", "paper pdf download reprint bleed duplex", { tab: "print", print: "" }],
  ["The box", "tuck sleeves", { tab: "print", print: "box" }],
  ["Shops and exports", "png svg tabletop simulator", { tab: "print", print: "export" }],
  ["Line up the backs", "printers calibrate offset", { tab: "print", print: "printer" }],
];

const search = { isOpen: false, typed: "", at: 0 };

/** @param {Game} game */
export function finder(game) {
  const card = currentCard(game);
  const opener = h(
    "button.chosen-card",
    {
      id: "find",
      type: "button",
      popovertarget: "finder",
      title: "Find a card or a setting (Ctrl+K)",
    },
    thumbnail(game, card),
    h("span.name", null, card.name),
    icon("search"),
  );
  /** @param {ToggleEvent} event */
  const onbeforetoggle = ({ newState }) => change({ isOpen: newState === "open", typed: "" });
  const results = search.isOpen ? resultsIn(game) : [];
  const props = { id: "finder", popover: true, role: "search", onbeforetoggle };
  return [opener, h("div.finder", props, field(results), search.isOpen && list(game, results))];
}

/** @param {Partial<typeof search>} changes */
function change(changes) {
  Object.assign(search, { at: 0 }, changes);
  redraw();
}

/** @param {Game} game @param {Card} card */
function thumbnail(game, card) {
  return h("span.small-card", { key: card.key }, cardSide(game, card, "front", { guides: "" }));
}

/** @param {Game} game @returns {Result[]} */
function resultsIn(game) {
  const isFound = searchFor(search.typed);
  const isNamed = (/** @type {Card} */ card) => Number(isFound([card.name]));
  const cards = cardsFound(game, search.typed).toSorted((a, b) => isNamed(b) - isNamed(a));
  const places = state.setup.editable && search.typed.trim() ? PLACES : [];
  return [
    ...cards.slice(0, MOST_CARDS).map((card) => ({
      key: card.key,
      label: [thumbnail(game, card), card.name],
      go: () => show(card),
    })),
    ...places
      .filter(([name, words]) => isFound([name, words]))
      .map(([name, , place]) => ({
        key: name,
        label: [h("span.small-card", null, icon("right")), name],
        go: () => navigate({ close: "", page: "", ...place }),
      })),
  ];
}

/** Chooses a card. From a tab that shows no cards, it goes to where that one is large.
 * @param {Card} card */
function show({ id }) {
  const showsCards = ["", "layout", "cards"].includes(params.tab) || params.topic === "languages";
  navigate({
    card: id,
    search: "",
    design: "",
    ...(!showsCards && { tab: "", close: "1", page: "" }),
  });
}

/** @param {Result} result */
function pick(result) {
  document.getElementById("finder")?.hidePopover();
  result.go();
}

/** @param {Result[]} results */
function field(results) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: results.length - 1 }[event.key];
    if (!results.length || (step === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === undefined) pick(results[search.at] ?? results[0]);
    else change({ at: (search.at + step) % results.length });
  };
  return h("input", {
    id: "find-words",
    autofocus: true,
    autocomplete: "off",
    placeholder: state.setup.editable ? "Find a card or a setting" : "Find a card",
    role: "combobox",
    "aria-label": "Find",
    "aria-controls": "found",
    "aria-expanded": results.length > 0,
    "aria-activedescendant": results.length ? `found-${search.at}` : undefined,
    value: search.typed,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      change({ typed: target.value }),
    onkeydown,
  });
}

/** @param {Game} game @param {Result[]} results */
function list(game, results) {
  const options = results.map((result, index) => {
    const props = { id: `found-${index}`, role: "option", "aria-selected": index === search.at };
    return h("li", { ...props, key: result.key, onclick: () => pick(result) }, result.label);
  });
  const more = cardsFound(game, search.typed).length - MOST_CARDS;
  return [
    results.length
      ? h("ul", { id: "found", role: "listbox", "aria-label": "Found" }, options)
      : hint("Nothing has those words."),
    more > 0 && hint(`Type to search ${plural(more, "more card")}.`),
  ];
}
