// Lets the user pick any cards, and how many copies of each, to print again.

import { h } from "../core/dom.js";
import { params } from "../core/router.js";
import { searchFor } from "../core/search.js";
import { deckOf, redraw, state } from "../core/state.js";
import { button, hint, plural } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

/** @import { Card, Game } from "../core/types.js" */

const [MOST_SHOWN, MOST_COPIES] = [300, 1000];

/** The copies that are picked, by the cards' keys, which outlast a change of name. */
let picked = { visit: 0, copies: /** @type {Map<string, number>} */ (new Map()) };

/** What was picked before a reload. A list of many cards would be too long for the address.
 * @type {{game: string, cards: {key: string, id: string, copies: number}[]} | null} */
let stored = JSON.parse(sessionStorage.getItem("reprint") ?? "null");

addEventListener("pagehide", () => {
  const game = state.snapshot?.game;
  if (!game) return;
  const all = pickedCopies(game);
  const cards = game.cards.map(({ key, id }) => ({ key, id, copies: all.get(key) }));
  const chosen = { game: params.game, cards: cards.filter(({ copies }) => copies) };
  sessionStorage.setItem("reprint", JSON.stringify(chosen));
});

/** @param {Game} game */
function pickedCopies(game) {
  if (stored?.game === params.game) {
    // A studio that has been started again gives its cards new keys.
    const keys = new Map(
      game.cards.flatMap(({ key, id }) => [
        [key, key],
        [id, key],
      ]),
    );
    const copies = new Map(
      stored.cards.map(({ key, id, copies }) => [keys.get(key) ?? keys.get(id) ?? key, copies]),
    );
    picked = { visit: state.visit, copies };
  }
  stored = null;
  return picked.visit === state.visit ? picked.copies : new Map();
}

/** @param {Map<string, number>} copies */
function pick(copies) {
  picked = { visit: state.visit, copies };
  redraw();
}

/** Returns the picked cards as a download takes them, or a blank for none. @param {Game} game */
export function pickedCards(game) {
  const copies = pickedCopies(game);
  const cards = game.cards.filter(({ key }) => copies.get(key));
  return cards.map(({ id, key }) => `${id}:${copies.get(key)}`).join(",");
}

/** @param {Game} game @param {Map<string, number>} copies */
function total(game, copies) {
  return game.cards.reduce((sum, { key }) => sum + (copies.get(key) ?? 0), 0);
}

/** @param {Game} game */
export function pickButton(game) {
  const label = pickedCards(game) ? "Pick other cards…" : "Pick cards to reprint…";
  return button(label, () => askForCards(game), { id: "pick-cards", class: "wide" });
}

/** Says that only some cards will be printed, and offers the way back. @param {Game} game */
export function pickedNotice(game) {
  return h(
    "p",
    { id: "picked" },
    `Only the ${plural(total(game, pickedCopies(game)), "card")} that you picked. `,
    button("Print them all", () => pick(new Map()), { id: "pick-none", class: "link" }),
  );
}

/** @param {Game} game */
async function askForCards(game) {
  const copies = new Map(pickedCopies(game));
  let search = "";

  /** @param {() => void} draw */
  function body(draw) {
    const matches = searchFor(search);
    const found = game.cards.filter((card) => matches([card.name, deckOf(game, card).title]));
    /** @param {Card[]} cards @param {(card: Card) => number} countOf */
    const set = (cards, countOf) => {
      for (const card of cards) copies.set(card.key, countOf(card));
      draw();
    };
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      search = target.value;
      draw();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
    const rows = found
      .slice(0, MOST_SHOWN)
      .map((card) => cardRow(game, card, copies.get(card.key) ?? 0, (n) => set([card], () => n)));
    const field = { id: "pick-search", type: "search", "aria-label": "Search the cards" };
    return [
      h("input", { ...field, placeholder: "Search the cards", oninput, onkeydown }),
      h("ul.picks", null, rows),
      !found.length && hint("No card has that name."),
      found.length > MOST_SHOWN && hint(`Search to see the other ${found.length - MOST_SHOWN}.`),
      h(
        "div.row",
        null,
        button(search ? "All of these" : "All", () => set(found, ({ count }) => count)),
        button("None", () => set(found, () => 0)),
        h("strong.at-end", { "aria-live": "polite" }, plural(total(game, copies), "card")),
      ),
    ];
  }

  const question = { title: "Cards to reprint", verb: "Show the sheets", body, accept: () => true };
  if (await openDialog(question)) pick(copies);
}

/** @param {Game} game @param {Card} card @param {number} copies
 * @param {(copies: number) => void} set */
function cardRow(game, card, copies, set) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => set(target.checked ? 1 : 0);
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => set(Math.max(0, Math.floor(Number(target.value))));
  const number = { type: "number", min: 0, max: MOST_COPIES, placeholder: "0", oninput };
  return h(
    "li",
    { key: card.key },
    h(
      "label.checkbox",
      null,
      h("input", { id: `pick-${card.id}`, type: "checkbox", checked: copies > 0, onchange }),
      h(
        "span",
        null,
        card.name,
        game.decks.length > 1 && h("small", null, deckOf(game, card).title),
      ),
    ),
    h("input", { ...number, "aria-label": `Copies of ${card.name}`, value: copies || "" }),
    h("span.hint", null, `of ${card.count}`),
  );
}
