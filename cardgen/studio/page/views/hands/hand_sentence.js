// Says in a sentence what a hand is made of.

import { headingOf } from "../../parts/column_headings.js";
import { conditionSentence } from "../../parts/conditions.js";
import { plural } from "../../parts/controls.js";

/** @import { Form, Group, HandSettings, Total } from "./ranking.js" */

const allOf = new Intl.ListFormat("en-GB");
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {HandSettings} hand */
export function handSentence(hand) {
  const { same = [], differ = [], forms = [] } = hand;
  /** @param {Form} form */
  const inHand = (form) => ({
    groups: form.groups,
    same: [...same, ...(form.same ?? [])],
    differ: [...differ, ...(form.differ ?? [])],
  });
  const ways = (forms.length ? forms.map(inHand) : [hand]).map(formWords).join(". Or ");
  return `${ways || "Any deal that makes nothing better"}.${hand.ends_game ? " It ends the game." : ""}`;
}

/** @param {Form} form */
function formWords({ groups = [], same = [], differ = [] }) {
  const across = [
    same.length > 0 && `all have the same ${allOf.format(same.map(headingOf))}`,
    differ.length > 0 &&
      groups.length > 1 &&
      `no two groups have the same ${anyOf.format(differ.map(headingOf))}`,
  ];
  const words = groups.map(groupWords).join(", plus ");
  return words && [words, ...across.filter(Boolean)].join("; ");
}

/** @param {Group} group */
function groupWords({ cards, same = [], differ = [], run, where, sum = {} }) {
  const condition = conditionSentence(where);
  const demands = [
    same.length > 0 && `with the same ${allOf.format(same.map(headingOf))}`,
    differ.length > 0 && `each with a different ${allOf.format(differ.map(headingOf))}`,
    run && `in a run by ${headingOf(run)}`,
    ...Object.entries(sum).map(
      ([column, total]) => `whose ${headingOf(column)} adds up to ${totalWords(total)}`,
    ),
    condition && `whose ${condition}`,
  ].filter(Boolean);
  return demands.length
    ? `${plural(cards, "card")} ${demands.join(", ")}`
    : `${plural(cards, "card")} of any kind`;
}

/** @param {Total} total */
function totalWords(total) {
  if (typeof total !== "object") return total;
  const { at_least: least, at_most: most } = total;
  if (least && most) return `between ${least} and ${most}`;
  return least ? `at least ${least}` : `at most ${most ?? "anything"}`;
}
