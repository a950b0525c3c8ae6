// Shows the Rules tab: the text or the hands on the left, and the pages on the right.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { state } from "../core/state.js";
import { hint, iconButton, segments } from "../parts/controls.js";
import {
  chosenPaper,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";
import { rulesEditor } from "./rules_editor.js";

/** @import { Game } from "../core/types.js" */

/** @typedef {{name: string, movable: boolean, share?: number, percent?: string, odds?: string}} Hand */

let draggedHand = -1;

/** @param {Game} game */
export function rulesTab(game) {
  const ranking = resource("/api/hands").value;
  const printout = game.hasRules ? printoutOf({ kind: "rules:pdf", paper: chosenPaper() }) : null;
  const { editable } = state.setup;
  const hasHands = ranking?.hands.length > 0;
  const showsHands = hasHands && (params.rules === "hands" || !editable);
  const parts = segments(
    "Part",
    [
      ["", "Text"],
      ["hands", "Hands and odds"],
    ],
    params.rules,
    (rules) => setParams({ rules }),
  );
  const none = h(
    "div.empty",
    null,
    editable
      ? "Write the rules on the left, and their pages appear here."
      : "The game has no rules yet.",
  );
  return (
    (printout && enlargedPage(printout)) || [
      (editable || hasHands) &&
        h(
          "aside.panel.left.writing",
          null,
          editable && h("div.toolbar", null, hasHands ? parts : h("h2", null, "The rules")),
          showsHands ? handList(ranking) : rulesEditor(game),
        ),
      h(
        "div.work",
        null,
        h("div.toolbar", null, paperMenu()),
        h(
          "div.scroll",
          { "data-scroll": `rules ${params.game}` },
          printout ? pageGrid(printout) : none,
        ),
      ),
    ]
  );
}

/** Lists the hands, best first, with the odds of each.
 * @param {{hands: Hand[], notes: string[]}} ranking */
function handList({ hands, notes }) {
  const most = Math.max(...hands.map(({ share = 0 }) => share));
  const rows = hands.map((hand, index) => {
    /** @param {string} way @param {number} to */
    const step = (way, to) => {
      const canGo = hand.movable && hands[to]?.movable;
      return iconButton(
        way,
        `Rank ${hand.name} ${way === "up" ? "higher" : "lower"}`,
        () => canGo && moveHand(index, to),
        { key: way, "aria-disabled": !canGo },
      );
    };
    const dragging = state.setup.editable &&
      hand.movable && {
        draggable: "true",
        ondragstart: () => void (draggedHand = index),
        ondragend: () => void (draggedHand = -1),
        ondrop: () =>
          void (draggedHand >= 0 && draggedHand !== index && moveHand(draggedHand, index)),
      };
    return h(
      "li",
      { key: hand.name, style: { "--share": Math.sqrt((hand.share ?? 0) / most) }, ...dragging },
      h("strong", null, hand.name),
      h("span.odds", null, hand.odds, h("small", null, hand.percent)),
      state.setup.editable && [step("up", index + 1), step("down", index - 1)],
    );
  });
  const advice =
    "The best hand is at the top. A deal counts as the best hand that it makes, so the order changes the odds.";
  return h(
    "div.scroll",
    { "data-scroll": "hands" },
    hint(advice),
    h("ol.hands", { id: "hands" }, rows.toReversed()),
    notes.map((note) => hint(note)),
  );
}

/** @param {number} index @param {number} to */
function moveHand(index, to) {
  return edit("move_hand", { index, to });
}
