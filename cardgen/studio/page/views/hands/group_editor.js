// Edits one group of a hand: how many cards it has, and what must hold among them.

import { h } from "../../core/dom.js";
import { showMessage } from "../../core/state.js";
import { headingOf } from "../../parts/column_headings.js";
import { menu, textField } from "../../parts/controls.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { change, controlAt, inside, resize, save } from "./hand_places.js";
import { HAND_SIZE } from "./ranking.js";
import {
  cardCondition,
  columnMenu,
  numberMenu,
  phrase,
  removeButton,
  without,
} from "./rule_fields.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Path } from "../../parts/game_settings.js" */
/** @import { Place } from "./hand_places.js" */
/** @import { Group, Ranking, Total } from "./ranking.js" */

const TOTALS = [["exactly"], ["at_least", "at least"], ["at_most", "at most"], ["between"]];

/** @param {Place} place @param {Group} group @param {Content} remover */
export function groupEditor(place, group, remover) {
  const [cards, run, where] = ["cards", "run", "where"].map((key) => inside(place, key));
  const { id, "data-setting": setting } = controlAt(where);
  return h(
    "div.hand-group",
    { role: "group", "aria-label": `Group ${Number(place.path.at(-1)) + 1}` },
    phrase(
      "cards",
      numberMenu([1, HAND_SIZE], group.cards, (n) => save(cards, n), controlAt(cards, "Cards")),
      group.cards === 1 ? "card" : "cards",
      demandMenu(place, group),
      remover,
    ),
    columnPhrases(inside(place, "same"), "with the same", group.same),
    columnPhrases(inside(place, "differ"), "each with a different", group.differ),
    group.run && columnPhrase(run, "in a run by", group.run, () => save(run, null)),
    Object.keys(group.sum ?? {}).map((column) => sumPhrase(inside(place, "sum"), group, column)),
    Object.keys(group.where ?? {}).length > 0 &&
      phrase(
        "where",
        "whose",
        cardCondition(place.ranking, { where: group.where, id, setting }, (value, seen) =>
          save(where, value, seen),
        ),
      ),
  );
}

/** Returns a line for each column in a list.
 * @param {Place} place @param {string} words @param {string[]} [columns] */
export function columnPhrases(place, words, columns = []) {
  return columns.map((column, index) =>
    columnPhrase(inside(place, index), words, column, () =>
      resize(place, columns, (now) => without(now, index)),
    ),
  );
}

/** @param {Place} place @param {string} words @param {string} column @param {() => unknown} remove */
function columnPhrase(place, words, column, remove) {
  const props = controlAt(place, words);
  return phrase(
    props.id,
    words,
    columnMenu(Object.keys(place.ranking.columns), column, (chosen) => save(place, chosen), props),
    removeButton(`Remove “${words} ${headingOf(column)}”`, remove),
  );
}

/** Returns the column to start with: the likeliest that is not `taken`.
 * @param {Ranking} ranking @param {(string | undefined)[]} taken */
export function likelyColumn({ columns, suggested }, taken, mustHaveNumbers = false) {
  const fewestFirst = Object.keys(columns)
    .filter((column) => columns[column].values.length > 1)
    .sort((a, b) => columns[a].values.length - columns[b].values.length);
  const usual = suggested.hands.flatMap(({ groups }) => groups?.[0].same ?? []);
  return [suggested.value ?? [], usual, fewestFirst, Object.keys(columns)]
    .flat()
    .find((column) => !taken.includes(column) && (!mustHaveNumbers || columns[column].hasNumbers));
}

/** @param {Place} place @param {Group} group */
function demandMenu(place, { cards, same = [], differ = [], run, sum = {}, where = {} }) {
  const { ranking } = place;
  const items = () => {
    const free = likelyColumn(ranking, [...same, ...differ, run]);
    const summed = likelyColumn(ranking, Object.keys(sum), true);
    const tested = likelyColumn(ranking, Object.keys(where));
    /** @param {string} label @param {Path} keys @param {unknown} value */
    const item = (label, keys, value) => ({
      label,
      run: () => save(inside(place, ...keys), value),
    });
    /** @param {string} column */
    const usualTotal = (column) => {
      const { values } = ranking.columns[column];
      return Math.round(Number(values[values.length >> 1]) * cards) || cards;
    };
    return [
      !!free && item("with the same…", ["same"], [...same, free]),
      !!free && item("each with a different…", ["differ"], [...differ, free]),
      !!free && !run && item("in a run by…", ["run"], free),
      !!summed && item("that add up to…", ["sum", summed], { at_least: usualTotal(summed) }),
      !!tested &&
        item("of a certain kind…", ["where"], {
          ...where,
          [tested]: ranking.columns[tested].values[0] ?? "",
        }),
    ];
  };
  const face = [icon("add"), "Requirement"];
  return popupMenu(`${controlAt(place).id}-add`, "Add a requirement", items, face);
}

/** @param {Place} sums @param {Group} group @param {string} column */
function sumPhrase(sums, { sum = {} }, column) {
  const [place, total] = [inside(sums, column), sum[column]];
  const { columns } = sums.ranking;
  const free = Object.keys(columns).filter((each) => columns[each].hasNumbers && !(each in sum));
  /** @param {string} chosen */
  const move = (chosen) =>
    change(sums, (now) => [
      [[chosen], now?.[column] ?? total],
      [[column], null],
    ]);
  /** @param {string} chosen */
  const pickKind = (chosen) => change(place, (now = total) => [[[], totalOfKind(now, chosen)]]);
  const ends = typeof total === "object" ? Object.keys(total) : [];
  const kind = ends.length > 1 ? "between" : (ends[0] ?? "exactly");
  const { id } = controlAt(place);
  return phrase(
    `sum ${Object.keys(sum).indexOf(column)}`,
    "whose",
    columnMenu([column, ...free], column, move, { "aria-label": "Column to add up" }),
    "adds up to",
    menu(TOTALS, kind, pickKind, {
      id: `${id}-kind`,
      "aria-label": "Kind of total",
    }),
    typeof total === "object"
      ? Object.entries(total).map(([end, value], index) => [
          index > 0 && h("span", null, "and"),
          totalField(place, value, end),
        ])
      : totalField(place, total),
    removeButton(`Remove the total of ${headingOf(column)}`, () => save(place, null)),
  );
}

/** @param {Total} total @param {string} kind */
function totalOfKind(total, kind) {
  const amount = Number(typeof total === "object" ? (total.at_least ?? total.at_most ?? 0) : total);
  if (kind === "exactly") return amount;
  return kind === "between" ? { at_least: amount, at_most: amount } : { [kind]: amount };
}

/** Returns a range with a new end. The other end gives way, so that either can be typed first.
 * @param {{at_least?: string, at_most?: string}} range @param {string} end @param {number} amount */
function withEnd(range, end, amount) {
  const limit = end === "at_least" ? Math.max : Math.min;
  const ends = Object.entries(range).map(([key, value]) => [key, limit(Number(value), amount)]);
  return { ...Object.fromEntries(ends), [end]: amount };
}

/** @param {Place} place @param {string} value @param {string} [end] Which end of a range it is. */
function totalField(place, value, end) {
  /** @param {string} typed @param {number} seen */
  const saveNumber = (typed, seen) => {
    const figures = typed.trim().replace(/,(?=\d\d?$)/, ".");
    if (!/^[-+]?\d{1,12}(\.\d{1,3})?$/.test(figures)) {
      showMessage({ text: `“${typed}” is not a number. Type one, such as 21.`, isError: true });
      return null;
    }
    const amount = Number(figures);
    return change(place, (now = {}) => [[[], end ? withEnd(now, end, amount) : amount]], seen);
  };
  const props = end
    ? controlAt(inside(place, end), end.replace("_", " "))
    : controlAt(place, "Total");
  return textField(value, saveNumber, { ...props, size: 4 });
}
