// Asks what kind of deck to add, and adds it. Any tab may offer this.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { hint, labelled, menu } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { listFields, listsToSave, newList } from "./combinations.js";
import { referenceText, saveReferenceCard, showReferenceCard } from "./reference_card.js";
import { sizeDraft, sizeFields, typedSize } from "./size_fields.js";

/** @import { Game } from "../../core/types.js" */

const STANDARD = { typed: "standard", shape: "rectangular", width: 63.5, height: 88.9 };
/** Each kind's key, label and usual size. @type {[string, string, typeof STANDARD][]} */
const KINDS = [
  ["cards", "Cards", STANDARD],
  ["each", "Every combination, such as suits by numbers", STANDARD],
  ["tokens", "Tokens", { typed: "", shape: "round", width: 25, height: 25 }],
  ["tiles", "Tiles", { typed: "", shape: "hexagonal", width: 50, height: 50 }],
  ["mat", "A mat or a board", { typed: "", shape: "rectangular", width: 250, height: 180 }],
];
const [LIKE, REFERENCE] = ["like ", "reference"];

/** @param {Game} game @returns {Promise<string | null>} The new deck's name, if one is added. */
export async function addDeck(game) {
  const lists = [newList("suit", "Red, Green, Blue, Orange"), newList("number", "1 to 10")];
  let [kind, size, owner] = ["cards", sizeDraft(STANDARD), game.decks[0].name];
  const decks = game.decks.map(({ name, title }) => [name, title]);
  const kinds = [
    ...KINDS.map(([key, label]) => [key, label]),
    [REFERENCE, "A reference card, such as the steps of a turn"],
    ...decks.map(([name, title]) => [LIKE + name, `New cards in the design of “${title}”`]),
  ];

  /** @param {() => void} redraw */
  function body(redraw) {
    /** @param {string} chosen */
    const pick = (chosen) => {
      kind = chosen;
      size = sizeDraft(KINDS.find(([key]) => key === chosen)?.[2] ?? STANDARD);
      redraw();
    };
    const name = { id: "deck-name", name: "name", required: true, maxlength: 40 };
    const common = [
      labelled("Name", h("input", { ...name, autocomplete: "off", "data-setting": "decks" })),
      labelled("What it has", menu(kinds, kind, pick, { id: "deck-kind" })),
    ];
    if (kind === REFERENCE) {
      /** @param {string} chosen */
      const pickOwner = (chosen) => {
        owner = chosen;
        redraw();
      };
      const owners = menu(decks, owner, pickOwner, { id: "reference-deck" });
      return [common, decks.length > 1 && labelled("For the deck", owners), referenceText()];
    }
    return [
      common,
      kind.startsWith(LIKE)
        ? hint("It gets its own copy of that deck’s layouts, and one card to start from.")
        : sizeFields(size, redraw, "decks.new.sizes"),
      kind === "each" && listFields(lists, redraw),
    ];
  }

  /** @param {Record<string, string>} answers */
  function accept({ name, text }) {
    if (kind === REFERENCE) return saveReferenceCard(owner, { name, text });
    const options = { throws: true };
    if (kind.startsWith(LIKE))
      return edit("copy_deck", { deck: kind.slice(LIKE.length), name, every_card: false }, options);
    const values = {
      name,
      size: typedSize(size),
      lists: kind === "each" ? listsToSave(lists) : [],
    };
    return edit("add_deck", values, options);
  }

  const verb = () => (kind === REFERENCE ? "Add the card" : "Add the deck");
  const result = await openDialog({ title: "A new deck", verb, body, accept });
  if (kind === REFERENCE) showReferenceCard(result?.state.game, owner);
  return result?.element ?? null;
}
