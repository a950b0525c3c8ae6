// Shows the card designs, each by a fan of cards, and lets the user choose one.

import { getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { cardSide } from "./card.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Card, Deck, Design, Game, Query } from "../core/types.js" */

/** A few telling cards of a game that is not made yet. @typedef {{decks: Deck[], cards: Card[]}} Preview */

/** The designs' own cards, by name. Null while they load. @type {Map<string, Preview | null>} */
const samples = new Map();
/** @type {Promise<unknown>} */
let lastLoad = Promise.resolve();
/** What to call when the next sample has loaded. @type {Set<() => void>} */
const waiting = new Set();

/**
 * @param {string} chosen @param {(name: string) => unknown} choose
 * @param {(name: string) => Content} cardsOf Up to three cards in a design. The last is on top.
 * @param {Design[]} [designs]
 */
export function designChooser(chosen, choose, cardsOf, designs = state.setup.designs) {
  const tiles = designs.map((design) =>
    designTile(design, cardsOf(design.name), () => choose(design.name), {
      id: `design-${design.name}`,
      "aria-pressed": design.name === chosen,
      "data-setting": "design",
    }),
  );
  return h("div.design-tiles", { role: "group", "aria-label": "Design" }, tiles);
}

/** @param {Design} design @param {Content} cards @param {() => unknown} act
 * @param {Record<string, any>} props */
export function designTile({ title, summary }, cards, act, props) {
  const words = h("span.words", null, h("strong", null, title, icon("check")), summary);
  return button([h("span.fan", null, cards), words], act, { class: "design-tile", ...props });
}

/** Shows a side of a card of a preview.
 * @param {Preview} preview @param {Card} card @param {string} side
 * @param {Query} view Its `design`, and the `draft` and the `plan` of an import.
 * @param {{large?: boolean, height?: number, isFirst?: boolean}} [options] */
export function previewSide(preview, card, side, view, options) {
  const all = { ...options, view, path: "/api/preview-picture", guides: "" };
  return cardSide(/** @type {Game} */ (preview), card, side, all);
}

/** Returns a back and two fronts of a design's own cards, once they have loaded.
 * @param {string} design @param {() => void} onLoad */
export function sampleCards(design, onLoad) {
  if (!samples.has(design)) {
    samples.set(design, null);
    // One at a time, so that they hold up no other request.
    lastLoad = lastLoad
      .then(async () => samples.set(design, await getJson("/api/preview", { design })))
      .then(tellWaiting, () => samples.delete(design));
  }
  const preview = samples.get(design);
  if (!preview) {
    waiting.add(onLoad);
    return null;
  }
  const [first, second = first] = preview.cards;
  return [
    previewSide(preview, first, "back", { design }),
    previewSide(preview, second, "front", { design }),
    previewSide(preview, first, "front", { design }, { isFirst: true }),
  ];
}

function tellWaiting() {
  const callbacks = [...waiting];
  waiting.clear();
  for (const onLoad of callbacks) onLoad();
}
