// Shows the whole deck at a glance, and takes pictures that are dropped on its cards.

import { h } from "../core/dom.js";
import { navigate, params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { deckOf, state } from "../core/state.js";
import { cardSide, guideSwitches } from "../parts/card.js";
import { cardSearch, cardsFound } from "../parts/card_search.js";
import { headingOf } from "../parts/column_headings.js";
import { button, hint, plural } from "../parts/controls.js";
import { preflight } from "../parts/diagnostics.js";
import { dropLabel, dropZone } from "../parts/drop_zone.js";
import { icon } from "../parts/icons.js";
import { BATCH_LABEL, cardDrop, placeByName } from "../stage/picture_drop.js";
import { iconsForCardsButton } from "./card_icons.js";
import { themePanel } from "./theme_panel.js";

/** @import { Card, Deck, Diagnostic, Game } from "../core/types.js" */

const CARDS_PER_BATCH = 600;

/** @param {Game} game */
export function deckTab(game) {
  const { editable } = state.setup;
  const most = Number(params.most) || CARDS_PER_BATCH;
  const problems = worstByCard();
  const found = cardsFound(game, params.search);
  const decks = game.decks.map((deck) => {
    const cards = found.filter((card) => card.deck === deck.name);
    if (!cards.length) return null;
    const chosenAt = cards.findIndex(({ id }) => id === params.card);
    const withCommonBack = cards.find(({ key }) => key === deck.withCommonBack);
    const fronts = cards
      .slice(0, Math.max(most, chosenAt + 1))
      .map((card) => tile(game, card, "front", { problem: problems.get(card.id) }));
    return [
      game.decks.length > 1 && h("h2", { key: deck.name }, deck.title),
      h(
        "div.deck",
        { key: deck.name, class: deck.ratio > 1.1 && "wide" },
        fronts,
        !params.search &&
          tile(game, withCommonBack ?? cards[0], "back", { isCommonBack: Boolean(withCommonBack) }),
      ),
      cards.length > most &&
        button(`Show more of the ${plural(cards.length, "card")}`, () =>
          setParams({ most: String(most + CARDS_PER_BATCH) }),
        ),
    ];
  });
  const advice = editable
    ? "Drop a picture on a card or on the back, or a whole folder here. Click a card to frame its picture."
    : "Click a card to see it large.";
  const drop = dropZone("deck", placeByName);
  return [
    h(
      "div.work",
      null,
      h(
        "div.toolbar",
        null,
        cardSearch(),
        editable && iconsForCardsButton(),
        hint(advice),
        guideSwitches(),
      ),
      h(
        "div.scroll",
        { id: "deck", "data-scroll": `deck ${params.game}`, ...(editable && drop.props) },
        decks,
        !found.length && h("div.empty", null, "No card has those words."),
      ),
      drop.isOver && dropLabel(BATCH_LABEL),
    ),
    editable && themePanel(game),
  ];
}

/** Says that the one back in view stands for several. @param {Deck} deck */
function telltaleNote({ backDiffersBy }) {
  const columns = new Intl.ListFormat("en-GB").format(backDiffersBy.map(headingOf));
  return columns && h("small", null, `Differs by ${columns}, so it gives the cards away`);
}

/** Maps each card's id to its gravest error or warning. */
function worstByCard() {
  const problems = preflight().diagnostics.filter(({ severity }) => severity !== "note");
  return new Map(
    problems.toReversed().flatMap((problem) => problem.cards.map((id) => [id, problem])),
  );
}

/** @param {Game} game @param {Card} card @param {string} side
 * @param {{problem?: Diagnostic, isCommonBack?: boolean}} options */
function tile(game, card, side, { problem, isCommonBack }) {
  const isBack = side === "back";
  const open = () => {
    focusSoon("stage");
    navigate({ close: "1", card: card.id, side, element: "" });
  };
  const drop = state.setup.editable ? cardDrop(game, card, side, { isCommonBack }) : null;
  const name = isCommonBack ? "Back" : isBack ? `Back of ${card.name}` : card.name;
  const props = {
    id: `${side}-${card.id}`,
    key: side,
    class: "bare",
    "aria-label": name,
    "aria-current": !isBack && card.id === params.card ? "true" : undefined,
    "data-keep-in-view": !isBack && card.id === params.card,
    ...drop?.props,
  };
  return h(
    "figure",
    { key: isBack ? side : card.key },
    button([cardSide(game, card, side), drop?.marks], open, props),
    h(
      "figcaption",
      null,
      h("b", null, name),
      !isBack && card.count > 1 && ` × ${card.count}`,
      isBack && deckOf(game, card).isBackBorrowed && h("small", null, "Not printed when tiled"),
      isCommonBack && telltaleNote(deckOf(game, card)),
    ),
    problem &&
      h(
        "p.problem",
        { class: problem.severity, title: problem.text },
        icon(problem.severity),
        problem.cards[0] === card.id
          ? problem.cause
          : `The same kind of ${problem.severity}: see below`,
      ),
  );
}
