// Edits the hand that is open: its names, the ways to make it, and its example.

import { h } from "../../core/dom.js";
import { button, checkbox, firstClickOnly, labelled, textField } from "../../parts/controls.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { columnPhrases, groupEditor, likelyColumn } from "./group_editor.js";
import { change, controlAt, inside, resize, save } from "./hand_places.js";
import { HAND_SIZE, editHand, needsCards, renameHand } from "./ranking.js";
import { cardMenu, phrase, removeButton, without } from "./rule_fields.js";

/** @import { Game } from "../../core/types.js" */
/** @import { Path } from "../../parts/game_settings.js" */
/** @import { Place } from "./hand_places.js" */
/** @import { Form, Hand, HandSettings, Ranking } from "./ranking.js" */

const MOST_FORMS = 16;

/** @param {Game} game @param {Ranking} ranking @param {Hand} hand */
export function handEditor(game, ranking, hand) {
  const { settings } = hand;
  const place = { ranking, hand, path: [] };
  const ending = inside(place, "ends_game");
  return h(
    "div.hand-editor",
    null,
    nameFields(place, hand),
    settings.forms?.length ? formEditors(place, settings) : formEditor(place, settings),
    h(
      "div.phrase",
      null,
      needsCards(hand) && anotherWay(place, settings),
      checkbox(
        "Ends the game",
        Boolean(settings.ends_game),
        (isOn) => save(ending, isOn || null),
        controlAt(ending),
      ),
    ),
    exampleMenus(game, inside(place, "example"), hand.example),
  );
}

/** @param {Place} place @param {Hand} hand */
function nameFields(place, hand) {
  const { name, short = "" } = hand.settings;
  /** @param {string} text @param {number} seen */
  const saveShort = (text, seen) => editHand("set_short_name", hand, () => ({ text }), seen);
  return h(
    "div.fields",
    null,
    labelled(
      "Name",
      textField(
        name,
        (typed, seen) => renameHand(hand, typed, seen),
        controlAt(inside(place, "name")),
      ),
    ),
    labelled(
      "Short name, for a small card",
      textField(short, saveShort, { ...controlAt(inside(place, "short")), placeholder: name }),
    ),
  );
}

/** @param {Place} place @param {HandSettings} settings */
function formEditors(place, settings) {
  const { forms = [] } = settings;
  const editors = forms.map((form, index) => {
    const remove = () => resize(inside(place, "forms"), forms, (now) => without(now, index));
    const title = index ? "Or" : "Either";
    return [
      forms.length > 1 &&
        phrase(
          `way ${index}`,
          h("b", null, title),
          removeButton(`Remove way ${index + 1}`, remove),
        ),
      formEditor(inside(place, "forms", index), form),
    ];
  });
  return [editors, acrossGroups(place, settings, "In every way, ")];
}

/** @param {Place} place @param {Form} form */
function formEditor(place, form) {
  const { groups = [] } = form;
  const list = inside(place, "groups");
  const editors = groups.map((group, index) => {
    const remove = () => resize(list, groups, (now) => without(now, index));
    const remover = groups.length > 1 && removeButton(`Remove group ${index + 1}`, remove);
    return groupEditor(inside(list, index), group, remover);
  });
  const add = firstClickOnly(() => resize(list, groups, (now) => [...now, { cards: 1 }]));
  return h(
    "div.hand-form",
    { key: place.path.join() },
    editors,
    acrossGroups(place, form),
    phrase(
      "more",
      groups.length < HAND_SIZE &&
        button(
          groups.length ? "Add a group of cards" : "Ask for certain cards",
          add,
          controlAt(list),
        ),
      groups.length > 1 && comparisonMenu(place, form),
    ),
  );
}

/** @param {Place} place @param {Form} form */
function acrossGroups(place, { same, differ }, lead = "") {
  /** @param {string} words */
  const sentence = (words) => (lead ? lead + words.toLowerCase() : words);
  return [
    columnPhrases(inside(place, "same"), sentence("All the groups have the same"), same),
    columnPhrases(inside(place, "differ"), sentence("No two groups have the same"), differ),
  ];
}

/** @param {Place} place @param {Form} form */
function comparisonMenu(place, { same = [], differ = [] }) {
  const column = likelyColumn(place.ranking, [...same, ...differ]);
  /** @param {string} label @param {string} key @param {string[]} columns */
  const item = (label, key, columns) => ({
    label,
    run: () => save(inside(place, key), [...columns, column]),
    props: { "data-setting": controlAt(inside(place, key))["data-setting"] },
  });
  const items = () => [
    item("All the groups have the same…", "same", same),
    item("No two groups have the same…", "differ", differ),
  ];
  const label = "Compare the groups";
  return column && popupMenu(`${controlAt(place).id}-compare`, label, items, label);
}

/** Returns the button that adds a way to make a hand, as a copy of the last.
 * @param {Place} place @param {HandSettings} settings */
function anotherWay(place, { forms = [] }) {
  /** @param {HandSettings} now @returns {[Path, unknown][]} */
  const asTwoForms = ({ groups, same, differ }) => {
    const own = { groups, same, differ };
    return groups
      ? [
          [["forms"], [own, own]],
          [["groups"], null],
          [["same"], null],
          [["differ"], null],
        ]
      : [];
  };
  const add = () =>
    forms.length
      ? resize(inside(place, "forms"), forms, (now) => [...now, ...now.slice(-1)])
      : change(place, asTwoForms);
  const props = controlAt(inside(place, "forms"));
  return forms.length < MOST_FORMS && button("Another way to make it", firstClickOnly(add), props);
}

/** @param {Game} game @param {Place} place @param {string[]} ids */
function exampleMenus(game, place, ids) {
  const hasRoom = ids.length < game.settings.ranking?.cards;
  const menus = [...ids, ...(hasRoom ? [""] : [])].map((id, index) =>
    cardMenu(game, place.ranking, id, (chosen) => save(place, ids.toSpliced(index, 1, chosen)), {
      ...controlAt(inside(place, index), `Card ${index + 1} of the example`),
      placeholder: index ? "and…" : "cardgen chooses",
    }),
  );
  const clear =
    ids.length > 0 && removeButton("Let cardgen choose the example", () => save(place, null));
  return phrase("example", "Example:", menus, clear);
}
