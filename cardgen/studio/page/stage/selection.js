// Tracks the side in view, the selected elements and the scope of changes, and picks by a click.

import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, state } from "../core/state.js";
import { currentSide } from "../parts/card.js";
import { areaOf, boundsOf, cornersOf, depthIn, hitsAt, isWithin } from "./geometry.js";

/** @import { Game, Kind, Layer, Side } from "../core/types.js" */
/** @import { Hit, Point } from "./geometry.js" */

/** @type {Side | null} */
let latestSide = null;
/** The layer that the address's element has been taken for, on one side of one card. */
let match = { wanted: "", id: "" };
/** The layers that are selected along with one `element`, for as long as the address names that. */
let along = { element: "", ids: /** @type {string[]} */ ([]) };

// A filled group with at most this many times the area of its text is a badge, and is picked whole.
const BADGE_RATIO = 4;

/** Returns the side in view. While another card's loads, the last stands in, so that no field
 * loses the focus.
 * @param {Game} game @returns {Side | null} */
export function sideInView(game) {
  const query = { card: currentCard(game).key, side: currentSide() };
  return (latestSide = resource("/api/side", query, { subject: query.side }).value);
}

/** Returns a layer as the edits so far have left it. @param {Side} side @param {Layer} layer */
export function latestLayer(side, layer) {
  const isSameSide = latestSide?.card === side.card && latestSide.side === side.side;
  return (isSameSide && latestSide?.elements.find(({ id }) => id === layer.id)) || layer;
}

/** Returns the selected layer. Once that is gone from a card, no other takes its place.
 * @param {Side} side */
export function selectedLayer(side) {
  const wanted = `${side.card} ${side.side} ${state.view.size} ${params.element}`;
  if (match.wanted !== wanted) match = { wanted, id: nearestLayer(side)?.id ?? params.element };
  return side.elements.find(({ id }) => id === match.id);
}

/** Finds the address's element. On another card, it may be in another group. @param {Side} side */
function nearestLayer(side) {
  const wanted = params.element.split("/");
  /** @param {Layer} layer */
  const isAlike = ({ id, name }) => {
    const steps = id.split("/");
    return (
      name === wanted.at(-1) &&
      steps.length === wanted.length &&
      steps.filter((step, at) => step !== wanted[at]).length === 1
    );
  };
  return side.elements.find(({ id }) => id === params.element) ?? side.elements.find(isAlike);
}

/** @param {string} element */
export function select(element, copy = 0) {
  selectSeveral([element], copy);
}

/** Selects layers. The last is the one that the address names. @param {string[]} ids */
export function selectSeveral(ids, copy = 0) {
  along = { element: ids.at(-1) ?? "", ids: ids.slice(0, -1) };
  setParams({ element: along.element, copy: copy ? String(copy) : "" });
}

/** Returns all the selected layers, in the order in which they were chosen. @param {Side} side */
export function selectedLayers(side) {
  if (along.element !== params.element) along = { element: "", ids: [] };
  const others = along.ids.map((wanted) => side.elements.find(({ id }) => id === wanted));
  const last = selectedLayer(side);
  return last ? [...new Set([...others, last])].filter((layer) => layer !== undefined) : [];
}

/** Returns the selected layers that can be moved, less those that their groups take along.
 * @param {Side} side */
export function movableLayers(side) {
  return outermost(selectedLayers(side).filter((layer) => layer.copies.length && !layer.fixed));
}

/** @param {Layer[]} layers */
export function outermost(layers) {
  return layers.filter((layer) => !layers.some((each) => each !== layer && isWithin(layer, each)));
}

/** Adds a layer to the selection, or takes it out. @param {Side} side @param {Layer} layer */
export function toggleSelected(side, layer) {
  const ids = selectedLayers(side).map(({ id }) => id);
  selectSeveral(ids.includes(layer.id) ? ids.filter((id) => id !== layer.id) : [...ids, layer.id]);
}

/** @param {Layer} layer */
export function selectedCopy(layer) {
  return layer.copies[Number(params.copy)] ? Number(params.copy) : 0;
}

/** Returns the scope of a change. On a round card, the default is all round cards.
 * @param {Side} side @returns {string | Kind} */
export function scopeOf(side) {
  if (side.isFace) return "card"; // Its changes stay in its own layout.
  if (["layout", "card"].includes(params.scope)) return params.scope;
  const kind = side.kinds.find((each) => kindParameter(each) === params.scope);
  return kind ?? (side.variant ? "variant" : "layout");
}

/** Names a kind in the address by its column, so that it follows the card in view.
 * @param {Kind} kind */
export function kindParameter({ column }) {
  return `by:${column}`;
}

/** Applies an edit to an element, and then selects the element that its result names.
 * @param {string} name @param {Side} side @param {string} element
 * @param {object | (() => object)} [values]
 * @param {{file?: File, seen?: number, copy?: number, at?: object}} [options] */
export function editElement(name, side, element, values, options) {
  const at = { ...addressOf(side, element, options?.copy), ...options?.at };
  const allValues = () => ({ at, ...(values instanceof Function ? values() : values) });
  return editElements(name, allValues, options);
}

/** Applies an edit, and then selects the elements that its result names.
 * @param {string} name @param {object | (() => object)} values
 * @param {{file?: File, seen?: number}} [options] */
export async function editElements(name, values, options) {
  const result = await edit(name, values, options);
  if (typeof result?.element !== "string") return result;
  // The row of a layer that has gone, or has another name, takes the focus with it.
  if (result.element && document.activeElement === document.body)
    focusSoon(`layer-${result.element}`);
  selectSeveral([...(result.others ?? []), result.element]);
  return result;
}

/** Names an element for an edit. @param {Side} side @param {string} element @param {number} [copy] */
export function addressOf(side, element, copy) {
  return {
    card: side.card,
    side: side.side,
    element,
    scope: scopeOf(side),
    copy,
    key: side.elements.find(({ id }) => id === element)?.key,
  };
}

/** Returns what a drag from a point would move (`held`), and what a mere click would select
 * instead (`clicked`), which goes through a selected group that has no fill.
 * @param {Side} side @param {Point} point @returns {{held?: Hit, clicked?: Hit}} */
export function pickAt(side, point) {
  const [hits, chosen] = [hitsAt(side.elements, point), selectedLayer(side)];
  const hit = hits.at(0);
  const copy = chosen?.copies.findIndex((each) => depthIn(each, point) >= 0) ?? -1;
  if (chosen && !chosen.fixed && copy >= 0) {
    const isBelow = !hit || isWithin(hit.layer, chosen) || hit.layer.fixed || !chosen.solid;
    if (isBelow) return { held: { layer: chosen, copy }, clicked: chosen.solid ? undefined : hit };
    // What lies under the selected layer may well be unseen, so only a click goes to it.
    const isCovered = side.elements.indexOf(hit.layer) < side.elements.indexOf(chosen);
    if (isCovered) return { held: { layer: chosen, copy }, clicked: hit };
  }
  return { held: wholeBadge(hits, chosen) };
}

/** Returns the first hit, or the badge that it is the text of. @param {Hit[]} hits
 * @param {Layer} [chosen] */
function wholeBadge(hits, chosen) {
  const hit = hits.at(0);
  const badge = hit && hits.find(({ layer }) => layer.id === hit.layer.parent);
  const isWhole = badge && hit.layer.type === "text" && areaOf(badge) < BADGE_RATIO * areaOf(hit);
  return isWhole && chosen?.parent !== badge.layer.id ? badge : hit;
}

/** Returns the element that a click with Shift or Ctrl adds to the selection, or takes out of it.
 * @param {Side} side @param {Point} point */
export function pickAnother(side, point) {
  const [chosen, hits] = [selectedLayers(side), hitsAt(side.elements, point)];
  const around = hits[0] && chosen.find((layer) => isWithin(hits[0].layer, layer));
  return around ?? wholeBadge(hits, chosen.at(-1))?.layer;
}

/** Returns the outermost elements that lie wholly within a rectangle.
 * @param {Side} side @param {Point[]} corners */
export function pickWithin(side, corners) {
  const { x, y } = boundsOf(corners);
  const isInside = (/** @type {Point} */ point) =>
    point.x >= x[0] && point.x <= x[1] && point.y >= y[0] && point.y <= y[1];
  const drawn = side.elements.filter(({ copies, fixed }) => copies.length && !fixed);
  return outermost(drawn.filter(({ copies }) => copies.flatMap(cornersOf).every(isInside)));
}

/** Returns the element at a point inside the selected group, for a double click.
 * @param {Side} side @param {Point} point */
export function pickInGroup(side, point) {
  const chosen = selectedLayer(side);
  return hitsAt(side.elements, point).find(
    ({ layer }) => chosen && layer !== chosen && isWithin(layer, chosen),
  );
}
