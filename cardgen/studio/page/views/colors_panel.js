// Lists the theme's colours by what they paint, for the whole game or for one side of a card.

import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { headingOf } from "../parts/column_headings.js";
import { button, hint, plural, section } from "../parts/controls.js";
import { cardColorPicker, swatch, themeColorPicker } from "../parts/swatch.js";
import { openDetails } from "./themes/theme_details.js";

/** @import { Card, ColorUse, ColorUses, Game, Side } from "../core/types.js" */

/** Each place's heading, and what it is called in a sentence. @type {Record<string, string[]>} */
const PLACES = {
  cards: ["Particular cards", ""],
  fronts: ["Fronts", "fronts"],
  backs: ["Backs", "backs"],
  box: ["Box", "box"],
  rulesheet: ["Rulesheet", "rulesheet"],
  reference: ["Reference cards", "reference cards"],
};
// People look for these under each place that has them, and not just under the first.
const LEADING_ROLES = ["background", "headings", "panels"];
// Under other places, all but the leading colours are folded away.
const LISTED_IN_FULL = ["cards", "fronts", "backs"];
const MOST_NAMES = 3;
const MOST_CARD_SWATCHES = 24;

/** @returns {ColorUses | null} */
function colorUses() {
  return resource("/api/colors", {}, { slow: true }).value;
}

/** @param {Game} game */
export function colorsSection(game) {
  const uses = colorUses();
  const groups = Object.keys(PLACES).map((place) => uses && placeGroup(game, uses, place));
  return section(
    "Colours",
    hint(`A change goes into the theme “${game.theme}”.`),
    groups,
    !uses && h("p.hint", { "aria-busy": true }, "Finding what each one paints…"),
    button("Names, gradients and new colours", () => openDetails("colors", "more-colors"), {
      id: "more-colors",
      class: "link",
    }),
  );
}

/** @param {Game} game @param {Card} card @param {Side} side */
export function sideColorsSection(game, card, side) {
  const uses = colorUses();
  if (!uses) return null;
  const place = card.isReference ? "reference" : `${side.side}s`;
  const own = pickableColumns(card, uses).map((column) => cardSwatch(card, column, true));
  const isChosen = (/** @type {ColorUse} */ { places }) => places.cards?.cards.includes(card.id);
  const onSide = uses.colors.filter(({ name }) => side.colors.includes(name));
  const chosen = onSide.filter((color) => isChosen(color) && !hasCardSwatch(game, uses, color));
  const shared = onSide.filter((color) => !isChosen(color) && place in color.places);
  const swatches = [
    ...(side.side === "front" || chosen.length ? own : []),
    ...chosen.map((color) => themeSwatch(game, color, "cards")),
    ...byProminence(shared, place).map((color) =>
      themeSwatch(game, color, place, { namesPlace: true }),
    ),
  ];
  return swatches.length > 0 && section("Colours on this side", h("div.swatches", null, swatches));
}

/** @param {Game} game @param {ColorUses} uses @param {string} place */
function placeGroup(game, uses, place) {
  const isCards = place === "cards";
  const here = uses.colors.filter(({ places }) => place in places);
  const colors = isCards
    ? here.filter((color) => !hasCardSwatch(game, uses, color))
    : byProminence(here, place);
  const isMain = (/** @type {ColorUse} */ color) =>
    isLeading(color, place) ||
    (LISTED_IN_FULL.includes(place) && homeOf(color) === place && !isSlight(color, place));
  const list = (/** @type {ColorUse[]} */ some) =>
    h(
      "div.swatches",
      null,
      some.map((color) => themeSwatch(game, color, place, { isRepeat: homeOf(color) !== place })),
    );
  const more = colors.filter((color) => !isMain(color));
  const eachCard = isCards && cardSwatches(game, uses);
  if (!colors.length && !eachCard) return null;
  return h(
    "div.color-group",
    { id: `colors-${place}`, role: "group", "aria-label": PLACES[place][0] },
    h("h3", null, PLACES[place][0]),
    eachCard,
    list(colors.filter(isMain)),
    more.length > 0 && h("details", null, h("summary", null, `${more.length} more`), list(more)),
    isCards &&
      hint("A card keeps its colours wherever it is shown, as in the rules or on the box."),
  );
}

/** Lists each card's own colours, or says where they are if there are too many.
 * @param {Game} game @param {ColorUses} uses */
function cardSwatches(game, uses) {
  const all = game.cards.flatMap((card) =>
    pickableColumns(card, uses).map((column) => ({ card, column })),
  );
  const owners = new Set(all.map(({ card, column }) => ownerOf(card, column)));
  if (owners.size > MOST_CARD_SWATCHES) return hint("To colour just one card, click it.");
  const alike = Map.groupBy(all, ({ card, column }) => `${ownerOf(card, column)} ${column}`);
  const swatches = [...alike.values()].map(([{ card, column }]) => cardSwatch(card, column));
  return swatches.length > 0 && h("div.swatches.short", null, swatches);
}

/** Lists the columns whose colour shows on a card, or would once it had one.
 * @param {Card} card @param {ColorUses} uses */
function pickableColumns({ id, colors = {} }, uses) {
  const shown = Object.hasOwn(uses.columns, id) ? uses.columns[id] : [];
  return Object.keys(colors).filter((name) => !colors[name] || shown.includes(name));
}

/** Returns a key for what a card's swatch changes: the card, or all those of its suit.
 * @param {Card} card @param {string} column */
function ownerOf({ key, deck, colorOwners }, column) {
  return colorOwners ? `${deck} ${colorOwners[column]}` : key;
}

/** Tells whether a colour is just what one card or suit names, so that its own swatch serves.
 * @param {Game} game @param {ColorUses} uses @param {ColorUse} color */
function hasCardSwatch(game, uses, { name, places }) {
  const ids = new Set(places.cards.cards);
  const cards = game.cards.filter(({ id }) => ids.has(id));
  const [first] = cards;
  const [shade] = game.colors.find((color) => color.name === name)?.shades ?? [];
  /** @param {string} column */
  const serves = (column) =>
    first.colors?.[column] === shade &&
    cards.every((card) => ownerOf(card, column) === ownerOf(first, column));
  return first && pickableColumns(first, uses).some(serves);
}

/** @param {Card} card @param {string} column @param {boolean} [isAlone] No others are listed. */
function cardSwatch(card, column, isAlone) {
  const detail = Object.keys(card.colors ?? {}).length > 1 ? headingOf(column) : undefined;
  const owner = card.colorOwners?.[column];
  const [name, inFull] = owner ? [owner, `All ${owner} cards`] : [card.name, `${card.name} only`];
  const key = `${ownerOf(card, column)} ${column}`;
  return swatch(key, cardColorPicker(card, column), isAlone ? inFull : name, detail);
}

/** Returns a swatch that says what it paints in a place, and where else it paints.
 * @param {Game} game @param {ColorUse} color @param {string} place
 * @param {{isRepeat?: boolean, namesPlace?: boolean}} [options] It `isRepeat` if the colour has
 *   its main swatch under another place. It `namesPlace` where no heading does. */
function themeSwatch(game, { name, places }, place, { isRepeat, namesPlace } = {}) {
  const { roles, cards } = places[place];
  const what = `${roles}` === "icons" ? "an icon among words" : roleNames(roles);
  const others = Object.keys(PLACES).filter((each) => each !== place && each in places);
  const also = others.map((each) => placeName(game, each, places[each].cards));
  const isNamed = place !== "cards" && (namesPlace || cards.length > 0);
  const details = [
    place === "cards" && what,
    !game.colors.some((color) => color.name === name) && "like the backs, until you pick one",
    isNamed && `on ${placeName(game, place, cards)}`,
    also.length > 0 && `also ${also.join(", ")}`,
  ];
  const label = place === "cards" ? cardNames(game, cards) : what[0].toUpperCase() + what.slice(1);
  return swatch(
    name,
    themeColorPicker(game, name, isRepeat ? `color-${name}-${place}` : undefined),
    [label, " ", h("small.name", null, name)],
    details.filter(Boolean).join(" · "),
  );
}

/** @param {string[]} roles The most prominent first. */
function roleNames(roles) {
  return roles.length > 2 ? `${roles[0]} and more` : roles.join(" and ");
}

/** @param {Game} game @param {string} place @param {string[]} cards Blank for all. */
function placeName(game, place, cards) {
  if (place === "cards") return cardNames(game, cards);
  const name = PLACES[place][1];
  return cards.length ? plural(cards.length, name.slice(0, -1)) : name;
}

/** @param {Game} game @param {string[]} ids */
function cardNames(game, ids) {
  const shown = ids.length > MOST_NAMES + 1 ? ids.slice(0, MOST_NAMES - 1) : ids;
  const names = shown.map((id) => game.cards.find((card) => card.id === id)?.name).join(", ");
  return shown === ids ? names : `${names} and ${ids.length - shown.length} more`;
}

/** Returns the place under which a colour is listed first. @param {ColorUse} color */
function homeOf(color) {
  const places = Object.keys(PLACES).filter((place) => place in color.places);
  const onCards = places.filter((place) => ["fronts", "backs"].includes(place));
  const filled = places[0] !== "cards" && onCards.find((place) => isLeading(color, place));
  return filled || places[0];
}

/** @param {ColorUse} color @param {string} place */
function isLeading({ name, places }, place) {
  return name === place || LEADING_ROLES.some((role) => places[place].roles.includes(role));
}

/** Tells whether a colour is hardly seen in a place. @param {ColorUse} color @param {string} place */
function isSlight({ places }, place) {
  return places[place].roles.every((role) => ["icons", "shading"].includes(role));
}

/** Puts first the colour named after a place, such as “box”, and then its backgrounds.
 * @param {ColorUse[]} colors @param {string} place */
function byProminence(colors, place) {
  /** @param {ColorUse} color */
  const rank = (color) => Number(isLeading(color, place)) + Number(color.name === place);
  return colors.toSorted((a, b) => rank(b) - rank(a));
}
