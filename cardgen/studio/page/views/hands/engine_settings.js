// Edits what stands round the hands: the deal, wild cards, the showdown with its ties, and tricks.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { state } from "../../core/state.js";
import { columnOptions, headingOf } from "../../parts/column_headings.js";
import {
  actionMenu,
  button,
  firstClickOnly,
  hint,
  iconButton,
  labelled,
  menu,
  textField,
} from "../../parts/controls.js";
import { settingAt, settingProps } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { HAND_SIZE, setRule } from "./ranking.js";
import {
  cardCondition,
  cardMenu,
  columnMenu,
  dealtCards,
  numberMenu,
  phrase,
  removeButton,
  without,
} from "./rule_fields.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game } from "../../core/types.js" */
/** @import { Path } from "../../parts/game_settings.js" */
/** @import { Ranking } from "./ranking.js" */

/** @typedef {{rule: string, card?: string, column?: string, best?: number}} Tie */

const TIES = [
  ["high-cards", "The higher cards win"],
  ["holder-wins", "A card’s holder wins"],
  ["holder-loses", "A card’s holder loses"],
  ["own-set-wins", "Needing no shared card wins"],
];
const MOST_PLAYERS = 12;

/** Returns the heading of a table of the rules, with the command that puts it in the bin.
 * @param {string} title @param {string} table @param {string} removal @param {Content} [more] */
export function heading(title, table, removal, more) {
  const items = () => [{ label: removal, run: () => edit("remove_rules", { table }) }];
  const commands = [more, popupMenu(`more-${table}`, `More for ${title}`, items)];
  return h(
    "div.row",
    null,
    h("h3", null, title),
    state.setup.editable && h("div.row.at-end", null, commands),
  );
}

/** @param {Game} game @param {Ranking} ranking */
export function dealSettings(game, ranking) {
  const { wild, order = {} } = game.settings.ranking;
  const editor = { where: wild, id: "wild", setting: "ranking.wild" };
  const unordered = Object.keys(ranking.columns).filter((column) => !(column in order));
  /** @param {string} column */
  const addOrder = (column) =>
    setRule(
      ["ranking", "order", column],
      ranking.columns[column].values,
      `the order of ${headingOf(column)}`,
    );
  return h(
    "section",
    { key: "deal" },
    h("h3", null, "The deal"),
    h(
      "div.fields",
      null,
      numberSetting(game, ["ranking", "cards"], "Cards in a deal", [1, HAND_SIZE], 0),
    ),
    h("h4", null, "Wild cards"),
    hint(
      "Each stands for whichever card makes the best hand. Say which they are, as in “name is Joker”.",
    ),
    cardCondition(ranking, editor, (where, seen) =>
      setRule(["ranking", "wild"], where, "the wild cards", seen),
    ),
    h("h4", null, "Order of values"),
    hint(
      "Runs and ties need one for values that are not numbers. Put an ace at both ends to make it high or low.",
    ),
    Object.entries(order).map(([column, values]) => orderField(column, values)),
    phrase(
      "order",
      actionMenu("Put a column in order…", columnOptions(unordered), addOrder, {
        ...settingProps(["ranking", "order"]),
        "aria-label": "Put a column in order",
      }),
    ),
  );
}

/** @param {string} column @param {string[]} values */
function orderField(column, values) {
  const [path, what] = [["ranking", "order", column], `the order of ${headingOf(column)}`];
  const comma = values.some((value) => value.includes(",")) ? ";" : ",";
  /** @param {string} typed @param {number} seen */
  const save = (typed, seen) => {
    const listed = typed
      .split(comma)
      .map((value) => value.trim())
      .filter(Boolean);
    return setRule(path, listed.length ? listed : null, what, seen);
  };
  return h(
    "div.value-order",
    { key: column },
    labelled(
      `${headingOf(column)}, from low to high`,
      textField(values.join(`${comma} `), save, { ...settingProps(path), rows: 1 }),
    ),
    removeButton(`Remove ${what}`, () => setRule(path, null, what)),
  );
}

/** @param {Game} game @param {Ranking} ranking */
export function showdownSettings(game, ranking) {
  const title = "Players and ties";
  if (!game.settings.showdown) {
    const about =
      "For a showdown: how many play, any cards that they share, and who wins between equal hands.";
    return offer(title, about, "Add a showdown", "showdown", ranking.suggested.showdown);
  }
  /** @type {{players?: number[], ties?: Tie[]}} */
  const { players = [2, 6], ties = [] } = game.settings.showdown;
  /** @param {string} label @param {number} end */
  const playerMenu = (label, end) => {
    /** @param {number} count The other end gives way to it. */
    const pick = (count) => {
      const range = end
        ? [Math.min(players[0], count), count]
        : [count, Math.max(players[1], count)];
      return setRule(["showdown", "players"], range, "the number of players");
    };
    const props = settingProps(["showdown", "players", end]);
    return labelled(label, numberMenu([1, MOST_PLAYERS], players[end], pick, props));
  };
  const items = () =>
    TIES.map(([rule, label]) => ({
      label,
      run: () => saveTies([...ties, newTie(game, ranking, rule)]),
    }));
  return h(
    "section",
    { key: "showdown" },
    heading(title, "showdown", "Remove the showdown"),
    h(
      "div.fields",
      null,
      playerMenu("Fewest players", 0),
      playerMenu("Most players", 1),
      numberSetting(
        game,
        ["showdown", "centre"],
        "Cards of a deal that all share",
        [0, game.settings.ranking.cards - 1],
        1,
      ),
    ),
    h("h4", null, "Between equal hands"),
    hint(
      ties.length
        ? "These are tried in turn, until one player is left."
        : "The players share the win.",
    ),
    ties.map((_, index) => tiePhrase(game, ranking, ties, index)),
    phrase("add", popupMenu("add-tie", "Add a tie-break", items, [icon("add"), "Add a tie-break"])),
  );
}

/** @param {Tie[] | null} ties */
function saveTies(ties) {
  return setRule(["showdown", "ties"], ties, "the tie-breaks");
}

/** @param {Game} game @param {Ranking} ranking @param {string} rule @returns {Tie} */
function newTie(game, ranking, rule) {
  if (rule === "high-cards") return { rule, column: ranking.suggested.value ?? "name" };
  return rule.startsWith("holder") ? { rule, card: dealtCards(game, ranking)[0].id } : { rule };
}

/** @param {Game} game @param {Ranking} ranking @param {Tie[]} ties @param {number} index */
function tiePhrase(game, ranking, ties, index) {
  const [tie, name] = [ties[index], `tie-break ${index + 1}`];
  /** @param {string} key @param {string} label */
  const props = (key, label) => ({
    ...settingProps(["showdown", "ties", index, key]),
    "aria-label": `${label} of ${name}`,
  });
  /** @param {Partial<Tie>} changes */
  const change = (changes) => saveTies(ties.with(index, { ...tie, ...changes }));
  /** @param {string} rule */
  const changeRule = (rule) =>
    tie.card && rule.startsWith("holder")
      ? change({ rule })
      : saveTies(ties.with(index, newTie(game, ranking, rule)));
  const counts = Array.from({ length: HAND_SIZE }, (_, n) => [String(n + 1), `the best ${n + 1}`]);
  const raise = firstClickOnly(() => saveTies(ties.toSpliced(index - 1, 2, tie, ties[index - 1])));
  return phrase(
    name,
    `${index + 1}.`,
    menu(TIES, tie.rule, changeRule, props("rule", "Rule")),
    tie.rule.startsWith("holder") &&
      cardMenu(game, ranking, ranking.holders[index] ?? "", (card) => change({ card }), {
        ...props("card", "Card"),
        placeholder: "Choose a card…",
      }),
    tie.rule === "high-cards" && [
      h("span", null, "by"),
      columnMenu(
        Object.keys(ranking.columns),
        tie.column ?? "",
        (column) => change({ column }),
        props("column", "Column"),
      ),
      h("span", null, "counting"),
      menu(
        [["", "all the cards"], ...counts],
        String(tie.best ?? ""),
        (best) => change({ best: Number(best) || undefined }),
        props("best", "Cards"),
      ),
    ],
    index > 0 && iconButton("up", `Try ${name} earlier`, raise),
    removeButton(`Remove ${name}`, () => saveTies(without(ties, index))),
  );
}

/** @param {Game} game @param {Ranking} ranking */
export function trickSettings(game, ranking) {
  const about =
    "For two players: a trump beats a plain card, and otherwise the higher number wins. cardgen works out each card’s chances for the rules.";
  if (!game.settings.tricks) {
    const { tricks } = ranking.suggested;
    const deck = game.decks.length > 1 ? ranking.deck : undefined;
    const lack = tricks ? "" : " The cards first need a column of suits and one of numbers.";
    return offer(
      "Tricks",
      about + lack,
      "Add rules for tricks",
      "tricks",
      tricks && { deck, ...tricks },
    );
  }
  const columns = Object.keys(ranking.columns);
  /** @param {string} key @param {string} label @param {string} usual */
  const columnSetting = (key, label, usual) => {
    /** @param {string} column */
    const pick = (column) =>
      setRule(["tricks", key], key === "label" && column === usual ? null : column, `“${label}”`);
    return labelled(
      label,
      columnMenu(columns, game.settings.tricks[key] ?? usual, pick, settingProps(["tricks", key])),
    );
  };
  return h(
    "section",
    { key: "tricks" },
    heading("Tricks", "tricks", "Remove the rules for tricks"),
    hint(about),
    h(
      "div.fields",
      null,
      columnSetting("suit", "Column of suits", "suit"),
      columnSetting("number", "Column of numbers", "number"),
      columnSetting("label", "Numbers print as", game.settings.tricks.number ?? "number"),
      numberSetting(game, ["tricks", "hand"], "Cards for each player", [1, 100], 6),
      numberSetting(game, ["tricks", "turns"], "Turns in a round", [1, 100], 3),
    ),
  );
}

/** Returns the section of a table that the game lacks, with a button if it has a `start`.
 * @param {string} title @param {string} about @param {string} label @param {string} table
 * @param {object | null} start */
function offer(title, about, label, table, start) {
  const add = async () => {
    if (await setRule([table], start, "")) document.getElementById(`more-${table}`)?.focus();
  };
  const adder =
    start && button(label, firstClickOnly(add), { ...settingProps([table]), class: "at-end" });
  return h("section", { key: table }, h("div.row", null, h("h3", null, title), adder), hint(about));
}

/** @param {Game} game @param {Path} path @param {string} label @param {[number, number]} range
 * @param {number} usual Its value if it is not set. */
function numberSetting(game, path, label, range, usual) {
  const pick = (/** @type {number} */ value) => setRule(path, value, `“${label}”`);
  return labelled(
    label,
    numberMenu(range, settingAt(game, path) ?? usual, pick, settingProps(path)),
  );
}
