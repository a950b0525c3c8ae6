// Shows the Rules tab: the text or the hands on the left, and the pages on the right.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { state } from "../core/state.js";
import { firstClickOnly, hint, iconButton, segments } from "../parts/controls.js";
import {
  chosenPaper,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";
import { pageSettings, pageSettingsButton } from "./rules/page_settings.js";
import { rulesEditor } from "./rules_editor.js";

/** @import { Game } from "../core/types.js" */

/** @typedef {{key: string, name: string, movable: boolean, share?: number, percent?: string, odds?: string}} Hand */

let draggedHand = "";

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
        h("div.toolbar", null, paperMenu(), pageSettingsButton()),
        pageSettings(),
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
    /** @param {string} way @param {number} by */
    const step = (way, by) => {
      const canGo = hand.movable && hands[index + by]?.movable;
      const move = firstClickOnly(() => canGo && edit("step_hand", { hand: hand.key, by }));
      const props = { key: way, "aria-disabled": !canGo };
      return iconButton(way, `Rank ${hand.name} ${by > 0 ? "higher" : "lower"}`, move, props);
    };
    const dragging = state.setup.editable &&
      hand.movable && {
        draggable: "true",
        ondragstart: () => void (draggedHand = hand.key),
        ondragend: () => void (draggedHand = ""),
        ondrop: () => dropHand(hand.key),
      };
    return h(
      "li",
      { key: hand.key, style: { "--share": Math.sqrt((hand.share ?? 0) / most) }, ...dragging },
      h("strong", null, hand.name),
      h("span.odds", null, hand.odds, h("small", null, hand.percent)),
      state.setup.editable && [step("up", 1), step("down", -1)],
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

/** @param {string} onto */
function dropHand(onto) {
  if (draggedHand && draggedHand !== onto) edit("move_hand", { hand: draggedHand, onto });
}
