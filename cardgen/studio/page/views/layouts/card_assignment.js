// Asks which cards have a layout: by ticks, by a search, or by the value of a column.

import { errorMessage, getJson } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { searchFor } from "../../core/search.js";
import { chosenView, showMessage } from "../../core/state.js";
import { currentSide } from "../../parts/card.js";
import { headingOf } from "../../parts/column_headings.js";
import { button, hint, labelled, menu, plural, segments } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { gameLayouts } from "./design.js";

/** @import { Card, Game } from "../../core/types.js" */
/** @import { LayoutSummary } from "./design.js" */

/** @typedef {Record<string, Record<string, string>>} Cells Each card's, by its id. */
/** @typedef {"front" | "back"} SideName */

const MOST_LISTED = 300;
// A column with more values than this, such as the names, sorts the cards into no kinds.
const MOST_VALUES = 24;
const NOT_KINDS = /^(id|count|copies|layout|back)$|_(across|down|zoom|total)$/;
const SIDES = [
  ["front", "As the front"],
  ["back", "As the back"],
];

/** @param {Game} game @param {LayoutSummary} layout */
export async function askWhichCards(game, layout) {
  try {
    await new Assignment(game, layout, await getJson("/api/cells", chosenView())).ask();
  } catch (error) {
    showMessage(errorMessage(error));
  }
}

/** Groups the cards by each column that sorts them into a few kinds.
 * @param {Game} game @param {Cells} cells @returns {Map<string, Map<string, Card[]>>} */
function kindsOf({ cards, decks }, cells) {
  const columns = new Set(decks.flatMap((deck) => deck.columns.filter((c) => !NOT_KINDS.test(c))));
  const titles = new Map(decks.map(({ name, title }) => [name, title]));
  const byDeck = Map.groupBy(cards, ({ deck }) => titles.get(deck) ?? deck);
  const kinds = new Map(decks.length > 1 ? [["deck", byDeck]] : []);
  for (const column of columns) {
    const filled = cards.filter(({ id }) => cells[id]?.[column]);
    const groups = Map.groupBy(filled, ({ id }) => cells[id][column]);
    const isShort = [...groups.keys()].every((value) => value.length <= 30);
    const sorts = groups.size < filled.length && (groups.size > 1 || filled.length < cards.length);
    if (isShort && sorts && groups.size <= MOST_VALUES) kinds.set(column, groups);
  }
  return kinds;
}

class Assignment {
  search = "";
  /** The layout for the cards that lose this one. Blank means their deck's usual one. */
  instead = "";
  redraw = () => {};

  /** @param {Game} game @param {LayoutSummary} layout @param {Cells} cells */
  constructor(game, layout, cells) {
    const isBack = layout.back.length > 0 || currentSide() === "back";
    this.cards = game.cards;
    this.layout = layout;
    this.layouts = gameLayouts().layouts;
    this.cells = cells;
    this.kinds = kindsOf(game, cells);
    this.column = [...this.kinds.keys()][0];
    /** @type {SideName} */
    this.side = isBack && !layout.front.length ? "back" : "front";
    this.ticked = new Set(layout[this.side]);
  }

  ask() {
    return openDialog({
      title: `Which cards have “${this.layout.name}”?`,
      verb: "Save",
      body: (redraw) => {
        this.redraw = () => redraw();
        return this.body();
      },
      accept: () => this.save(),
    });
  }

  save() {
    const [had, instead] = [new Set(this.layout[this.side]), this.chosenInstead()];
    const layouts = this.cards
      .filter(({ id }) => had.has(id) !== this.ticked.has(id))
      .map(({ id, key }) => [key, had.has(id) ? instead : this.layout.name]);
    const values = { side: this.side, layouts: Object.fromEntries(layouts) };
    return layouts.length ? edit("assign_layouts", values, { throws: true }) : null;
  }

  chosenInstead() {
    return this.instead || (this.insteadOptions()[0]?.[0] ?? "");
  }

  insteadOptions() {
    const others = this.layouts
      .filter(({ name }) => name !== this.layout.name)
      .toSorted((one, other) => other[this.side].length - one[this.side].length)
      .map(({ name }) => [name]);
    const isUsual = this.layout.usualFor.includes(this.side);
    return isUsual ? others : [["", "Their deck’s usual layout"], ...others];
  }

  /** @param {Partial<Assignment>} changes */
  change(changes) {
    Object.assign(this, changes).redraw();
  }

  /** @param {Card[]} cards @param {boolean} isOn */
  tick(cards, isOn) {
    for (const { id } of cards) this.ticked[isOn ? "add" : "delete"](id);
    this.redraw();
  }

  body() {
    const matches = searchFor(this.search);
    const found = this.cards.filter(({ id, name }) =>
      matches([name, ...Object.values(this.cells[id] ?? {})]),
    );
    const losing = this.layout[this.side].filter((id) => !this.ticked.has(id)).length;
    /** @param {string} chosen */
    const turn = (chosen) => {
      const side = /** @type {SideName} */ (chosen);
      this.change({ side, ticked: new Set(this.layout[side]), instead: "" });
    };
    return [
      segments("Which side", SIDES, this.side, turn),
      this.quickPicks(),
      this.searchRow(found),
      this.list(found),
      h(
        "p.hint",
        { role: "status" },
        `${this.ticked.size} of ${plural(this.cards.length, "card")}`,
      ),
      losing > 0 &&
        labelled(
          `For the ${plural(losing, "card")} that you have unticked`,
          menu(this.insteadOptions(), this.chosenInstead(), (instead) => this.change({ instead }), {
            id: "assign-instead",
          }),
        ),
    ];
  }

  quickPicks() {
    const groups = this.kinds.get(this.column);
    if (!groups) return null;
    const columns = [...this.kinds.keys()].map((name) => [name, `By ${headingOf(name)}`]);
    const picks = [...groups].map(([value, cards]) => {
      const isOn = cards.every(({ id }) => this.ticked.has(id));
      return button(value, () => this.tick(cards, !isOn), { key: value, "aria-pressed": isOn });
    });
    const props = { id: "assign-column", "aria-label": "Pick cards by a column" };
    const chooser = menu(columns, this.column, (column) => this.change({ column }), props);
    return h("div.quick-picks", null, chooser, picks);
  }

  /** @param {Card[]} found */
  searchRow(found) {
    const field = h("input", {
      id: "assign-search",
      type: "search",
      placeholder: "Search",
      "aria-label": "Search the cards",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        this.change({ search: target.value }),
      onkeydown: (/** @type {KeyboardEvent} */ event) =>
        void (event.key === "Enter" && event.preventDefault()),
    });
    return h(
      "div.row.find-cards",
      null,
      field,
      button(this.search ? "Tick these" : "Tick all", () => this.tick(found, true), {
        id: "assign-all",
      }),
      button("Untick", () => this.tick(found, false), { id: "assign-none" }),
    );
  }

  /** @param {Card[]} found */
  list(found) {
    const now = new Map(this.layouts.flatMap((l) => l[this.side].map((id) => [id, l.name])));
    const rows = found.slice(0, MOST_LISTED).map((card) =>
      h(
        "label.checkbox",
        { key: card.id },
        h("input", {
          type: "checkbox",
          id: `assign-card-${card.id}`,
          checked: this.ticked.has(card.id),
          onchange: () => this.tick([card], !this.ticked.has(card.id)),
        }),
        h("span", null, card.name),
        h("small.hint.at-end", null, now.get(card.id)),
      ),
    );
    const more = found.length - rows.length;
    return h(
      "div.card-ticks",
      null,
      rows,
      more > 0 && hint(`And ${more} more. Search for them.`),
      !found.length && hint("No card matches."),
    );
  }
}
