// The large card on which elements are picked, dragged, resized, turned and nudged.

import { h } from "../core/dom.js";
import { currentCard, deckOf } from "../core/game.js";
import { seenVersion } from "../core/resources.js";
import { redraw } from "../core/state.js";
import { cardSide, currentSide } from "../parts/card.js";
import { dropTarget } from "../parts/files.js";
import {
  depthIn,
  frameOf,
  hitsAt,
  inPercent,
  isWithin,
  onCard,
  pointOn,
  pointsOf,
} from "./geometry.js";
import { changed, followDrag, moved, nudged, resized, turned } from "./gestures.js";
import { offcut, overlay, wholeCard } from "./overlay.js";
import { editElement, select, selectedCopy, selectedLayer } from "./selection.js";
import { magnetsFor } from "./snapping.js";

/** @import { Copy, Deck, Game, Layer, Side } from "../core/types.js" */
/** @import { Hit, Point } from "./geometry.js" */
/** @import { Change } from "./gestures.js" */
/** @import { Lines } from "./snapping.js" */
/** @typedef {(copy: Copy, from: Point, to: Point, magnets: Lines, event: PointerEvent) => Change} Gesture */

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
/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NO_MAGNETS = { x: [], y: [] };

/** A change that is shown at once, until the true picture of it has arrived.
 * @type {{id: string, copy: number, from: Copy, change: Change, picture: string, seen: number, isSent?: boolean} | null} */
let pending = null;
/** @type {Copy | null} */
let hovered = null;
let nudging = 0;

/** @param {Game} game @param {Side | null} side */
export function layoutStage(game, side) {
  const card = currentCard(game);
  const deck = deckOf(game, card);
  const layer = side && selectedLayer(side);
  const props = {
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
      guides(deck),
    ),
    side && layer && layer.copies.length > 0 && !layer.fixed && handles(side, deck, layer),
  );
}

/** @param {Layer} layer @param {number} [index] */
function shownCopy(layer, index = selectedCopy(layer)) {
  return pending?.id === layer.id && pending.copy === index
    ? changed(pending.from, pending.change)
    : layer.copies[index];
}

/** @param {Layer} layer */
function outlines(layer) {
  return layer.copies.map((_, index) =>
    h(index === selectedCopy(layer) ? "polygon.selected" : "polygon.twin", {
      points: pointsOf(shownCopy(layer, index)),
    }),
  );
}

/** The element's part of the last picture, carried along with the drag. @param {Deck} deck */
function ghost(deck) {
  if (!pending) return null;
  const { from, change, picture } = pending;
  const to = changed(from, change);
  const stretched = frameOf(to).scale(to.box[2] / from.box[2] || 1, to.box[3] / from.box[3] || 1);
  const { a, b, c, d, e, f } = stretched.multiply(frameOf(from).inverse());
  return [
    h("clipPath", { id: "ghost" }, h("polygon", { points: pointsOf(from) })),
    h("polygon.vacated", { points: pointsOf(from) }),
    h(
      "g.ghost",
      { transform: `matrix(${[a, b, c, d, e, f]})` },
      h("image", { ...wholeCard(deck), href: picture, "clip-path": "url(#ghost)" }),
    ),
  ];
}

/** @param {Deck} deck */
function guides(deck) {
  const { x, y } = (!pending?.isSent && pending?.change.guides) || NO_MAGNETS;
  const lines = [
    ...x.map((at) => `M${at} -9V${deck.height + 9}`),
    ...y.map((at) => `M-9 ${at}H${deck.width + 9}`),
  ];
  return lines.length > 0 && h("path.magnet", { d: lines.join("") });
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
      (own, from, to, magnets, event) =>
        resized(own, way, between(from, to), magnets, keepsShape !== event.shiftKey),
      "Resize",
    ),
  );
  const above = pointOn(copy, 0, -1 - deck.height / 11 / Math.max(copy.box[3], 0.1));
  return [
    sizers,
    handle("turn", above, (own, from, to, _, event) => turned(own, from, to, event.altKey), "Turn"),
  ];
}

/** @param {Point} from @param {Point} to */
function between(from, to) {
  return { x: to.x - from.x, y: to.y - from.y };
}

function stage() {
  return /** @type {HTMLElement} */ (document.getElementById("stage"));
}

/** @param {Side} side @param {Deck} deck */
function handlers(side, deck) {
  /** @param {MouseEvent | null} event @param {Layer[]} layers */
  const hover = (event, layers) => {
    const [hit] = event ? hitsAt(layers, onCard(event, stage(), deck)) : [];
    const copy = hit?.layer.copies[hit.copy] ?? null;
    if (copy !== hovered) redraw();
    hovered = copy;
  };
  const images = side.elements.filter(({ picture }) => picture);
  /** @param {File[]} files @param {DragEvent} event */
  const take = ([file], event) => {
    const [hit] = hitsAt(images, onCard(event, stage(), deck));
    return hit
      ? editElement("replace_picture", side, hit.layer.id, {}, { file })
      : editElement("add", side, "", { kind: "image" }, { file });
  };
  return {
    ...dropTarget(take, (event) => hover(event, images)),
    onpointermove: (/** @type {PointerEvent} */ event) => hover(event, side.elements),
    onpointerleave: () => hover(null, []),
    onpointerdown: (/** @type {PointerEvent} */ event) => press(event, side, deck),
    onkeydown: (/** @type {KeyboardEvent} */ event) => pressKey(event, side),
  };
}

/** A drag that starts on the selected group moves the group. A click goes to what it holds.
 * @param {PointerEvent} event @param {Side} side @param {Deck} deck */
function press(event, side, deck) {
  const point = onCard(event, stage(), deck);
  const [[hit], chosen] = [hitsAt(side.elements, point), selectedLayer(side)];
  const copy = chosen?.copies.findIndex((each) => depthIn(each, point) >= 0) ?? -1;
  const isBelow =
    chosen && hit && (isWithin(hit.layer, chosen) || hit.layer.fixed || !chosen.solid);
  const held =
    chosen && !chosen.fixed && copy >= 0 && (isBelow || !hit) ? { layer: chosen, copy } : hit;
  if (event.button !== 0) return;
  select(held?.layer.id ?? "", held?.copy);
  /** @type {Gesture} */
  const move = (own, from, to, magnets, { shiftKey }) =>
    moved(own, between(from, to), magnets, shiftKey);
  if (held && !held.layer.fixed)
    drag(event, side, deck, held, move, () => hit && select(hit.layer.id, hit.copy));
}

/** @param {PointerEvent} event @param {Side} side @param {Deck} deck @param {Hit} hit @param {Gesture} gesture @param {() => void} [onClick] */
function drag(event, side, deck, { layer, copy }, gesture, onClick) {
  event.stopPropagation();
  send(side);
  const [start, from] = [begun(layer, copy), onCard(event, stage(), deck)];
  const magnets = magnetsFor(deck, side.elements, layer);
  /** @param {PointerEvent} now */
  const onMove = (now) => {
    pending = {
      ...start,
      change: gesture(
        start.from,
        from,
        onCard(now, stage(), deck),
        now.altKey ? NO_MAGNETS : magnets,
        now,
      ),
    };
    redraw();
  };
  followDrag(event, onMove, (how) => {
    if (how === "drag") send(side);
    else if (how === "click") onClick?.();
    else pending = null;
    redraw();
  });
}

/** @param {Layer} layer @param {number} copy */
function begun(layer, copy) {
  const picture = stage().querySelector("img")?.src ?? "";
  return {
    id: layer.id,
    copy,
    from: shownCopy(layer, copy),
    change: { box: [0, 0, 0, 0] },
    picture,
    seen: seenVersion(),
  };
}

/** @param {Side} side */
async function send(side) {
  const sent = pending;
  clearTimeout(nudging);
  if (!sent || sent.isSent) return;
  sent.isSent = true;
  const { id, copy, change, seen } = sent;
  await editElement("move", side, id, { change: change.box, angle: change.angle, copy }, { seen });
  if (pending === sent) [pending, hovered] = [null, null];
  redraw();
}

/** @param {KeyboardEvent} event @param {Side} side */
export function pressKey(event, side) {
  const layer = selectedLayer(side);
  if (!layer) return;
  if (event.key === "Escape") select(layer.parent);
  else if (["Delete", "Backspace"].includes(event.key)) editElement("delete", side, layer.id);
  else if (event.key === "d" && (event.ctrlKey || event.metaKey))
    editElement("duplicate", side, layer.id);
  else if ((ARROWS[event.key] || "[]{}".includes(event.key)) && layer.copies.length && !layer.fixed)
    nudge(event, side, layer);
  else return;
  event.preventDefault();
}

/** A run of key presses makes one edit. @param {KeyboardEvent} event @param {Side} side @param {Layer} layer */
function nudge({ key, shiftKey, altKey }, side, layer) {
  if (pending?.id !== layer.id) send(side);
  const start = pending && !pending.isSent ? pending : begun(layer, selectedCopy(layer));
  const [x, y] = (ARROWS[key] ?? [0, 0]).map((way) => way * (shiftKey ? 2 : 0.25));
  const { box } = altKey ? { box: [0, 0, x, y] } : nudged(start.from, { x, y });
  const turn = { "[": -1, "]": 1, "{": -15, "}": 15 }[key];
  /** @type {Change} */
  const before = start.change;
  const angle = turn ? (before.angle ?? start.from.angle) + turn : before.angle;
  pending = { ...start, change: { box: box.map((by, index) => by + before.box[index]), angle } };
  clearTimeout(nudging);
  nudging = setTimeout(send, 250, side);
  redraw();
}
