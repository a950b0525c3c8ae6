// The whole deck at a glance, which pictures can be dropped on.

import { asMessage, getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { chosenView, deckOf } from "../core/game.js";
import { focusSoon } from "../core/memory.js";
import { choose, go, place } from "../core/place.js";
import { state, tell } from "../core/state.js";
import { cardSide, guideSwitches } from "../parts/card.js";
import { button, hint } from "../parts/controls.js";
import { dropTarget, stemOf } from "../parts/files.js";
import { plural, preflight, sentences } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { onCard } from "../stage/geometry.js";
import { dropPicture } from "../stage/pictures.js";
import { looksPanel } from "./looks_panel.js";

/** @import { Card, Finding, Game } from "../core/types.js" */
/** @import { Point } from "../stage/geometry.js" */

const AT_FIRST = 600;

/** @param {Game} game */
export function deckTab(game) {
  const { editable } = state.setup;
  const most = Number(place.most) || AT_FIRST;
  const faults = faultsByCard();
  const decks = game.decks.map((deck) => {
    const cards = game.cards.filter((card) => card.deck === deck.name);
    const fronts = cards
      .slice(0, most)
      .map((card) => tile(game, card, "front", faults.get(card.id)));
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
          choose({ most: String(most + AT_FIRST) }),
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
      h("div.scroll", { id: "deck", "data-scroll": `deck ${place.game}`, ...drop }, decks),
    ),
    editable && looksPanel(game),
  ];
}

/** The gravest of each. A note is no fault. */
function faultsByCard() {
  const faults = preflight().findings.filter(({ severity }) => severity !== "note");
  return new Map(faults.toReversed().flatMap((fault) => fault.cards.map((id) => [id, fault])));
}

/** @param {Game} game @param {Card} card @param {string} side @param {Finding} [fault] */
function tile(game, card, side, fault) {
  const isBack = side === "back";
  const open = () => {
    focusSoon("stage");
    go({ close: "1", card: card.id, side, element: "" });
  };
  /** @param {File[]} files @param {DragEvent} event */
  const take = (files, event) =>
    files.length > 1
      ? dropByName(game, files)
      : dropOn(
          card,
          side,
          files[0],
          onCard(event, /** @type {Element} */ (event.currentTarget), deckOf(game, card)),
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
    { key: isBack ? side : card.serial },
    button(cardSide(game, card, side), open, props),
    h("figcaption", null, h("b", null, name), !isBack && card.count > 1 && ` × ${card.count}`),
    fault &&
      h(
        "p.fault",
        { class: fault.severity, title: sentences(fault) },
        icon(fault.severity),
        fault.cards[0] === card.id
          ? sentences({ ...fault, remedy: undefined })
          : `The same kind of ${fault.severity}: see below`,
      ),
  );
}

/** @param {Card} card @param {string} side @param {File} file @param {Point} [point] */
async function dropOn(card, side, file, point) {
  try {
    return await dropPicture(
      await getJson("/api/side", { ...chosenView(), card: card.id, side }),
      file,
      point,
    );
  } catch (error) {
    tell(asMessage(error));
    return null;
  }
}

/** Each goes to the card that it is named after. @param {Game} game @param {File[]} files */
async function dropByName(game, files) {
  /** @param {string} name */
  const bare = (name) =>
    name
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const strays = [];
  for (const file of files) {
    const name = bare(stemOf(file));
    const card =
      name === "back" ? game.cards[0] : game.cards.find((each) => bare(each.name) === name);
    if (!card) strays.push(file.name);
    else if (!(await dropOn(card, name === "back" ? "back" : "front", file))) return;
  }
  const placed = `Placed ${plural(files.length - strays.length, "picture")}.`;
  const rest = `No card is named like ${strays.join(", ")}: drop each of those on its card.`;
  tell(strays.length ? { text: `${placed} ${rest}`, isRefusal: true } : { text: placed });
}
