// Shows the whole deck at a glance, and takes pictures that are dropped on its cards.

import { errorMessage, getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate, params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { chosenView, deckOf, showMessage, state } from "../core/state.js";
import { cardSide, guideSwitches } from "../parts/card.js";
import { button, hint, plural } from "../parts/controls.js";
import { preflight } from "../parts/diagnostics.js";
import { dropTarget, stemOf } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import { pointOnCard } from "../stage/geometry.js";
import { dropPicture } from "../stage/picture_drop.js";
import { themePanel } from "./theme_panel.js";

/** @import { Card, Diagnostic, Game } from "../core/types.js" */
/** @import { Point } from "../stage/geometry.js" */

const CARDS_PER_BATCH = 600;

/** @param {Game} game */
export function deckTab(game) {
  const { editable } = state.setup;
  const most = Number(params.most) || CARDS_PER_BATCH;
  const problems = worstByCard();
  const decks = game.decks.map((deck) => {
    const cards = game.cards.filter((card) => card.deck === deck.name);
    const fronts = cards
      .slice(0, most)
      .map((card) => tile(game, card, "front", problems.get(card.id)));
    return [
      game.decks.length > 1 && h("h2", { key: deck.name }, deck.title),
      h(
        "div.deck",
        { key: deck.name, class: deck.ratio > 1.1 && "wide" },
        fronts,
        tile(game, cards[0], "back"),
      ),
      cards.length > most &&
        button(`Show more of the ${plural(cards.length, "card")}`, () =>
          setParams({ most: String(most + CARDS_PER_BATCH) }),
        ),
    ];
  });
  const advice = editable
    ? "Drop a picture on a card or on the back. Click one to see it large and frame its picture."
    : "Click a card to see it large.";
  const drop = editable && dropTarget((files) => dropByName(game, files));
  return [
    h(
      "div.work",
      null,
      h("div.toolbar", null, hint(advice), guideSwitches()),
      h("div.scroll", { id: "deck", "data-scroll": `deck ${params.game}`, ...drop }, decks),
    ),
    editable && themePanel(game),
  ];
}

/** Maps each card's id to its gravest error or warning. */
function worstByCard() {
  const problems = preflight().diagnostics.filter(({ severity }) => severity !== "note");
  return new Map(
    problems.toReversed().flatMap((problem) => problem.cards.map((id) => [id, problem])),
  );
}

/** @param {Game} game @param {Card} card @param {string} side @param {Diagnostic} [problem] */
function tile(game, card, side, problem) {
  const isBack = side === "back";
  const open = () => {
    focusSoon("stage");
    navigate({ close: "1", card: card.id, side, element: "" });
  };
  /** @param {File[]} files @param {DragEvent} event */
  const take = (files, event) =>
    files.length > 1
      ? dropByName(game, files)
      : dropOn(
          card,
          side,
          files[0],
          pointOnCard(event, /** @type {Element} */ (event.currentTarget), deckOf(game, card)),
        );
  const name = isBack ? "Back" : card.name;
  const props = {
    id: `${side}-${card.id}`,
    key: side,
    class: "bare",
    "aria-label": name,
    ...(state.setup.editable && dropTarget(take)),
  };
  return h(
    "figure",
    { key: isBack ? side : card.key },
    button(cardSide(game, card, side), open, props),
    h("figcaption", null, h("b", null, name), !isBack && card.count > 1 && ` × ${card.count}`),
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

/** @param {Card} card @param {string} side @param {File} file @param {Point} [point] */
async function dropOn(card, side, file, point) {
  try {
    return await dropPicture(
      await getJson("/api/side", { ...chosenView(), card: card.key, side }),
      file,
      point,
    );
  } catch (error) {
    showMessage(errorMessage(error));
    return null;
  }
}

/** Puts each file on the card that it is named after. @param {Game} game @param {File[]} files */
async function dropByName(game, files) {
  /** @param {string} name */
  const bare = (name) =>
    name
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const unmatched = [];
  for (const file of files) {
    const name = bare(stemOf(file));
    const card =
      name === "back" ? game.cards[0] : game.cards.find((each) => bare(each.name) === name);
    if (!card) unmatched.push(file.name);
    else if (!(await dropOn(card, name === "back" ? "back" : "front", file))) return;
  }
  const placed = `Placed ${plural(files.length - unmatched.length, "picture")}.`;
  const rest = `No card is named like ${unmatched.join(", ")}: drop each of those on its card.`;
  showMessage(unmatched.length ? { text: `${placed} ${rest}`, isError: true } : { text: placed });
}
