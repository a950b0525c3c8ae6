// The hands, best first, with how often each is the best in a deal.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { state } from "../core/state.js";
import { hint, iconButton } from "../parts/controls.js";

/** @typedef {{name: string, movable: boolean, share?: number, percent?: string, odds?: string}} Hand */

let dragged = -1;

/** @param {{hands: Hand[], notes: string[]}} ranking */
export function handList({ hands, notes }) {
  const most = Math.max(...hands.map(({ share = 0 }) => share));
  const rows = hands.map((hand, index) => {
    /** @param {string} way @param {number} to */
    const step = (way, to) => {
      const canGo = hand.movable && hands[to]?.movable;
      return iconButton(
        way,
        `Rank ${hand.name} ${way === "up" ? "higher" : "lower"}`,
        () => canGo && move(index, to),
        { key: way, "aria-disabled": !canGo },
      );
    };
    const dragging = state.setup.editable &&
      hand.movable && {
        draggable: "true",
        ondragstart: () => void (dragged = index),
        ondragend: () => void (dragged = -1),
        ondrop: () => void (dragged >= 0 && dragged !== index && move(dragged, index)),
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
function move(index, to) {
  return edit("move_hand", { index, to });
}
