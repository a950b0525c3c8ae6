// Adds a reference card to a deck, from the deck's menu or from the dialog for a new deck.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { navigate } from "../../core/router.js";
import { hint, labelled } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";

/** @import { Game } from "../../core/types.js" */

const FIELD = { required: true, autocomplete: "off" };

export function referenceText() {
  return [
    labelled("Text", h("textarea.tall", { ...FIELD, name: "text", "data-rich": true })),
    hint("It is printed with the deck, but is not dealt or counted."),
  ];
}

/** @param {string} deck @param {Record<string, string>} answers */
export function saveReferenceCard(deck, { name, text }) {
  return edit("add_reference_card", { deck, name, text }, { throws: true });
}

/** Opens a deck's table of reference cards at the newest.
 * @param {Game | null | undefined} game @param {string} deck */
export function showReferenceCard(game, deck) {
  const added = game?.cards.findLast((card) => card.deck === deck);
  if (added) navigate({ tab: "cards", table: `${deck}/reference`, card: added.id, from: "" });
}

/** @param {string} deck */
export async function addReferenceCard(deck) {
  const result = await openDialog({
    title: "A reference card",
    verb: "Add the card",
    body: () => [
      labelled("Title", h("input", { ...FIELD, name: "name", defaultValue: "Your turn" })),
      referenceText(),
    ],
    accept: (answers) => saveReferenceCard(deck, answers),
  });
  showReferenceCard(result?.state.game, deck);
}
