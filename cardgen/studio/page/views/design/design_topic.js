// Shows the Game tab's topic Design: the cards in each design, and where their columns print.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { shownView, state } from "../../core/state.js";
import { cardSide } from "../../parts/card.js";
import { button, checkbox, hint, plural } from "../../parts/controls.js";
import { designChooser } from "../../parts/design_chooser.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { placesSection, tellingCards } from "./places_section.js";
import { sourceSection } from "./source_section.js";

/** @import { Game } from "../../core/types.js" */
/** @import { PlacedDeck } from "./places_section.js" */
/** @import { Source } from "./source_section.js" */

/**
 * @typedef {object} DesignSummary
 * @property {string} design Blank if the game has none of the bundled ones.
 * @property {PlacedDeck[]} decks
 * @property {Source[]} tables
 * @property {Record<string, string>} palette
 * @property {number} ownLayouts How many layouts there are for single cards or kinds.
 * @property {boolean} isBehind Whether the tables have changed in ways that it does not follow yet.
 */

/** @param {Game} game */
export function designTopic(game) {
  /** @type {{value: DesignSummary | null, error: Error | null}} */
  const { value: summary, error } = resource("/api/design");
  if (!summary) return h("div.empty", { "aria-busy": !error }, error?.message ?? "Reading…");
  const placed = summary.decks.filter((deck) => summary.design && deck.hasPlaces);
  return [
    summary.isBehind && behindNotice(),
    chooser(game, summary),
    placed.length > 0 && placesSection(game, placed, summary.palette),
    summary.tables.length > 0 && sourceSection(summary.tables, placed.length > 0),
  ];
}

function behindNotice() {
  const text = "The spreadsheet has changes that the design and the pictures do not follow yet.";
  const update = button("Update the design", () => edit("catch_up", {}), {
    id: "catch-up",
    class: "primary",
  });
  return h("div.notice", { key: "behind" }, icon("note"), h("p", null, text), update);
}

/** @param {Game} game @param {DesignSummary} summary */
function chooser(game, summary) {
  const decks = summary.decks.filter(({ isUsual }) => isUsual);
  const telling = decks.flatMap((deck) => tellingCards(game, deck).slice(0, decks[1] ? 1 : 2));
  const [first, second = first] = telling;
  /** @param {string} design */
  const cardsOf = (design) => {
    const trial = { path: "/api/design-picture", view: { ...shownView(), design } };
    const options = { guides: "", ...(design === summary.design ? {} : trial) };
    return [
      cardSide(game, first, "back", options),
      cardSide(game, second, "front", options),
      cardSide(game, first, "front", { ...options, isFirst: true }),
    ];
  };
  const choose = (/** @type {string} */ name) => askToSwitch(name, summary);
  return h(
    "div.game-designs",
    { key: "designs" },
    hint("A design is copied into your game, to edit under Layout. Your cards and pictures stay."),
    designChooser(summary.design, choose, cardsOf),
  );
}

/** @param {string} name */
export function designTitle(name) {
  return state.setup.designs.find((each) => each.name === name)?.title;
}

/** @param {string} name @param {DesignSummary} summary */
function askToSwitch(name, { design, decks, ownLayouts }) {
  const title = designTitle(name);
  const chosen = new Set(decks.filter(({ isUsual }) => isUsual).map((deck) => deck.name));
  /** @param {() => void} draw */
  const body = (draw) => [
    h(
      "p",
      null,
      h("strong", null, "Replaced: "),
      "the layouts of the fronts and backs, the box and the rules’ masthead, and the design’s ",
      "colours and fonts, with any changes that you made to them",
      ownLayouts ? `, and what ${plural(ownLayouts, "layout")} of single cards change` : "",
      ". All that goes to the bin, and can be brought back.",
    ),
    h(
      "p",
      null,
      h("strong", null, "Kept: "),
      "your cards and pictures, colours that you added, keywords, languages and rules.",
    ),
    decks.length > 1 &&
      h(
        "fieldset",
        null,
        h("legend", null, "For these decks. The others keep their layouts."),
        decks.map((deck) =>
          checkbox(deck.title || "Main", chosen.has(deck.name), (isOn) => {
            chosen[isOn ? "add" : "delete"](deck.name);
            draw();
          }),
        ),
      ),
    decks.some((deck) => chosen.has(deck.name) && !deck.hasPlaces) &&
      hint("What each column is for is guessed. You can correct that afterwards."),
  ];
  return openDialog({
    title: name === design ? `Start afresh with ${title}?` : `Switch to ${title}?`,
    verb: name === design ? "Start afresh" : "Switch the design",
    body,
    canAccept: () => chosen.size > 0,
    accept: () => edit("set_design", { design: name, decks: [...chosen] }, { throws: true }),
  });
}
