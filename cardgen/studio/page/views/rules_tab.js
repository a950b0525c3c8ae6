// Shows the Rules tab: the text on the left and its pages on the right, or another part.

import { h } from "../core/dom.js";
import { navigate, params } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { state } from "../core/state.js";
import { segments } from "../parts/controls.js";
import {
  chosenPaper,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";
import { dealPart } from "./hands/deal_part.js";
import { handsPart } from "./hands/hands_part.js";
import { pageSettings, pageSettingsButton } from "./rules/page_settings.js";
import { rulesEditor } from "./rules_editor.js";

/** @import { Game } from "../core/types.js" */

/** @param {Game} game */
export function rulesTab(game) {
  if (params.part === "hands") return handsPart(game, partSwitch(game));
  if (params.part === "deal") return dealPart(game, partSwitch(game));
  const printout = game.hasRules ? printoutOf({ kind: "rules:pdf", paper: chosenPaper() }) : null;
  const { editable } = state.setup;
  const none = h(
    "div.empty",
    null,
    editable
      ? "Write the rules on the left, and their pages appear here."
      : "The game has no rules yet.",
  );
  return (
    (printout && enlargedPage(printout)) || [
      editable &&
        h(
          "aside.panel.left.writing",
          null,
          h("div.toolbar", null, partSwitch(game)),
          rulesEditor(game),
        ),
      h(
        "div.work",
        null,
        h("div.toolbar", null, !editable && partSwitch(game), paperMenu(), pageSettingsButton()),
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

/** @param {Game} game */
function partSwitch(game) {
  const hands = state.setup.editable || game.settings.ranking ? [["hands", "Hands"]] : [];
  return segments("Part", [["", "Rulesheet"], ...hands, ["deal", "Deal"]], params.part, (part) => {
    focusSoon(`Part-${part}`);
    navigate({ part, page: "" });
  });
}
