// Shows one side of a card, cut to its shape, with its guides and the controls that choose a card.

import { actionButton } from "../actions.js";
import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { params, setParams } from "../core/router.js";
import { currentCard, deckOf, shownView } from "../core/state.js";
import { checkbox, menu, segments } from "./controls.js";
import "./live_picture.js";

/** @import { Card, Game, Query } from "../core/types.js" */

const GUIDES = { trim: "Cut line", safe: "Safe area", bleed: "Bleed" };

/** @param {Game} game @param {Card} card @param {string} side
 * @param {{large?: boolean, height?: number, zoom?: number, guides?: string, view?: Query, path?: string, isFirst?: boolean}} [options] A `large`
 *   card is drawn before any other, for the `height` in CSS pixels that it may have, times its `zoom`.
 *   Of the other cards in view, those that are `isFirst` come next. */
export function cardSide(
  game,
  card,
  side,
  {
    large = false,
    height = innerHeight,
    zoom = 1,
    guides = params.guides,
    view = shownView(),
    path = "/api/picture",
    isFirst = false,
  } = {},
) {
  const deck = deckOf(game, card);
  const largePixels = Math.min(
    1800,
    Math.max(700, Math.ceil((height * devicePixelRatio) / 200) * 200),
  );
  const pixels = large ? largePixels * Math.ceil(zoom) : devicePixelRatio > 1.2 ? 560 : 400;
  const picture = h("live-picture", {
    urgent: large,
    first: isFirst,
    subject: `${view.game ?? view.draft ?? view.design} ${card.key} ${side} ${deck.size}`,
    src: urlOf(path, { ...view, card: card.key, side, pixels }),
  });
  const lines = [
    guides.includes("trim") && h("polygon.trim", { points: deck.cut.join(" ") }),
    guides.includes("safe") && h("polygon.safe", { points: deck.safe.join(" ") }),
  ];
  const cut = `polygon(${deck.cut.map(([x, y]) => `${x}% ${y}%`)})`;
  return h(
    "span.card",
    {
      class: guides.includes("bleed") && "with-bleed",
      style: { "--ratio": deck.ratio, "--cut": cut },
    },
    picture,
    guides && h("svg.guides", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
  );
}

export function guideSwitches() {
  const shown = params.guides.split(" ").filter(Boolean);
  const switches = Object.entries(GUIDES).map(([guide, label]) => {
    const others = shown.filter((each) => each !== guide);
    /** @param {boolean} on */
    const set = (on) => setParams({ guides: (on ? [...others, guide] : others).join(" ") });
    return checkbox(label, shown.includes(guide), set, { id: guide });
  });
  return h("div.switches", { role: "group", "aria-label": "Guides" }, switches);
}

export function currentSide() {
  return params.side || "front";
}

/** @param {Game} game */
export function cardStepper(game) {
  const cards = game.cards.map(({ id, name }) => [id, name]);
  const sides = [
    ["front", "Front"],
    ["back", "Back"],
  ];
  return [
    h(
      "div.stepper",
      null,
      actionButton("previousCard", { game }),
      menu(cards, currentCard(game).id, (card) => setParams({ card }), {
        id: "card",
        "aria-label": "Card",
      }),
      actionButton("nextCard", { game }),
    ),
    segments("Side", sides, currentSide(), (side) => setParams({ side, element: "" })),
  ];
}
