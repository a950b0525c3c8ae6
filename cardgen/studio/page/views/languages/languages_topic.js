// Lists a game's languages, adds one by its name, and opens the translation that is chosen.

import { RequestError } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { button, hint, labelled } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import {
  knownLanguages,
  languageCode,
  languageName,
  numberSigns,
  originalName,
} from "../../parts/language_names.js";
import { ownWords, translation } from "./translation.js";

/** @import { Game } from "../../core/types.js" */

/** @param {Game} game */
export function languagesTopic(game) {
  /** @param {string} code @param {string} label */
  const chip = (code, label) =>
    button(label, () => setParams({ language: code || "original", from: "" }), {
      id: `language-${code || "original"}`,
      "aria-pressed": code === game.language,
    });
  const add = button([icon("add"), "Add a language"], addLanguage, {
    id: "add-language",
    "data-setting": "languages",
  });
  return [
    h(
      "div.chips",
      null,
      chip("", originalName(game.ownLanguage)),
      game.languages.map((code) => chip(code, languageName(code))),
      add,
    ),
    game.language ? translation(game) : original(game),
  ];
}

/** @param {Game} game */
function original(game) {
  const { ownLanguage } = game;
  const question = {
    title: "The language that you write in",
    verb: "Save",
    value: ownLanguage && languageName(ownLanguage),
  };
  const change = button(
    ownLanguage ? "Change…" : "Say which language it is in…",
    () => askForLanguage(question, "set_own_language"),
    { id: "own-language", "data-setting": "language" },
  );
  const advice = game.languages.length
    ? "Choose a language above to translate the game beside the original."
    : "Add a language to print the same game in it. You translate beside the original, and the pictures and layouts are shared.";
  return [
    h(
      "section",
      { key: "original" },
      h("p", null, advice),
      h(
        "div.row",
        null,
        ownLanguage && hint(`It is written in ${languageName(ownLanguage)}.`),
        change,
      ),
    ),
    ownLanguage && ownWords(),
  ];
}

async function addLanguage() {
  const question = { title: "A new language", verb: "Add the language" };
  const result = await askForLanguage(question, "add_language");
  if (!result) return;
  focusSoon("first-translation");
  setParams({ language: result.element ?? "", texts: "", card: "" });
}

/** @param {{title: string, verb: string, value?: string}} question @param {string} editName */
function askForLanguage({ title, verb, value = "" }, editName) {
  const names = knownLanguages().map(({ name, ownName }) =>
    h("option", { value: name }, ownName === name ? "" : ownName),
  );
  const props = { name: "language", list: "languages", required: true, autocomplete: "off" };
  const body = () => [
    labelled("Its name, such as German or Deutsch", h("input", { ...props, defaultValue: value })),
    h("datalist", { id: "languages" }, names),
  ];
  /** @param {Record<string, string>} answers */
  const accept = ({ language }) => {
    const code = languageCode(language);
    const remedy = "Choose one from the list, or type its code, such as pt-BR.";
    if (!code) throw new RequestError(`cardgen knows no language “${language}”. ${remedy}`, 0);
    const values = { code, name: languageName(code), ...numberSigns(code) };
    return edit(editName, values, { throws: true });
  };
  return openDialog({ title, verb, body, accept });
}
