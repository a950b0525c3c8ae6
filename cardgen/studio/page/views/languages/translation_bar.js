// Says that what is typed goes into a translation, wherever it does, and leads back to the original.

import { h } from "../../core/dom.js";
import { params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { state } from "../../core/state.js";
import { button } from "../../parts/controls.js";
import { languageName } from "../../parts/language_names.js";

/** @import { Game } from "../../core/types.js" */

/** @param {Game} game @param {string} tab */
export function translationBar(game, tab) {
  if (!game.language || !state.setup.editable) return null;
  const name = languageName(game.language);
  const effect = {
    "": `The title and subtitle change in ${name} only.`,
    layout: `A text’s words change in ${name} only. A new text’s first words are its original.`,
    rules: `The rules’ text changes in ${name} only.`,
    game: params.topic === "languages" && `It stays chosen on the other tabs.`,
  }[tab];
  if (!effect) return null;
  const leave = () => {
    focusSoon("language");
    setParams({ language: "original" });
  };
  return h(
    "section.translation-bar",
    { key: "translation-bar", "aria-label": "The language being edited" },
    h("p", null, h("strong", null, `You are editing the ${name} translation. `), effect),
    button("Back to the original", leave, { id: "leave-translation", class: "link" }),
  );
}
