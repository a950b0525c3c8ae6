// Shows the large card on which the card's own picture is dropped, panned and zoomed.

import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { seenVersion } from "../core/fetch_cache.js";
import { params } from "../core/router.js";
import { currentCard, deckOf, redraw, shownView } from "../core/state.js";
import { cardSide, currentSide } from "../parts/card.js";
import {
  asTransform,
  depthIn,
  frameOf,
  pointOnStage,
  pointsOf,
  transformVector,
  vectorBetween,
} from "./geometry.js";
import { followDrag } from "./gestures.js";
import { overlay } from "./overlay.js";
import { cardDrop, illustrationOn, imageAt } from "./picture_drop.js";
import { select } from "./selection.js";

/** @import { Deck, Game, Image, Side } from "../core/types.js" */

export const MAX_ZOOM = 5;

/**
 * @typedef {object} Framing A pan or a zoom, previewed until the card has been rendered with it.
 * @property {Side} side
 * @property {Image} layer
 * @property {string} subject What was in view, since other cards have a layer of the same id.
 * @property {number} zoom
 * @property {number[]} by
 * @property {number} seen
 * @property {boolean} [isSent]
 */

/** @type {Framing | null} */
let pendingFraming = null;
let saveTimer = 0;

/** @param {Image} layer */
function subjectOf({ id }) {
  return `${params.card} ${currentSide()} ${id}`;
}

/** Returns the pending framing, if it is of this layer on the card in view. @param {Image} layer */
function framingOf(layer) {
  return pendingFraming?.subject === subjectOf(layer) ? pendingFraming : null;
}

/** @param {Image} layer */
export function zoomOf(layer) {
  return framingOf(layer)?.zoom ?? layer.picture.zoom ?? 1;
}

/** Returns the lowest zoom. A picture that must fill its box cannot go below 1.
 * @param {Image} layer */
export function minZoom(layer) {
  return ["cover", "card"].includes(layer.settings.fit) ? 1 : 0.25;
}

/** @param {Game} game @param {Side | null} side Null in the preview.
 * @param {Record<string, any>} props */
export function pictureStage(game, side, props) {
  const card = currentCard(game);
  const deck = deckOf(game, card);
  const layer = side && illustrationOn(side);
  const drop = side && cardDrop(game, card, currentSide());
  return h(
    "div.stage",
    {
      id: "stage",
      class: layer?.picture.area && "pannable",
      tabindex: 0,
      style: { "--ratio": deck.ratio },
      ...props,
      ...drop?.props,
      ...(side && layer && handlers(side, layer, deck)),
    },
    cardSide(game, card, currentSide(), { large: true }),
    overlay(
      deck,
      layer && wholePicture(layer),
      layer?.copies.map((copy) => h("polygon.twin", { points: pointsOf(copy) })),
    ),
    drop?.marks,
  );
}

/** Shows the whole picture during a pan, faint outside its box. It is always in the page,
 * invisible, so that it has loaded before a drag starts.
 * @param {Image} layer */
function wholePicture(layer) {
  const now = framingOf(layer);
  const own = now?.layer ?? layer;
  if (!own.picture.area) return null;
  const copy = own.copies[0];
  const [x, y, width, height] = areaAfter(own, zoomOf(layer), now?.by ?? [0, 0]);
  const { game, theme, language } = shownView();
  const href = urlOf("/api/art", {
    game,
    theme,
    language,
    source: own.picture.source,
    pixels: 900,
    file: own.picture.file,
  });
  const image = {
    href,
    x,
    y,
    width,
    height,
    preserveAspectRatio: "none",
    transform: asTransform(frameOf(copy)),
  };
  return h(
    "g.framing",
    { class: now && "shown" },
    h("clipPath", { id: "frame" }, h("polygon", { points: pointsOf(copy) })),
    h("image.faint", image),
    h("g", { "clip-path": "url(#frame)" }, h("image", image)),
  );
}

/** Returns the picture's area after a zoom and a pan, from the middle of its box. A large
 * picture keeps the box covered, and a small one stays inside it.
 * @param {Image} layer @param {number} zoom @param {number[]} by */
function areaAfter({ picture, copies: [{ box }] }, zoom, by) {
  const [area, factor] = [picture.area ?? box, zoom / (picture.zoom ?? 1)];
  const sizes = area.slice(2).map((side) => side * factor);
  const starts = sizes.map((size, axis) => {
    const half = box[axis + 2] / 2;
    const start = (area[axis] - box[axis] - half) * factor + by[axis];
    return Math.min(Math.max(-half, half - size), Math.max(Math.min(-half, half - size), start));
  });
  return [...starts, ...sizes];
}

/** @param {Side} side @param {Image} layer @param {Deck} deck */
function handlers(side, layer, deck) {
  /** @param {MouseEvent} event */
  const isOnPicture = (event) =>
    Boolean(layer.picture.area) && depthIn(layer.copies[0], pointOnStage(event, deck)) >= 0;
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    if (press.button !== 0) return;
    select(isOnPicture(press) ? layer.id : "");
    if (!isOnPicture(press)) return;
    const [from, inverse] = [pointOnStage(press, deck), frameOf(layer.copies[0]).inverse()];
    /** @param {PointerEvent} now */
    const onMove = (now) => {
      const { x, y } = transformVector(inverse, vectorBetween(from, pointOnStage(now, deck)));
      showFraming(side, layer, { by: [x, y] });
    };
    followDrag(press, onMove, (how) => {
      if (how === "cancel") pendingFraming = null;
      saveFraming();
    });
  };
  /** The wheel is turned idly, so it zooms only a picture that was clicked, or with Ctrl, which is
   * also how a browser reports a pinch.
   * @param {WheelEvent} event */
  const onwheel = (event) => {
    const isMeant = event.ctrlKey || params.element === layer.id;
    if (!isMeant || !isOnPicture(event) || Math.abs(event.deltaY) <= Math.abs(event.deltaX)) return;
    event.preventDefault();
    stepFraming(side, event.deltaY < 0 ? 1.06 : 1 / 1.06, [0, 0]);
  };
  return { onpointerdown, onwheel };
}

/** Returns the framing that is still being changed, or else saves any other and starts a new one.
 * @param {Side} side @param {Image} layer @returns {Framing} */
function openFraming(side, layer) {
  const own = framingOf(layer);
  if (own && !own.isSent) return own;
  saveFraming();
  const subject = subjectOf(layer);
  return { side, layer, subject, zoom: zoomOf(layer), by: [0, 0], seen: seenVersion() };
}

/** @param {Side} side @param {Image} layer @param {{zoom?: number, by?: number[]}} change */
export function showFraming(side, layer, change) {
  pendingFraming = { ...openFraming(side, layer), ...change };
  redraw();
}

/** Zooms or pans by one step of the wheel or a key. A run of steps makes one edit.
 * @param {Side} side @param {number} factor @param {number[]} step */
export function stepFraming(side, factor, step) {
  const layer = illustrationOn(side);
  if (!layer?.picture.area) return;
  const { zoom, by } = openFraming(side, layer);
  showFraming(side, layer, {
    zoom: Math.min(MAX_ZOOM, Math.max(minZoom(layer), zoom * factor)),
    by: step.map((way, axis) => way + by[axis]),
  });
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveFraming, 300);
}

export async function saveFraming() {
  const sent = pendingFraming;
  if (sent && !sent.isSent) {
    sent.isSent = true;
    const at = imageAt(sent.side, sent.layer);
    await edit("frame", { at, zoom: sent.zoom, by: sent.by }, { seen: sent.seen });
    if (pendingFraming === sent) pendingFraming = null;
  }
  redraw();
}
