// Lists the hands, best first: each as a sentence, with an example and its odds.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { state } from "../../core/state.js";
import { button, firstClickOnly, hint, iconButton } from "../../parts/controls.js";
import { diagnosticList } from "../../parts/diagnostics.js";
import { askForName } from "../../parts/dialog.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { cardRow } from "./card_fan.js";
import { handEditor } from "./hand_editor.js";
import { handSentence } from "./hand_sentence.js";
import { currentKey, editHand, loadOdds, needsCards } from "./ranking.js";

/** @import { EditResult } from "../../core/edits.js" */
/** @import { Game } from "../../core/types.js" */
/** @import { Hand, HandOdds, Ranking } from "./ranking.js" */

let draggedHand = "";

/** @param {Game} game @param {Ranking} ranking */
export function handList(game, ranking) {
  const { value, isFresh, error } = loadOdds();
  const odds = new Map(Object.entries(value?.hands ?? {}));
  const most = Math.max(0.01, ...[...odds.values()].map(({ share = 0 }) => share));
  const openKey = state.setup.editable && params.hand && currentKey(params.hand);
  const rows = ranking.hands.map((hand, rank) => {
    const [own, isOpen] = [odds.get(hand.key) ?? {}, hand.key !== "" && hand.key === openKey];
    const style = { "--share": Math.sqrt((own.share ?? 0) / most) };
    return h(
      "li",
      // An open hand stays the same row while it is renamed, so that its fields keep the focus.
      { key: isOpen ? params.hand : hand.key, class: isOpen && "open" },
      h(
        "div.hand-row",
        { style, ...dragging(hand) },
        h("span.rank", { title: `Rank ${rank}` }, rank),
        title(hand, rank, isOpen),
        cardRow(game, own.example ?? []),
        h("span.odds", null, own.odds, h("small", null, own.percent)),
        state.setup.editable &&
          h("span.row", null, steppers(ranking, rank), commands(ranking, rank)),
      ),
      notices(hand, own),
      isOpen && handEditor(game, ranking, hand),
    );
  });
  return [
    h("ol.hands", { id: "hands", "aria-busy": !isFresh && !error }, rows.toReversed()),
    (value?.note || error) && hint(error?.message ?? value?.note),
  ];
}

/** Opens the hand that an edit has made, at its name. @param {EditResult | null} result */
export function openNewHand(result) {
  if (result?.element) openAtName(result.element);
}

/** @param {string} key */
function openAtName(key) {
  focusSoon("hand-name");
  setParams({ hand: key });
}

/** @param {Hand} hand @param {number} rank @param {boolean} isOpen */
function title({ key, settings }, rank, isOpen) {
  const words = [h("strong", null, settings.name), h("span", null, handSentence(settings))];
  if (!state.setup.editable || !key) return h("div.hand-title", null, words);
  const id = `hand-at-${rank}`;
  const toggle = () => {
    focusSoon(id);
    setParams({ hand: isOpen ? "" : key });
  };
  return button(words, firstClickOnly(toggle), {
    id,
    class: "hand-title bare",
    "aria-expanded": isOpen,
  });
}

/** Returns what is amiss with a hand. One that never counts shows no example, its own or another.
 * @param {Hand} hand @param {HandOdds} odds */
function notices({ diagnostics }, { advice, share }) {
  const shown = diagnostics.filter(({ code }) => share !== 0 || code !== "example-replaced");
  if (advice) shown.push({ severity: share ? "note" : "warning", text: advice, cards: [] });
  return shown.length > 0 && diagnosticList(shown);
}

/** @param {Ranking} ranking @param {number} rank */
function steppers({ hands }, rank) {
  const hand = hands[rank];
  /** @param {string} way @param {number} by */
  const step = (way, by) => {
    const canGo = needsCards(hand) && needsCards(hands[rank + by]);
    const move = firstClickOnly(() => canGo && editHand("step_hand", hand, () => ({ by })));
    const label = `Rank ${hand.settings.name} ${by > 0 ? "higher" : "lower"}`;
    return iconButton(way, label, move, { key: way, "aria-disabled": !canGo });
  };
  return [step("up", 1), step("down", -1)];
}

/** @param {Ranking} ranking @param {number} rank */
function commands({ hands }, rank) {
  const hand = hands[rank];
  const { key, settings } = hand;
  const movable = hands.filter(needsCards);
  /** @param {string} label @param {Hand} end */
  const moveTo = (label, end) =>
    needsCards(hand) &&
    end !== hand && {
      label,
      run: () => editHand("move_hand", hand, () => ({ onto: currentKey(end.key) })),
    };
  const question = {
    title: "Rename the lowest hand",
    label: "Name",
    verb: "Rename",
    value: settings.name,
  };
  const remove = async () => {
    if (await editHand("delete_hand", hand)) document.getElementById("add-hand")?.focus();
  };
  const items = () =>
    key
      ? [
          { label: "Change or rename", run: () => openAtName(key) },
          needsCards(hand) && {
            label: "Duplicate",
            run: () => editHand("duplicate_hand", hand).then(openNewHand),
          },
          moveTo("Rank it highest", movable[movable.length - 1]),
          moveTo("Rank it lowest", movable[0]),
          { label: "Delete", run: remove },
        ]
      : [
          {
            label: "Rename…",
            run: () => askForName(question, "name_lowest_hand", (name) => ({ name })),
          },
        ];
  return popupMenu(`hand-commands-${rank}`, `More for ${settings.name}`, items);
}

/** @param {Hand} hand */
function dragging(hand) {
  if (!state.setup.editable || !needsCards(hand)) return {};
  const onto = hand.key;
  return {
    draggable: "true",
    ondragstart: () => void (draggedHand = hand.key),
    ondragend: () => void (draggedHand = ""),
    ondrop: () => {
      if (draggedHand && draggedHand !== onto) edit("move_hand", { hand: draggedHand, onto });
    },
  };
}
