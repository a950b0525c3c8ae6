// Reopens a game as the user left it: their own copy, with its size, theme, paper and printer.
// The server remembers these, since the browser's storage is lost when the port changes.

import { getJson, post } from "./api.js";
import { navigate, params, setParams, switchGame } from "./router.js";
import { showMessage } from "./state.js";

/** @typedef {{game: string, choices: Record<string, string>}} Opening */

/** The game that is open, with the choices that the server has for it. @type {Opening | null} */
let opened = null;
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();
/** @type {Promise<unknown>} */
let lastReport = Promise.resolve();
let isFirstAddress = true;
/** The bundled games that were copied since the user last asked for the original. */
const copied = new Set();

/** Fills in the address when a game is opened, and from then on reports each choice. */
export function syncChoices() {
  const request = lastRequest.then(() =>
    params.game === opened?.game ? remember(opened) : open(),
  );
  lastRequest = request.catch(() => {});
  return request;
}

async function open() {
  const { game } = params;
  // An address that is typed or reloaded has its say. One that Back returns to may be out of date.
  const obeysAddress = isFirstAddress;
  [opened, isFirstAddress] = [null, false];
  if (!game) return;
  const original = copied.has(game) ? "" : params.original;
  await lastReport;
  /** @type {Opening} */
  const opening = await getJson("/api/opening", { game, original });
  if (params.game !== game) return;
  const choices = Object.entries(opening.choices).map(([key, value]) => [
    key,
    (obeysAddress && params[key]) || value,
  ]);
  opened = { ...opening, choices: Object.fromEntries(choices) };
  switchGame(opening.game);
  setParams({ ...opened.choices, original: opening.game === game ? original : "" });
  if (opening.game !== game)
    showMessage({ text: "This is your own copy of the game.", original: game, isSticky: true });
}

/** @param {Opening} opening */
function remember({ game, choices }) {
  const changed = Object.keys(choices).filter((key) => choices[key] !== params[key]);
  if (!changed.length) return;
  const changes = Object.fromEntries(changed.map((key) => [key, params[key]]));
  Object.assign(choices, changes);
  // The page need not wait for this, and is no worse off if it fails.
  lastReport = lastReport.then(() => post("/edit/choices", { game }, changes)).catch(() => {});
}

/** Goes on in the copy that has just been made of the open game. @param {string} game */
export function continueInCopy(game) {
  copied.add(params.game);
  opened = opened && { ...opened, game };
  switchGame(game);
  setParams({ original: "" });
}

/** Opens a bundled game, though the user has a copy of it. @param {string} game */
export function openOriginal(game) {
  copied.delete(game);
  navigate({ game, original: "1" });
}
