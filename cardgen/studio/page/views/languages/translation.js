// Shows each text of a game beside its translation, with what is missing counted and marked.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { params, setParams } from "../../core/router.js";
import { searchFor } from "../../core/search.js";
import { currentCard, state } from "../../core/state.js";
import { cardSide } from "../../parts/card.js";
import { cardSearch } from "../../parts/card_search.js";
import { button, checkbox, firstClickOnly, hint, plural, textField } from "../../parts/controls.js";
import { diagnosticList, diagnosticsOn } from "../../parts/diagnostics.js";
import { textSetting } from "../../parts/game_settings.js";
import { languageName } from "../../parts/language_names.js";
import { keywordList } from "../markup/keyword_list.js";
import { rulesEditor } from "../rules_editor.js";
import { fontControl, roleLabel } from "../themes/fonts.js";
import {
  cellEntries,
  handEntries,
  isMissing,
  keywordEntries,
  textEntries,
  wordEntries,
} from "./entries.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game } from "../../core/types.js" */
/** @import { Entry, Translations } from "./entries.js" */

/** @typedef {{key: string, label: string, missing: number, view: () => Content}} Part */

const ENTRIES_PER_BATCH = 100;
/** Entries that were missing stay listed once they are filled in, so that nothing jumps.
 * @type {Set<string>} */
const wereMissing = new Set();

/** @returns {Translations | null} */
function translations() {
  return resource("/api/translations", {}, { subject: `${state.view.language}` }).value;
}

/** @param {Game} game */
export function translation(game) {
  const listed = translations();
  if (!listed) return h("div.empty", { "aria-busy": true }, "Finding the texts…");
  const parts = partsOf(game, listed);
  const part = parts.find(({ key }) => key === params.texts) ?? parts[0];
  const buttons = parts.map(({ key, label, missing }) =>
    button(
      [label, missing > 0 && h("span.missing-count", { title: "Still to translate" }, missing)],
      () => setParams({ texts: key, most: "" }),
      { id: `texts-${key}`, "aria-pressed": key === part.key },
    ),
  );
  const missing = parts.reduce((sum, each) => sum + each.missing, 0);
  return h(
    "section.translation",
    { key: listed.language },
    h(
      "h3",
      { id: "progress" },
      `${languageName(listed.language)}: `,
      missing ? `${plural(missing, "text")} to translate` : "all is translated",
    ),
    h("div.segments.parts-to-translate", { role: "group", "aria-label": "Texts" }, buttons),
    h("div.texts", { key: part.key }, part.view()),
  );
}

/** @param {Game} game @param {Translations} listed @returns {Part[]} */
function partsOf(game, listed) {
  const { language, rulesLeft = 0 } = listed;
  /** @param {string} key @param {string} label @param {Entry[]} entries
   * @param {(list: Content) => Content} [around] */
  const part = (key, label, entries, around = (list) => list) =>
    entries.length > 0 && {
      key,
      label,
      missing: entries.filter(isMissing).length,
      view: () => around(entryList(entries, language)),
    };
  return [
    part("cells", "Cards", cellEntries(game, listed), (list) => besideCard(game, list)),
    part("fixed", "Title and fixed texts", textEntries(game, listed, false)),
    part("hands", "Hands", handEntries(game, listed)),
    Boolean(listed.rules) && {
      key: "rules",
      label: "Rules",
      missing: rulesLeft,
      view: () => rules(game, listed, rulesLeft),
    },
    {
      key: "words",
      label: "cardgen’s words",
      missing: wordEntries(listed, false).filter(({ text }) => !text).length,
      view: () => wordList(listed),
    },
    {
      key: "more",
      label: "Keywords and fonts",
      missing: keywordEntries(listed).filter(isMissing).length,
      view: () => more(game, language, keywordEntries(listed)),
    },
  ].filter((each) => each !== false);
}

/** Offers cardgen's words in the language that the game is written in. */
export function ownWords() {
  const listed = translations();
  if (!listed) return null;
  const open = !listed.language.startsWith("en");
  const summary = h("summary", { id: "own-words" }, "Change the words that cardgen adds");
  return h(
    "section",
    null,
    h("details", { open }, summary, h("div.texts", null, wordList(listed))),
  );
}

/** @param {Translations} listed */
function wordList(listed) {
  const showAll = (/** @type {boolean} */ isOn) => setParams({ allWords: isOn ? "1" : "" });
  const entries = wordEntries(listed, Boolean(params.allWords));
  return [
    hint("cardgen itself prints these on the rulesheet and the box. Keep what is in {braces}."),
    checkbox("Also those that this game does not print", Boolean(params.allWords), showAll, {
      id: "all-words",
    }),
    entries.length > 0 && entryList(entries, listed.language),
  ];
}

/** @param {Entry[]} entries @param {string} language */
function entryList(entries, language) {
  const isFound = searchFor(params.search);
  for (const { key } of entries.filter(isMissing)) wereMissing.add(`${language} ${key}`);
  const found = entries.filter(
    ({ key, original, text, about = "" }) =>
      isFound([original, text, about]) &&
      (!params.missing || wereMissing.has(`${language} ${key}`)),
  );
  /** @param {boolean} isOn */
  const showMissing = (isOn) => {
    wereMissing.clear();
    setParams({ missing: isOn ? "1" : "" });
  };
  const chosenAt = found.findIndex(({ cards }) => cards?.includes(params.card));
  const most = Math.max(Number(params.most) || ENTRIES_PER_BATCH, chosenAt + ENTRIES_PER_BATCH);
  const showMore = () => setParams({ most: String(most + ENTRIES_PER_BATCH) });
  return h(
    "div.entries",
    null,
    h(
      "div.row",
      null,
      cardSearch("Search the texts"),
      checkbox("Only what is missing", Boolean(params.missing), showMissing, {
        id: "only-missing",
      }),
    ),
    found
      .slice(0, most)
      .map((entry, index) => entryRow(entry, language, index === chosenAt, index)),
    !found.length && hint(params.search ? "No text has those words." : "Nothing is missing."),
    found.length > most && button(`Show more of the ${plural(found.length, "text")}`, showMore),
  );
}

/** @param {Entry} entry @param {string} language @param {boolean} isChosen
 * @param {number} index */
function entryRow(entry, language, isChosen, index) {
  const { key, original, text, about, cards, setting, save } = entry;
  const field = textField(text, save, {
    key,
    id: index ? `translation ${key}` : "first-translation",
    rows: 1,
    lang: language,
    dir: "auto",
    spellcheck: "true",
    placeholder: "Not translated",
    "data-setting": setting,
    "data-rich": Boolean(cards) || undefined,
    "data-keeps-refused": true,
    onfocus: () => void (cards && !cards.includes(params.card) && setParams({ card: cards[0] })),
    onkeydown: stepOnEnter,
  });
  return h(
    "label.entry",
    { key, class: isMissing(entry) && "missing", "data-keep-in-view": isChosen },
    h("span", { dir: "auto" }, original, about && h("small", null, about)),
    field,
  );
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function stepOnEnter({ key, shiftKey, isComposing, target }) {
  if (key === "Enter" && !shiftKey && !isComposing)
    target.closest(".entry")?.nextElementSibling?.querySelector("textarea")?.focus();
}

/** @param {Game} game @param {Content} list */
function besideCard(game, list) {
  const card = currentCard(game);
  const problems = diagnosticsOn(card).filter(({ severity }) => severity !== "note");
  const picture = cardSide(game, card, "front", { large: true, height: 400, guides: "" });
  return h(
    "div.beside-card",
    null,
    list,
    h("div", { id: "sample" }, picture, diagnosticList(problems)),
  );
}

/** @param {Game} game @param {Translations} listed @param {number} left */
function rules(game, listed, left) {
  return [
    hint(
      left > 0 && `${plural(left, "passage")} missing, or still as in the original. `,
      "Write over the copy, and leave what is in {{braces}} as it is.",
    ),
    h(
      "div.rules-beside",
      null,
      h("textarea.markdown", {
        readonly: true,
        "aria-label": "The original rules",
        value: listed.rules,
      }),
      h("div.writing", null, rulesEditor(game)),
    ),
  ];
}

/** @param {Game} game @param {string} language @param {Entry[]} keywords */
function more(game, language, keywords) {
  const name = languageName(language);
  const remove = firstClickOnly(() => edit("remove_language", { name }));
  const fonts = Object.keys(game.fonts).map((role) =>
    h(
      "div.texts",
      { key: role },
      h("h4", null, roleLabel(role)),
      fontControl(game, role, language),
    ),
  );
  const placeholder = `rules.${language}.md`;
  return [
    keywords.length > 0 && [
      hint(
        `Type each keyword as your ${name} cards spell it, and it gets the same icon or style. `,
        "Put commas between several forms, such as its plural.",
      ),
      entryList(keywords, language),
    ],
    h("h3", null, `Keywords in ${name}`),
    keywordList(game, ["languages", language, "keywords"]),
    h("h3", null, `Fonts for ${name}`),
    h("div.fields.language-fonts", null, fonts),
    textSetting(game, ["languages", language, "rulesheet"], "The file of its rules", {
      placeholder,
    }),
    h("div.row", null, button(`Remove ${name}`, remove, { id: "remove-language" })),
  ];
}
