// Keeps the reading of the game up to date, and knows each card from one reading to the next.

import { asMessage, getJson } from "./api.js";
import { choose, place } from "./place.js";
import { redraw, state, tell } from "./state.js";

/** @import { Card, Deck, Game, Query, Reading } from "./types.js" */

let asked = "";
let serials = 0;

/** As chosen now, which may be ahead of what is shown. @returns {Query} */
export function chosenView() {
  return { game: place.game, size: place.size, theme: place.theme, language: place.language };
}

/** For all that is drawn from the reading in view. @returns {Query} */
export function shownView() {
  return { ...state.view, run: state.reading?.run, version: state.reading?.version };
}

export async function refresh({ onlyForNewView = false } = {}) {
  const view = chosenView();
  if (onlyForNewView && JSON.stringify(view) === asked) return;
  asked = JSON.stringify(view);
  if (view.game !== state.view.game) Object.assign(state, { reading: null, message: null });
  try {
    if (view.game) adopt(await getJson("/api/game", view), view);
  } catch (error) {
    tell(asMessage(error));
    if (!state.reading && state.setup.editable) choose({ game: "" });
  }
}

/** @param {Reading} reading @param {Query} view */
export function adopt(reading, view) {
  const before = state.reading;
  const isSameRun = before?.run === reading.run;
  if (JSON.stringify(view) !== JSON.stringify(chosenView())) return;
  if (before && isSameRun && reading.version < before.version) return;
  Object.assign(state, { reading, view });
  if (!isSameRun) state.seen = reading.version;
  if (reading.game) follow(before?.game ?? null, reading.game);
  redraw();
}

/** @param {Game | null} before @param {Game} game */
function follow(before, game) {
  giveSerials(before?.cards ?? [], game.cards);
  const index = before?.cards.findIndex((card) => card.id === place.card) ?? -1;
  const same = game.cards.find((card) => card.serial === before?.cards[index]?.serial);
  const card = index < 0 ? null : (same ?? game.cards[Math.min(index, game.cards.length - 1)]);
  const changes = {
    card: card?.id ?? place.card,
    size: before && `${before.ownSizes}` !== `${game.ownSizes}` ? "" : place.size,
    theme: game.themes.includes(place.theme) ? place.theme : "",
  };
  if (Object.entries(changes).some(([key, value]) => place[key] !== value)) choose(changes);
}

/** A card is the same one if its cells are; else if its id is; else if its place in the list is.
 * @param {Card[]} before @param {Card[]} cards */
function giveSerials(before, cards) {
  const taken = new Set();
  /** @type {((card: Card, index: number) => string | number)[]} */
  const likenesses = [(card) => card.mark, (card) => card.id, (_, index) => index];
  for (const likeness of likenesses) {
    const alike = Map.groupBy(before, likeness);
    cards.forEach((card, index) => {
      const candidates = card.serial ? [] : (alike.get(likeness(card, index)) ?? []);
      const match = candidates.find((each) => !taken.has(each));
      if (!match) return;
      taken.add(match);
      card.serial = match.serial;
    });
  }
  for (const card of cards) card.serial ??= ++serials;
}

/** @param {Game} game */
export function currentCard(game) {
  return game.cards.find((card) => card.id === place.card) ?? game.cards[0];
}

/** @param {Game} game @param {Card} card */
export function deckOf(game, card) {
  return /** @type {Deck} */ (game.decks.find((deck) => deck.name === card.deck));
}

/** @param {Game} game @param {number} step */
export function stepCard(game, step) {
  const index = game.cards.indexOf(currentCard(game)) + step;
  choose({ card: game.cards.at(index % game.cards.length)?.id ?? "" });
}
