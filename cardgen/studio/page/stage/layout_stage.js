// Shows the large card on which elements are picked, dragged, resized and turned.

import { actionButton, handleElementKey, runAction } from "../actions.js";
import { h } from "../core/dom.js";
import { currentCard, deckOf, redraw } from "../core/state.js";
import { cardSide, currentSide } from "../parts/card.js";
import { button } from "../parts/controls.js";
import {
  boundsOf,
  hitsAt,
  inPercent,
  pointOn,
  pointOnStage,
  pointsOf,
  vectorBetween,
} from "./geometry.js";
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
import {
  movableLayers,
  pickAnother,
  pickAt,
  pickInGroup,
  pickWithin,
  select,
  selectedCopy,
  selectedLayer,
  selectedLayers,
  selectSeveral,
  toggleSelected,
} from "./selection.js";
import { editWords } from "./text_editing.js";
import { pan, zoom, zoomByWheel } from "./zoom.js";

/** @import { Copy, Deck, Game, Layer, Side } from "../core/types.js" */
/** @import { Hit, Point } from "./geometry.js" */
/** @import { Change, Magnets } from "./gestures.js" */

/** @typedef {(copies: Copy[], from: Point, to: Point, snapLines: Magnets, event: PointerEvent) => Change} Gesture */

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
const NO_SNAP_LINES = { x: [], y: [], reach: 0 };

/** @type {Copy | null} */
let hovered = null;
/** Two opposite corners of the rectangle that is being drawn round some elements.
 * @type {Point[] | null} */
let marquee = null;

/** @param {Game} game @param {Side | null} side */
export function layoutStage(game, side) {
  const card = currentCard(game);
  const deck = deckOf(game, card);
  const layers = side ? selectedLayers(side) : [];
  const layer = layers.length === 1 && layers[0];
  const drop = side && cardDrop(game, card, currentSide());
  const props = {
    ...drop?.props,
    id: "stage",
    tabindex: 0,
    role: "application",
    "aria-label": `${card.name}: arrow keys move the selected element`,
  };
  const stage = h(
    "div.stage",
    {
      ...props,
      style: { "--ratio": deck.ratio, "--zoom": zoom },
      ...(side && handlers(side, deck)),
    },
    cardSide(game, card, currentSide(), { large: true, zoom, guides: "bleed safe" }),
    overlay(
      deck,
      offcut(deck),
      hovered && !pending && h("polygon.hovered", { points: pointsOf(hovered) }),
      ghost(deck),
      layers.map(outlines),
      marquee && marqueeOutline(marquee),
      snapGuides(deck),
    ),
    side && layer && layer.copies.length > 0 && !layer.fixed && handles(side, deck, layer),
    drop?.marks,
  );
  const room = {
    class: zoom > 1 && "zoomed",
    "data-scrolls-sideways": true,
    style: { "--ratio": deck.ratio },
    onwheel: zoomByWheel,
    onpointerdown: (/** @type {PointerEvent} */ event) => void (side && press(event, side, deck)),
  };
  return h("div.stage-room.zoomable", room, stage);
}

export function zoomButtons() {
  const fit = button(
    zoom > 1 ? `${Math.round(zoom * 100)}%` : "Fit",
    () => runAction("zoomToFit"),
    {
      id: "zoom-to-fit",
      class: "plain",
      title: "Show the whole card",
    },
  );
  const props = { role: "group", "aria-label": "Zoom" };
  return h("div.zoom", props, actionButton("zoomOut"), fit, actionButton("zoomIn"));
}

/** @param {Point[]} corners */
function marqueeOutline(corners) {
  const { x, y } = boundsOf(corners);
  return h("rect.marquee", { x: x[0], y: y[0], width: x[1] - x[0], height: y[1] - y[0] });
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
      ([own], from, to, snapLines, event) =>
        resizeChange(own, way, vectorBetween(from, to), snapLines, keepsShape !== event.shiftKey),
      "Resize",
    ),
  );
  const above = pointOn(copy, 0, -1 - deck.height / 11 / zoom / Math.max(copy.box[3], 0.1));
  return [
    sizers,
    handle(
      "turn",
      above,
      ([own], from, to, _, event) => turnChange(own, from, to, event.altKey),
      "Turn",
    ),
  ];
}

/** @param {Side} side @param {Deck} deck */
function handlers(side, deck) {
  /** @param {MouseEvent | null} event */
  const hover = (event) => {
    const [hit] =
      event && !pending && !marquee ? hitsAt(side.elements, pointOnStage(event, deck)) : [];
    const copy = hit?.layer.copies[hit.copy] ?? null;
    if (copy !== hovered) redraw();
    hovered = copy;
  };
  return {
    onpointermove: hover,
    onpointerleave: () => hover(null),
    /** @param {MouseEvent} event */
    ondblclick: (event) => {
      if (isAdding(event)) return;
      const inner = pickInGroup(side, pointOnStage(event, deck));
      if (inner) select(inner.layer.id, inner.copy);
      if ((inner?.layer ?? selectedLayer(side))?.type === "text") editWords();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => handleElementKey(event, side),
  };
}

/** @param {MouseEvent} event */
function isAdding({ shiftKey, ctrlKey, metaKey }) {
  return shiftKey || ctrlKey || metaKey;
}

/** Starts whatever a press on the card, or beside it, leads to.
 * @param {PointerEvent} event @param {Side} side @param {Deck} deck */
function press(event, side, deck) {
  const room = /** @type {Element} */ (event.currentTarget);
  const isBeside = event.target === room;
  const isOnScrollbar =
    isBeside && (event.offsetX >= room.clientWidth || event.offsetY >= room.clientHeight);
  if (event.button === 1) pan(event);
  if (event.button !== 0 || isOnScrollbar) return;
  const [point, before] = [pointOnStage(event, deck), selectedLayers(side)];
  const { held, clicked } = isBeside ? {} : pickAt(side, point);
  const another = isBeside ? undefined : pickAnother(side, point);
  const selectHeld = () => select(held?.layer.id ?? "", held?.copy);
  const onClick = () => {
    if (isAdding(event)) return another && toggleSelected(side, another);
    return clicked ? select(clicked.layer.id, clicked.copy) : selectHeld();
  };
  const isOfSeveral = before.length > 1 && another && movableLayers(side).includes(another);
  const hit = isOfSeveral ? { layer: another, copy: 0 } : held;
  // A finger has no other way to scroll, so it drags only what is selected already.
  if (event.pointerType === "touch" && zoom > 1 && !(hit && before.includes(hit.layer)))
    return pan(event, onClick);
  if (!hit || hit.layer.fixed || event.ctrlKey || event.metaKey)
    return dragMarquee(event, side, deck, onClick);
  if (!isOfSeveral && !event.shiftKey) selectHeld();
  /** @type {Gesture} */
  const move = (copies, from, to, snapLines, { shiftKey }) => {
    if (!isOfSeveral && selectedLayer(side)?.id !== hit.layer.id) selectHeld();
    return moveChange(copies, vectorBetween(from, to), snapLines, shiftKey);
  };
  drag(event, side, deck, hit, move, onClick);
}

/** Selects what lies within a dragged rectangle. With Shift, the selection so far stays.
 * @param {PointerEvent} event @param {Side} side @param {Deck} deck @param {() => void} onClick */
function dragMarquee(event, side, deck, onClick) {
  const [from, kept] = [pointOnStage(event, deck), event.shiftKey ? selectedLayers(side) : []];
  /** @param {PointerEvent} now */
  const onMove = (now) => {
    [marquee, hovered] = [[from, pointOnStage(now, deck)], null];
    redraw();
  };
  followDrag(event, onMove, (how) => {
    if (how === "click") onClick();
    else if (how === "drag" && marquee)
      selectSeveral([...new Set([...kept, ...pickWithin(side, marquee)])].map(({ id }) => id));
    marquee = null;
    document.getElementById("stage")?.focus({ preventScroll: true });
    redraw();
  });
}

/** @param {PointerEvent} event @param {Side} side @param {Deck} deck @param {Hit} hit
 * @param {Gesture} gesture @param {() => void} [onClick] */
function drag(event, side, deck, { layer, copy }, gesture, onClick) {
  event.stopPropagation();
  const [start, from] = [beginChange(side, layer, copy), pointOnStage(event, deck)];
  const snapLines = snapLinesFor(deck, side.elements, [layer, ...movableLayers(side)], zoom);
  const copies = [start.from, ...start.others.map((other) => other.from)];
  /** @param {PointerEvent} now */
  const onMove = (now) => {
    const [to, activeLines] = [pointOnStage(now, deck), now.altKey ? NO_SNAP_LINES : snapLines];
    hovered = null;
    showChange({ ...start, change: gesture(copies, from, to, activeLines, now) });
  };
  followDrag(event, onMove, (how) => {
    if (how === "drag") sendChange();
    else if (how === "click") onClick?.();
    else showChange(null);
  });
}
