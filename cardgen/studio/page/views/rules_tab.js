// The rules: their text or their hands on the left, and their pages on the right.

import { h } from "../core/dom.js";
import { choose, place } from "../core/place.js";
import { resource } from "../core/resources.js";
import { state } from "../core/state.js";
import { segments } from "../parts/controls.js";
import { chosenPaper, enlargedPage, pageGrid, paperMenu, printoutOf } from "../parts/pages.js";
import { handList } from "./hand_list.js";
import { markdownEditor } from "./markdown_editor.js";

/** @import { Game } from "../core/types.js" */

/** @param {Game} game */
export function rulesTab(game) {
  const ranking = resource("/api/hands").value;
  const printout = game.hasRules ? printoutOf({ kind: "rules:pdf", paper: chosenPaper() }) : null;
  const { editable } = state.setup;
  const hasHands = ranking?.hands.length > 0;
  const showsHands = hasHands && (place.rules === "hands" || !editable);
  const parts = segments(
    "Part",
    [
      ["", "Text"],
      ["hands", "Hands and odds"],
    ],
    place.rules,
    (rules) => choose({ rules }),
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
          showsHands ? handList(ranking) : markdownEditor(),
        ),
      h(
        "div.work",
        null,
        h("div.toolbar", null, paperMenu()),
        h(
          "div.scroll",
          { "data-scroll": `rules ${place.game}` },
          printout ? pageGrid(printout) : none,
        ),
      ),
    ]
  );
}
