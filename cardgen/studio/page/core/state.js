// Holds the page's state: the game's snapshot, the message, and when to render again.

import { errorMessage, getJson } from "./api.js";
import { continueInCopy, syncChoices } from "./reopening.js";
import { params, setParams } from "./router.js";

/** @import { Card, Deck, Diagnostic, Game, Query, Setup, Snapshot } from "./types.js" */

/**
 * @typedef {object} Message A notice at the foot of the page.
 * @property {string} text
 * @property {Diagnostic[]} [diagnostics]
 * @property {boolean} [isError]
 * @property {boolean} [isSticky]
 * @property {string} [undoStep] The step that it tells of. It offers to undo that one alone.
 * @property {string} [original] A bundled game that it offers to open.
 */

export const state = {
  setup: /** @type {Setup} */ ({}),
  snapshot: /** @type {Snapshot | null} */ (null),
  /** The game, size, theme and language that `snapshot` is of. */
  view: /** @type {Query} */ ({}),
  /** Counts the games that have been opened. A bundled game and its new copy count as one. */
  visit: 0,
  /** The last version for which all that is in view has loaded. */
  seen: 0,
  message: /** @type {Message | null} */ (null),
  isOffline: false,
};

let draw = () => {};
let isRedrawDue = false;
let hideTimer = 0;

let requestedView = "";

/** @param {() => void} callback */
export function setRenderer(callback) {
  draw = callback;
}

/** Renders the page once the present event has been handled, however often this is called. */
export function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  queueMicrotask(() => {
    isRedrawDue = false;
    draw();
  });
}

/** Shows a message. It goes away by itself, unless it is sticky, an error or has diagnostics.
 * @param {Message | null} message */
export function showMessage(message) {
  state.message = message;
  clearTimeout(hideTimer);
  const stays = message?.isSticky || message?.isError || message?.diagnostics?.length;
  if (message && !stays) hideTimer = setTimeout(showMessage, 5000, null);
  redraw();
}

/** Returns the game, size, theme and language that are chosen, which may not be shown yet.
 * @returns {Query} */
export function chosenView() {
  return { game: params.game, size: params.size, theme: params.theme, language: params.language };
}

/** Returns the query for anything that belongs to the snapshot in view. @returns {Query} */
export function shownView() {
  return { ...state.view, run: state.snapshot?.run, version: state.snapshot?.version };
}

/** Fetches the snapshot for the chosen view. */
export async function refresh({ onlyForNewView = false } = {}) {
  const { game } = params;
  if (game !== state.view.game) {
    Object.assign(state, { snapshot: null, message: null, view: { game }, visit: state.visit + 1 });
    requestedView = "";
  }
  try {
    if (state.setup.editable) await syncChoices();
    const view = chosenView();
    // Another call follows, if the game has changed meanwhile.
    if (view.game !== game || (onlyForNewView && JSON.stringify(view) === requestedView)) return;
    requestedView = JSON.stringify(view);
    if (game) adoptSnapshot(await getJson("/api/game", view), view);
  } catch (error) {
    if (!state.snapshot && state.setup.editable && params.game === game) setParams({ game: "" });
    showMessage(errorMessage(error));
  }
}

/** Goes from a bundled game to its new copy, with the page left as it is.
 * @param {string} game */
export async function showCopy(game) {
  const { visit } = state;
  const view = { ...chosenView(), game };
  const snapshot = await getJson("/api/game", view);
  if (state.visit !== visit) return;
  Object.assign(state, { snapshot, view, seen: snapshot.version });
  continueInCopy(game);
}

/** Shows a snapshot, unless a newer one or another view has overtaken it.
 * @param {Snapshot} snapshot @param {Query} view */
export function adoptSnapshot(snapshot, view) {
  const before = state.snapshot;
  const isSameRun = before?.run === snapshot.run;
  if (JSON.stringify(view) !== JSON.stringify(chosenView())) return;
  if (before && isSameRun && snapshot.version < before.version) return;
  Object.assign(state, { snapshot, view });
  if (!isSameRun) state.seen = snapshot.version;
  if (snapshot.game) followChanges(before?.game ?? null, snapshot.game);
  redraw();
}

/** Keeps the chosen card, size, theme and language valid in a changed game.
 * @param {Game | null} before @param {Game} game */
function followChanges(before, game) {
  const index = before?.cards.findIndex((card) => card.id === params.card) ?? -1;
  const same = game.cards.find((card) => card.key === before?.cards[index]?.key);
  const card = index < 0 ? null : (same ?? game.cards[Math.min(index, game.cards.length - 1)]);
  const changes = {
    card: card?.id ?? params.card,
    size: before && `${before.ownSizes}` !== `${game.ownSizes}` ? "" : params.size,
    theme: game.themes.includes(params.theme) ? params.theme : renamedTheme(before, game),
    language: ["original", ...game.languages].includes(params.language) ? params.language : "",
  };
  if (Object.entries(changes).some(([key, value]) => params[key] !== value)) setParams(changes);
}

/** Returns the theme that has taken the chosen one's place, as when a rename is undone.
 * @param {Game | null} before @param {Game} game */
function renamedTheme(before, game) {
  const now = game.themes[before?.themes.indexOf(params.theme) ?? -1];
  return now && !before?.themes.includes(now) ? now : "";
}

/** @param {Game} game */
export function currentCard(game) {
  return game.cards.find((card) => card.id === params.card) ?? game.cards[0];
}

/** @param {Game} game @param {Card} card */
export function deckOf(game, card) {
  return /** @type {Deck} */ (game.decks.find((deck) => deck.name === card.deck));
}

/** @param {Game} game @param {number} step */
export function stepCard(game, step) {
  const index = game.cards.indexOf(currentCard(game)) + step;
  setParams({ card: game.cards.at(index % game.cards.length)?.id ?? "" });
}
