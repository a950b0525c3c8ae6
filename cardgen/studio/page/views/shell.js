// Shows the frame round every view of a game: the top bar, messages, and the preflight bar.

import { actionButton, runAction } from "../actions.js";
import { h } from "../core/dom.js";
import { openOriginal } from "../core/reopening.js";
import { navigate, params, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { showMessage, state } from "../core/state.js";
import { button, iconButton, labelled, menu, plural } from "../parts/controls.js";
import { diagnosticList, preflightBar } from "../parts/diagnostics.js";
import { downloadReport } from "../parts/download.js";
import { folderName } from "../parts/file_picker.js";
import { languageName, originalName } from "../parts/language_names.js";
import { bin } from "./bin.js";
import { cardsTab } from "./cards_tab.js";
import { closeUp } from "./close_up.js";
import { deckTab } from "./deck_tab.js";
import { finder } from "./finder.js";
import { gameTab } from "./game_tab.js";
import { gallery } from "./start_page.js";
import { currentDraft } from "./importing/draft.js";
import { importPage } from "./importing/import_page.js";
import { translationBar } from "./languages/translation_bar.js";
import { layoutTab } from "./layout_tab.js";
import { askToCopy } from "./new_game.js";
import { printTab } from "./print_tab.js";
import { rulesTab } from "./rules_tab.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/types.js" */

/** @returns {{key: string, label: string, view: (game: Game) => Content}[]} */
function tabs() {
  const { editable } = state.setup;
  return [
    { key: "", label: editable ? "Art & colours" : "Deck", view: params.close ? closeUp : deckTab },
    ...(editable ? [{ key: "layout", label: "Layout", view: layoutTab }] : []),
    { key: "cards", label: "Cards", view: cardsTab },
    { key: "rules", label: "Rules", view: rulesTab },
    ...(editable ? [{ key: "game", label: "Game", view: gameTab }] : []),
    { key: "print", label: "Print", view: printTab },
  ];
}

export function shell() {
  const game = params.game ? state.snapshot?.game : null;
  const tab = tabs().find(({ key }) => key === params.tab) ?? tabs()[0];
  document.title = game ? `${game.title} · cardgen` : "cardgen studio";
  if (!params.game) {
    const draft = state.setup.editable && currentDraft();
    return draft ? importPage(draft, messages()) : [gallery(), messages()];
  }
  const waiting = h(
    "div.empty",
    { "aria-busy": !state.snapshot },
    state.snapshot ? "Mend the fault below, and the game appears." : "Reading the game…",
  );
  return [
    h("header.bar", null, heading(game), game && [tabList(tab.key), choices(game), history()]),
    game && translationBar(game, tab.key),
    h(
      "main",
      {
        key: tab.key,
        class: state.snapshot?.loadErrors && "broken",
        role: "tabpanel",
        "aria-label": tab.label,
      },
      game ? tab.view(game) : waiting,
    ),
    messages(),
    downloadReport(),
    preflightBar(game && finder(game)),
  ];
}

/** @param {Game | null | undefined} game */
function heading(game) {
  const { editable } = state.setup;
  const logo = h("img.logo", { src: "icon.svg", alt: "" });
  return h(
    "div.heading",
    null,
    editable
      ? button([logo, "Games"], () => navigate({ game: "" }), { id: "games", class: "home" })
      : logo,
    game &&
      h(
        "div",
        null,
        h("h1", null, game.title),
        h(
          "p",
          null,
          plural(game.total, game.decks.every(({ noun }) => noun === "card") ? "card" : "piece"),
          editable && [" · ", whereSaved(game)],
        ),
      ),
  );
}

/** @param {Game} game */
function whereSaved(game) {
  if (game.bundled)
    return button("Make my own copy", () => askToCopy(game), { id: "copy", class: "link" });
  return h("span", { title: game.folder }, `saved in ${folderName(game.folder)}`);
}

/** @param {string} current */
function tabList(current) {
  const all = tabs();
  /** @param {string} key */
  const open = (key) => {
    focusSoon(`tab-${key || "deck"}`);
    navigate({ tab: key, close: "", page: "" });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const step = { ArrowLeft: all.length - 1, ArrowRight: 1 }[key];
    if (step) open(all[(all.findIndex((tab) => tab.key === current) + step) % all.length].key);
  };
  const buttons = all.map(({ key, label }) =>
    button(label, () => open(key), {
      id: `tab-${key || "deck"}`,
      role: "tab",
      "aria-selected": key === current,
      tabindex: key === current ? 0 : -1,
    }),
  );
  return h("nav", { role: "tablist", onkeydown }, buttons);
}

/** @param {Game} game */
function sizeOptions(game) {
  const sizes = Object.entries({ ...game.sizes, [game.size]: game.sizes[game.size] ?? game.size });
  return sizes.map(([name, measures]) => [
    name,
    name === (params.size || game.size) ? name : `${name} · ${measures}`,
  ]);
}

/** @param {Game} game */
function choices(game) {
  /** @param {string} label @param {"size" | "theme" | "language"} key
   * @param {string[][]} options */
  const choice = (label, key, options) =>
    options.length > 1 &&
    labelled(
      label,
      menu(
        options,
        params[key] || game[key] || options[0][0],
        (value) => setParams({ [key]: value }),
        {
          id: key,
        },
      ),
    );
  const languages = [
    ["original", originalName(game.ownLanguage)],
    ...game.languages.map((code) => [code, languageName(code)]),
  ];
  return h(
    "div.choices",
    null,
    choice("Size", "size", sizeOptions(game)),
    choice(
      "Theme",
      "theme",
      game.themes.map((name) => [name]),
    ),
    choice("Language", "language", languages),
  );
}

function history() {
  if (!state.setup.editable) return null;
  return h("div.history", null, actionButton("undo"), actionButton("redo"), bin());
}

function messages() {
  const offline = {
    text: "cardgen has stopped. Start it again in the terminal to go on.",
    isError: true,
  };
  const message = state.isOffline ? /** @type {typeof state.message} */ (offline) : state.message;
  const original = message?.original;
  const shown =
    message &&
    h(
      "div.message",
      {
        id: "message",
        class: message.isError && "failed",
        role: message.isError ? "alert" : undefined,
      },
      h(
        "div",
        null,
        h("p", null, message.text),
        message.diagnostics?.length ? diagnosticList(message.diagnostics, !message.isError) : null,
      ),
      message.undoStep &&
        message.undoStep === state.snapshot?.stepIds.undo &&
        button("Undo", () => runAction("undo"), { class: "link" }),
      original &&
        button("Open the original", () => openOriginal(original), {
          id: "original",
          class: "link",
        }),
      !state.isOffline && iconButton("close", "Close", () => showMessage(null)),
    );
  return h("div.messages", { "aria-live": "polite" }, shown);
}
