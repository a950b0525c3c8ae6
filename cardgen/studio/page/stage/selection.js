// The side in view, the element that is selected on it, and how far a change to that is to reach.

import { edit } from "../core/edits.js";
import { currentCard } from "../core/game.js";
import { choose, place } from "../core/place.js";
import { resource } from "../core/resources.js";
import { currentSide } from "../parts/card.js";

/** @import { Game, Layer, Side } from "../core/types.js" */

/** @type {Side | null} */
let latest = null;

/** While another card's is on its way, the last stands in, so that no field loses the focus.
 * @param {Game} game @returns {Side | null} */
export function sideInView(game) {
  const query = { card: currentCard(game).id, side: currentSide() };
  return (latest = resource("/api/side", query, { subject: query.side }).value);
}

/** As the edits so far have left it. @param {Side} side @param {Layer} layer */
export function latestOf(side, layer) {
  const isSameSide = latest?.card === side.card && latest.side === side.side;
  return (isSameSide && latest?.elements.find(({ id }) => id === layer.id)) || layer;
}

/** On another card, the same element may be in another group. @param {Side} side */
export function selectedLayer(side) {
  const wanted = place.element.split("/");
  /** @param {Layer} layer */
  const isAlike = ({ id, name }) => {
    const steps = id.split("/");
    return (
      name === wanted.at(-1) &&
      steps.length === wanted.length &&
      steps.filter((step, at) => step !== wanted[at]).length === 1
    );
  };
  return side.elements.find(({ id }) => id === place.element) ?? side.elements.find(isAlike);
}

/** @param {string} element */
export function select(element, copy = 0) {
  choose({ element, copy: copy ? String(copy) : "" });
}

/** @param {Layer} layer */
export function selectedCopy(layer) {
  return layer.copies[Number(place.copy)] ? Number(place.copy) : 0;
}

/** On a round card, a change is for round cards unless the user says otherwise. @param {Side} side */
export function scopeOf(side) {
  const usual = side.variant ? "variant" : "layout";
  return place.scope === "variant" ? usual : place.scope || usual;
}

/** For an edit. @param {Side} side @param {string} element */
function at(side, element) {
  return { card: side.card, side: side.side, element, scope: scopeOf(side) };
}

/** Then the element that the edit names is selected.
 * @param {string} name @param {Side} side @param {string} element @param {object | (() => object)} [values]
 * @param {{file?: File, seen?: number, copy?: number}} [options] */
export async function editElement(name, side, element, values, options) {
  const own = { ...at(side, element), copy: options?.copy };
  const all = () => ({ at: own, ...(values instanceof Function ? values() : values) });
  const done = await edit(name, all, options);
  if (typeof done?.element === "string") select(done.element);
  return done;
}
