// What is drawn over a large card, in its millimetres.

import { h } from "../core/dom.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Deck } from "../core/types.js" */

/** With its bleed. @param {Deck} deck */
export function wholeCard({ width, height, bleed }) {
  return { x: -bleed, y: -bleed, width: width + 2 * bleed, height: height + 2 * bleed };
}

/** @param {Deck} deck @param {...Content} content */
export function overlay(deck, ...content) {
  return h("svg.overlay", { viewBox: Object.values(wholeCard(deck)).join(" ") }, content);
}

/** Pales what the scissors will take off. @param {Deck} deck */
export function offcut(deck) {
  const { x, y, width, height } = wholeCard(deck);
  const cut = deck.cut.map(
    ([across, down]) => `${x + (across * width) / 100} ${y + (down * height) / 100}`,
  );
  return h("path.offcut", {
    d: `M${x - 1} ${y - 1}h${width + 2}v${height + 2}h${-width - 2}zM${cut.join("L")}z`,
  });
}
