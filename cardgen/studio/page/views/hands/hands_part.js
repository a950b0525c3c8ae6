// Shows the Hands part of the Rules tab: the ranking, and below it the settings of the rules.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { params, setParams } from "../../core/router.js";
import { state } from "../../core/state.js";
import { conditionSentence } from "../../parts/conditions.js";
import { button, firstClickOnly, hint, labelled, menu, plural } from "../../parts/controls.js";
import { diagnosticList } from "../../parts/diagnostics.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { dealSettings, heading, showdownSettings, trickSettings } from "./engine_settings.js";
import { handList, openNewHand } from "./hand_list.js";
import { handSentence } from "./hand_sentence.js";
import { loadRanking } from "./ranking.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game } from "../../core/types.js" */
/** @import { HandSettings, Ranking } from "./ranking.js" */

/** @type {HandSettings} */
const FROM_NOTHING = { name: "New hand", groups: [{ cards: 1 }] };

/** @param {Game} game @param {Content} partSwitch */
export function handsPart(game, partSwitch) {
  const ranking = loadRanking();
  const { editable } = state.setup;
  const sections = ranking && [
    ranking.diagnostics.length > 0 && h("div.notices", null, diagnosticList(ranking.diagnostics)),
    ranking.hands.length ? rankingSection(game, ranking) : startSection(ranking),
    editable &&
      game.settings.ranking && [dealSettings(game, ranking), showdownSettings(game, ranking)],
    editable && trickSettings(game, ranking),
  ];
  return h(
    "div.work.of-rules",
    { key: "hands" },
    h("div.toolbar", null, partSwitch, editable && ranking && deckMenu(game, ranking)),
    h(
      "div.scroll",
      { "data-scroll": `hands ${params.game}`, tabindex: editable ? undefined : 0 },
      sections ? h("div.sheet-of-settings", null, sections) : h("div.empty", { "aria-busy": true }),
    ),
  );
}

/** @param {Game} game @param {Ranking} ranking */
function deckMenu({ decks, settings }, ranking) {
  const hasRules = settings.ranking || settings.tricks;
  /** @param {string} deck */
  const pick = (deck) => (hasRules ? edit("set_dealt_deck", { deck }) : setParams({ dealt: deck }));
  const options = decks.map(({ name, title }) => [name, title]);
  const props = { id: "dealt-deck", "data-setting": "ranking.deck tricks.deck" };
  return decks.length > 1 && labelled("Deck", menu(options, ranking.deck, pick, props));
}

/** @param {Game} game @param {Ranking} ranking */
function rankingSection(game, ranking) {
  const { cards = 0, wild } = game.settings.ranking ?? {};
  const items = () =>
    [...ranking.suggested.hands, FROM_NOTHING].map((hand) => ({
      label: startWords(hand),
      run: () => addHand(ranking, hand),
    }));
  const adder = popupMenu("add-hand", "Add a hand", items, [icon("add"), "Add a hand"]);
  const wildWords = conditionSentence(wild);
  return h(
    "section",
    { key: "ranking" },
    heading("Hands", "ranking", "Remove the whole ranking", adder),
    hint(
      `The best is at the top. A deal of ${plural(cards, "card")} counts as the best hand that it makes, so the order changes the odds.`,
      wildWords && ` A card is wild if its ${wildWords}.`,
    ),
    handList(game, ranking),
  );
}

/** @param {Ranking} ranking */
function startSection(ranking) {
  if (!state.setup.editable) return h("div.empty", null, "The game has no hands.");
  const starts = [...ranking.suggested.hands, FROM_NOTHING].map((hand) =>
    button(
      startWords(hand),
      firstClickOnly(() => addHand(ranking, hand)),
      { key: hand.name },
    ),
  );
  return h(
    "section",
    { key: "start" },
    h("h3", null, "Hands"),
    hint(
      "Do players compare sets of cards, as in poker? Choose a first hand, and cardgen works out the odds, the examples and a table for the rules. You can change all of it afterwards.",
    ),
    h("div.hand-starts", { id: "hand-starts" }, starts),
  );
}

/** @param {HandSettings} hand */
function startWords(hand) {
  const [name, about] =
    hand === FROM_NOTHING
      ? ["Something else", "Describe it yourself."]
      : [hand.name, handSentence(hand)];
  return h("span.hand-title", null, h("b", null, name), h("span", null, about));
}

/** @param {Ranking} ranking @param {HandSettings} hand */
function addHand({ deck }, hand) {
  return edit("add_hand", { hand, deck }).then(openNewHand);
}
