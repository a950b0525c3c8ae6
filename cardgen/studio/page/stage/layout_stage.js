// Shows the large card on which elements are picked, dragged, resized and turned.

import { handleElementKey } from "../actions.js";
import { h } from "../core/dom.js";
import { currentCard, deckOf, redraw } from "../core/state.js";
import { cardSide, currentSide } from "../parts/card.js";
import { hitsAt, inPercent, pointOn, pointOnStage, pointsOf, vectorBetween } from "./geometry.js";
import { followDrag, moveChange, resizeChange, snapLinesFor, turnChange } from "./gestures.js";
import {
  beginChange,
  ghost,
  offcut,
  overlay,
  pending,
  sendChange,
  showChange,
  shownCopy,
  snapGuides,
} from "./overlay.js";
import { cardDrop } from "./picture_drop.js";
import { pickAt, pickInGroup, select, selectedCopy, selectedLayer } from "./selection.js";

/** @import { Copy, Deck, Game, Layer, Side } from "../core/types.js" */
/** @import { Hit, Point } from "./geometry.js" */
/** @import { Change, Lines } from "./gestures.js" */

/** @typedef {(copy: Copy, from: Point, to: Point, snapLines: Lines, event: PointerEvent) => Change} Gesture */

const HANDLES = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];
const NO_SNAP_LINES = { x: [], y: [] };

/** @type {Copy | null} */
let hovered = null;

/** @param {Game} game @param {Side | null} side */
export function layoutStage(game, side) {
  const card = currentCard(game);
  const deck = deckOf(game, card);
  const layer = side && selectedLayer(side);
  const drop = side && cardDrop(game, card, currentSide());
  const props = {
    ...drop?.props,
    id: "stage",
    tabindex: 0,
    role: "application",
    "aria-label": `${card.name}: arrow keys move the selected element`,
  };
  return h(
    "div.stage",
    { ...props, style: { "--ratio": deck.ratio }, ...(side && handlers(side, deck)) },
    cardSide(game, card, currentSide(), { large: true, guides: "bleed safe" }),
    overlay(
      deck,
      offcut(deck),
      hovered && !pending && h("polygon.hovered", { points: pointsOf(hovered) }),
      ghost(deck),
      layer && outlines(layer),
      snapGuides(deck),
    ),
    side && layer && layer.copies.length > 0 && !layer.fixed && handles(side, deck, layer),
    drop?.marks,
  );
}

/** @param {Layer} layer */
function outlines(layer) {
  return layer.copies.map((_, index) =>
    h(index === selectedCopy(layer) ? "polygon.selected" : "polygon.twin", {
      points: pointsOf(shownCopy(layer, index)),
    }),
  );
}

/** @param {Side} side @param {Deck} deck @param {Layer} layer */
function handles(side, deck, layer) {
  const [copy, hit] = [shownCopy(layer), { layer, copy: selectedCopy(layer) }];
  const keepsShape =
    ["circle", "hexagon", "image"].includes(layer.type) || Boolean(layer.settings.arc);
  /** @param {string} name @param {Point} point @param {Gesture} gesture @param {string} title */
  const handle = (name, point, gesture, title) =>
    h("span.handle", {
      key: name,
      "data-handle": name,
      title,
      style: inPercent(point, deck),
      onpointerdown: (/** @type {PointerEvent} */ event) => drag(event, side, deck, hit, gesture),
    });
  const sizers = HANDLES.map((way) =>
    handle(
      way.join(" "),
      pointOn(copy, way[0], way[1]),
      (own, from, to, snapLines, event) =>
        resizeChange(own, way, vectorBetween(from, to), snapLines, keepsShape !== event.shiftKey),
      "Resize",
    ),
  );
  const above = pointOn(copy, 0, -1 - deck.height / 11 / Math.max(copy.box[3], 0.1));
  return [
    sizers,
    handle(
      "turn",
      above,
      (own, from, to, _, event) => turnChange(own, from, to, event.altKey),
      "Turn",
    ),
  ];
}

/** @param {Side} side @param {Deck} deck */
function handlers(side, deck) {
  /** @param {MouseEvent | null} event */
  const hover = (event) => {
    const [hit] = event && !pending ? hitsAt(side.elements, pointOnStage(event, deck)) : [];
    const copy = hit?.layer.copies[hit.copy] ?? null;
    if (copy !== hovered) redraw();
    hovered = copy;
  };
  return {
    onpointermove: hover,
    onpointerleave: () => hover(null),
    onpointerdown: (/** @type {PointerEvent} */ event) => press(event, side, deck),
    /** @param {MouseEvent} event */
    ondblclick: (event) => {
      const inner = pickInGroup(side, pointOnStage(event, deck));
      if (inner) select(inner.layer.id, inner.copy);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => handleElementKey(event, side),
  };
}

/** @param {PointerEvent} event @param {Side} side @param {Deck} deck */
function press(event, side, deck) {
  if (event.button !== 0) return;
  const { held, clicked } = pickAt(side, pointOnStage(event, deck));
  select(held?.layer.id ?? "", held?.copy);
  /** @type {Gesture} */
  const move = (own, from, to, snapLines, { shiftKey }) =>
    moveChange(own, vectorBetween(from, to), snapLines, shiftKey);
  const onClick = () => clicked && select(clicked.layer.id, clicked.copy);
  if (held && !held.layer.fixed) drag(event, side, deck, held, move, onClick);
}

/** @param {PointerEvent} event @param {Side} side @param {Deck} deck @param {Hit} hit
 * @param {Gesture} gesture @param {() => void} [onClick] */
function drag(event, side, deck, { layer, copy }, gesture, onClick) {
  event.stopPropagation();
  const [start, from] = [beginChange(side, layer, copy), pointOnStage(event, deck)];
  const snapLines = snapLinesFor(deck, side.elements, layer);
  /** @param {PointerEvent} now */
  const onMove = (now) => {
    const [to, activeLines] = [pointOnStage(now, deck), now.altKey ? NO_SNAP_LINES : snapLines];
    hovered = null;
    showChange({ ...start, change: gesture(start.from, from, to, activeLines, now) });
  };
  followDrag(event, onMove, (how) => {
    if (how === "drag") sendChange();
    else if (how === "click") onClick?.();
    else showChange(null);
  });
}
