// Shows the Deal part of the Rules tab: shuffled hands as they are held, and the verdict on them.

import { h } from "../../core/dom.js";
import { resource } from "../../core/fetch_cache.js";
import { params, setParams } from "../../core/router.js";
import { button, hint, labelled, menu, plural } from "../../parts/controls.js";
import { cardFan, cardRow, namesOf } from "./card_fan.js";
import { loadOdds } from "./ranking.js";
import { numberMenu } from "./rule_fields.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Deck, Game } from "../../core/types.js" */
/** @import { PlayedCard } from "./ranking.js" */

/**
 * @typedef {object} Deal
 * @property {string} deck
 * @property {number} cards How many each player holds.
 * @property {number} mostCards
 * @property {number} mostPlayers
 * @property {number} left
 * @property {PlayedCard[]} centre
 * @property {PlayedCard[][]} held
 * @property {{key: string, name: string, rank: number, cards: PlayedCard[]}[]} [made]
 * @property {boolean} [isWhole] Whether each player has as many cards as the odds are for.
 * @property {number[]} [winners]
 * @property {string} [verdict]
 */

const newSeed = () => crypto.randomUUID().slice(0, 8);
const firstSeed = newSeed();

/** @param {Game} game @param {Content} partSwitch */
export function dealPart(game, partSwitch) {
  const query = {
    deck: params.dealt,
    seed: params.shuffle || firstSeed,
    cards: Number(params.each) + Number(params.drawn) || "",
    players: params.players,
  };
  const { value, isFresh, error } = resource("/api/deal", query, { slow: true });
  /** @type {Deal | null} */
  const deal = value;
  const deck = game.decks.find(({ name }) => name === deal?.deck);
  return h(
    "div.work.of-rules",
    { key: "deal" },
    h("div.toolbar", null, partSwitch, deal && controls(game, deal)),
    h(
      "div.scroll",
      { id: "deal", tabindex: 0, role: "region", "aria-label": "The deal", "aria-busy": !isFresh },
      deal && deck && !error
        ? table(game, deck, deal)
        : h("div.empty", { "aria-busy": !error }, error?.message ?? "Shuffling…"),
    ),
  );
}

/** @param {Game} game @param {Deal} deal */
function controls({ decks }, deal) {
  const canDraw = deal.cards < deal.mostCards;
  const draw = () => {
    const each = Number(params.each) || deal.cards;
    const drawn = String(Math.min(Number(params.drawn) + 1, deal.mostCards - each));
    if (canDraw) setParams({ shuffle: params.shuffle || firstSeed, each: String(each), drawn });
  };
  /** @param {string} dealt */
  const pickDeck = (dealt) => setParams({ dealt, each: "", drawn: "", players: "" });
  const options = decks.map(({ name, title }) => [name, title]);
  return [
    decks.length > 1 && labelled("Deck", menu(options, deal.deck, pickDeck, { id: "dealt-deck" })),
    labelled(
      "Players",
      numberMenu(
        [1, deal.mostPlayers],
        deal.held.length,
        (n) => setParams({ players: String(n) }),
        { id: "players" },
      ),
    ),
    labelled(
      "Cards each",
      numberMenu(
        [1, deal.mostCards],
        deal.cards,
        (n) => setParams({ each: String(n), drawn: "" }),
        { id: "cards-each" },
      ),
    ),
    h(
      "div.row",
      null,
      button("Deal again", () => setParams({ shuffle: newSeed(), drawn: "" }), {
        id: "deal-again",
        class: "primary",
      }),
      button("Draw another", draw, { id: "draw", "aria-disabled": !canDraw }),
    ),
  ];
}

/** @param {Game} game @param {Deck} deck @param {Deal} deal */
function table(game, deck, deal) {
  const { centre, held, left, verdict } = deal;
  return h(
    "div.card-table",
    { class: held.length > 1 && "several" },
    h("p.verdict", { id: "verdict", role: "status" }, verdict),
    centre.length > 0 &&
      h(
        "figure.centre",
        null,
        cardRow(game, [centre]),
        h("figcaption", null, `Shared by all: ${namesOf(centre)}`),
      ),
    h(
      "div.seats",
      null,
      held.map((_, seat) => seatFigure(game, deck, deal, seat)),
    ),
    hint(`${plural(left, "card")} left in the deck.`),
  );
}

/** @param {Game} game @param {Deck} deck @param {Deal} deal @param {number} seat */
function seatFigure(game, deck, { held, made, winners = [], isWhole }, seat) {
  const [cards, hand] = [held[seat], made?.[seat]];
  const counted = hand?.cards.map(({ key }) => key) ?? [];
  const raised = cards.map(
    ({ key }) => counted.includes(key) && !!counted.splice(counted.indexOf(key), 1),
  );
  const outcome = winners.includes(seat) ? (winners.length > 1 ? " shares the win" : " wins") : "";
  return h(
    "figure.seat",
    { class: outcome && "winner" },
    held.length > 1 && h("h3", null, `Player ${seat + 1}${outcome}`),
    cardFan(game, deck, cards, raised),
    h(
      "figcaption",
      { "aria-live": held.length > 1 ? undefined : "polite" },
      hand
        ? [
            h("b", null, hand.name),
            namesOf(hand.cards),
            h("small", null, `Rank ${hand.rank}. `, rarity(hand.key, isWhole)),
          ]
        : namesOf(cards),
    ),
  );
}

/** @param {string} key @param {boolean} [isWhole] */
function rarity(key, isWhole) {
  if (!isWhole) return "The odds are for the usual number of cards only.";
  const { value, isFresh, error } = loadOdds();
  const { odds, percent } = (isFresh && value?.hands[key]) || {};
  if (odds) return `Its odds are ${odds} (${percent}).`;
  return isFresh || error ? "" : "Counting how rare it is…";
}
