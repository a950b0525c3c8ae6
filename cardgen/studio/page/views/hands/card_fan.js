// Shows several cards together: fanned as a hand is held, or side by side in their groups.

import { h } from "../../core/dom.js";
import { cardSide } from "../../parts/card.js";

/** @import { Deck, Game } from "../../core/types.js" */
/** @import { PlayedCard } from "./ranking.js" */

// Lengths are in widths of a card. A fan shows this much of the top of each card. Round and
// hexagonal cards have no corner to read, so more of them shows, along a flatter arc.
const CORNERED = { shown: 0.3, reach: 1.45 };
const CORNERLESS = { shown: 0.6, reach: 3 };
const WIDEST_SPREAD = (100 * Math.PI) / 180;
// How far a card that counts is drawn out of the fan.
const RAISED = 0.12;

/** Returns cards that pivot about a point below them, the first at the left and underneath.
 * @param {Game} game @param {Deck} deck @param {PlayedCard[]} cards @param {boolean[]} raised */
export function cardFan(game, deck, cards, raised) {
  const height = 1 / deck.ratio;
  const hasCorners = deck.cut.some(([x, y]) => x + y < 24);
  const { shown, reach } = hasCorners ? CORNERED : CORNERLESS;
  // A long hand follows a wider arc, so that each card still shows as much.
  const radius = Math.max(reach * height, (shown * (cards.length - 1)) / WIDEST_SPREAD);
  const angles = cards.map((_, index) => ((index - (cards.length - 1) / 2) * shown) / radius);
  const outline = angles.flatMap((angle) =>
    deck.cut.flatMap(([x, y]) =>
      [0, RAISED].map((lift) => turned(x / 100 - 0.5, (y / 100) * height - radius - lift, angle)),
    ),
  );
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
  const [width, top] = [2 * Math.max(...xs), Math.min(...ys)];
  const depth = Math.max(...ys) - top;
  const held = cards.map((card, index) =>
    h(
      "span.held",
      {
        key: `${index} ${card.key}`,
        title: card.name,
        style: {
          top: `${(100 * (-radius - top)) / depth}%`,
          "transform-origin": `50% ${(100 * radius) / height}%`,
          transform: `rotate(${angles[index]}rad) translateY(${raised[index] ? (-100 * RAISED) / height : 0}%)`,
        },
      },
      picture(game, card),
    ),
  );
  const style = { "--across": width, "--down": depth };
  return h("div.fanned", { style, role: "img", "aria-label": namesOf(cards) }, held);
}

/** Returns small cards side by side, with a gap between groups.
 * @param {Game} game @param {PlayedCard[][]} groups */
export function cardRow(game, groups) {
  const label = namesOf(groups.flat());
  const parts = groups.map((cards) =>
    h(
      "span",
      null,
      cards.map((card) => picture(game, card)),
    ),
  );
  return h(
    "span.card-row",
    label ? { role: "img", "aria-label": label, title: label } : null,
    parts,
  );
}

/** Names some cards, with what each wild one stands for. @param {PlayedCard[]} cards */
export function namesOf(cards) {
  const names = cards.map(({ name, standsFor }) => (standsFor ? `${name} as ${standsFor}` : name));
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Game} game @param {PlayedCard} played */
function picture(game, { key }) {
  const card = game.cards.find((each) => each.key === key);
  return card && cardSide(game, card, "front", { guides: "" });
}

/** @param {number} x @param {number} y @param {number} angle */
function turned(x, y, angle) {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}
