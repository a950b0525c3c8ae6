// Shows the large card on which a picture is dropped, panned and zoomed.

import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { seenVersion } from "../core/fetch_cache.js";
import { currentCard, deckOf, redraw, shownView } from "../core/state.js";
import { cardSide, currentSide } from "../parts/card.js";
import { dropTarget } from "../parts/file_picker.js";
import {
  asTransform,
  frameOf,
  hitsAt,
  pointOnStage,
  pointsOf,
  transformVector,
  vectorBetween,
} from "./geometry.js";
import { followDrag } from "./gestures.js";
import { overlay } from "./overlay.js";
import {
  dropPicture,
  imageAt,
  imagesOn,
  pictureForDrop,
  picturesOn,
  selectedImage,
} from "./picture_drop.js";
import { select } from "./selection.js";

/** @import { Deck, Game, Image, Side } from "../core/types.js" */

export const MAX_ZOOM = 5;

/** A pan or a zoom that is previewed until the card has been rendered with it.
 * @type {{layer: Image, zoom: number, by: number[], seen: number, isSent?: boolean} | null} */
let pendingFraming = null;
/** @type {Image | undefined} */
let dropOn;
let saveTimer = 0;

/** @param {Side} side */
export function chosenPicture(side) {
  return (
    selectedImage(side) ??
    picturesOn(side).find(({ picture }) => side.side === "front" || picture.dpi)
  );
}

/** @param {Image} layer */
export function zoomOf(layer) {
  return pendingFraming?.layer.id === layer.id ? pendingFraming.zoom : (layer.picture.zoom ?? 1);
}

/** Returns the lowest zoom. A picture that must fill its box cannot go below 1.
 * @param {Image} layer */
export function minZoom(layer) {
  return layer.settings.fit === "cover" ? 1 : 0.25;
}

/** @param {Game} game @param {Side | null} side Null in the preview.
 * @param {Record<string, any>} props */
export function pictureStage(game, side, props) {
  const card = currentCard(game);
  const deck = deckOf(game, card);
  const layer = side && chosenPicture(side);
  const marked = dropOn ?? layer;
  return h(
    "div.stage",
    {
      id: "stage",
      class: layer?.picture.area && "pannable",
      tabindex: 0,
      style: { "--ratio": deck.ratio },
      ...props,
      ...(side && handlers(side, deck)),
    },
    cardSide(game, card, currentSide(), { large: true }),
    overlay(
      deck,
      layer && wholePicture(layer),
      marked?.copies.map((copy) =>
        h(dropOn ? "polygon.hovered" : "polygon.twin", { points: pointsOf(copy) }),
      ),
    ),
  );
}

/** Shows the whole picture during a pan, faint outside its box. It is always in the page,
 * invisible, so that it has loaded before a drag starts.
 * @param {Image} layer */
function wholePicture(layer) {
  const now = pendingFraming?.layer.id === layer.id ? pendingFraming : null;
  const own = now?.layer ?? layer;
  if (!own.picture.area) return null;
  const copy = own.copies[0];
  const [x, y, width, height] = areaAfter(own, now?.zoom ?? zoomOf(own), now?.by ?? [0, 0]);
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

/** @param {Side} side @param {Deck} deck */
function handlers(side, deck) {
  /** @param {DragEvent | null} event */
  const hover = (event) => {
    dropOn =
      event && side.side === "front" ? pictureForDrop(side, pointOnStage(event, deck)) : undefined;
    redraw();
  };
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    const from = pointOnStage(press, deck);
    const hits = hitsAt(imagesOn(side), from);
    const hit = hits.find(({ layer }) => layer.picture.varies) ?? hits[0];
    if (!hit || press.button !== 0) return;
    select(hit.layer.id, hit.layer.picture.copies[0]);
    if (!hit.layer.picture.area) return;
    const inverse = frameOf(hit.layer.copies[hit.copy]).inverse();
    /** @param {PointerEvent} now */
    const onMove = (now) => {
      const { x, y } = transformVector(inverse, vectorBetween(from, pointOnStage(now, deck)));
      showFraming(hit.layer, { by: [x, y] });
    };
    followDrag(press, onMove, (how) => {
      if (how === "cancel") pendingFraming = null;
      saveFraming(side);
    });
  };
  /** @param {WheelEvent} event */
  const onwheel = (event) => {
    event.preventDefault();
    stepFraming(side, event.deltaY < 0 ? 1.06 : 1 / 1.06, [0, 0]);
  };
  const drop = dropTarget(async ([file], event) => {
    const point = pointOnStage(event, deck);
    const target = pictureForDrop(side, point);
    const result = await dropPicture(side, file, point);
    if (result) select(result.element ?? target?.id ?? "", target?.picture.copies[0]);
  }, hover);
  return { ...drop, onpointerdown, onwheel };
}

/** @param {Image} layer @param {{zoom?: number, by?: number[]}} framing */
export function showFraming(layer, framing) {
  const continues =
    pendingFraming && !pendingFraming.isSent && pendingFraming.layer.id === layer.id;
  const start = { layer, zoom: zoomOf(layer), by: [0, 0], seen: seenVersion() };
  pendingFraming = { ...start, ...(continues ? pendingFraming : {}), ...framing };
  redraw();
}

/** Zooms or pans by one step of the wheel or a key. A run of steps makes one edit.
 * @param {Side} side @param {number} factor @param {number[]} step */
export function stepFraming(side, factor, step) {
  const layer = chosenPicture(side);
  if (!layer?.picture.area) return;
  const by = step.map(
    (way, axis) => way + (pendingFraming && !pendingFraming.isSent ? pendingFraming.by[axis] : 0),
  );
  showFraming(layer, {
    zoom: Math.min(MAX_ZOOM, Math.max(minZoom(layer), zoomOf(layer) * factor)),
    by,
  });
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveFraming, 300, side);
}

/** @param {Side} side */
export async function saveFraming(side) {
  const sent = pendingFraming;
  if (sent && !sent.isSent) {
    sent.isSent = true;
    const at = imageAt(side, sent.layer);
    await edit("frame", { at, zoom: sent.zoom, by: sent.by }, { seen: sent.seen });
    if (pendingFraming === sent) pendingFraming = null;
  }
  redraw();
}
