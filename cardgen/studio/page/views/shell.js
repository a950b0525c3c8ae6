// What is round every view of a game: the bar with its tabs and choices, messages, and preflight.

import { h } from "../core/dom.js";
import { retrace } from "../core/edits.js";
import { focusSoon } from "../core/memory.js";
import { choose, go, place } from "../core/place.js";
import { state, tell } from "../core/state.js";
import { button, iconButton, labelled, menu } from "../parts/controls.js";
import { folderName } from "../parts/files.js";
import { findingList, findingsBar, plural } from "../parts/findings.js";
import { inStudioWords } from "../parts/studio_words.js";
import { cardsTab } from "./cards_tab.js";
import { closeUp } from "./close_up.js";
import { deckTab } from "./deck_tab.js";
import { gallery } from "./gallery.js";
import { layoutTab } from "./layout_tab.js";
import { copyToEdit } from "./new_game.js";
import { printTab } from "./print_tab.js";
import { rulesTab } from "./rules_tab.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/types.js" */

/** @returns {{key: string, label: string, view: (game: Game) => Content}[]} */
function tabs() {
  const { editable } = state.setup;
  return [
    { key: "", label: editable ? "Art & colours" : "Deck", view: place.close ? closeUp : deckTab },
    ...(editable ? [{ key: "layout", label: "Layout", view: layoutTab }] : []),
    { key: "cards", label: "Cards", view: cardsTab },
    { key: "rules", label: "Rules", view: rulesTab },
    { key: "print", label: "Print", view: printTab },
  ];
}

export function shell() {
  const game = place.game ? state.reading?.game : null;
  const tab = tabs().find(({ key }) => key === place.tab) ?? tabs()[0];
  document.title = game ? `${game.title} · cardgen` : "cardgen studio";
  if (!place.game) return [gallery(), messages()];
  const waiting = h(
    "div.empty",
    { "aria-busy": !state.reading },
    state.reading ? "Mend the fault below, and the game appears." : "Reading the game…",
  );
  return [
    h("header.bar", null, heading(game), game && [tabList(tab.key), choices(game)]),
    h(
      "main",
      {
        key: tab.key,
        class: state.reading?.broken && "broken",
        role: "tabpanel",
        "aria-label": tab.label,
      },
      game ? tab.view(game) : waiting,
    ),
    messages(),
    findingsBar(),
  ];
}

/** @param {Game | null | undefined} game */
function heading(game) {
  const { editable } = state.setup;
  const logo = h("img.logo", { src: "icon.svg", alt: "" });
  const copy = button("Make my own copy", copyToEdit, { id: "copy", class: "link" });
  const saved = game?.bundled
    ? copy
    : h("span", { title: game?.folder }, game && `saved in ${folderName(game.folder)}`);
  return h(
    "div.heading",
    null,
    editable
      ? button([logo, "Games"], () => go({ game: "" }), { id: "games", class: "home" })
      : logo,
    game &&
      h(
        "div",
        null,
        h("h1", null, game.title),
        h("p", null, plural(game.total, "card"), editable && [" · ", saved]),
      ),
  );
}

/** @param {string} current */
function tabList(current) {
  const all = tabs();
  /** @param {string} key */
  const open = (key) => {
    focusSoon(`tab-${key || "deck"}`);
    go({ tab: key, close: "", page: "" });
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

/** @param {string} code */
function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

/** @param {Game} game */
function sizeOptions(game) {
  const sizes = Object.entries({ ...game.sizes, [game.size]: game.sizes[game.size] ?? game.size });
  return sizes.map(([name, measures]) => [
    name,
    name === (place.size || game.size) ? name : `${name} · ${measures}`,
  ]);
}

/** @param {Game} game */
function choices(game) {
  /** @param {string} label @param {"size" | "theme" | "language"} key @param {string[][]} options */
  const choice = (label, key, options) =>
    options.length > 1 &&
    labelled(
      label,
      menu(options, place[key] || game[key] || options[0][0], (value) => choose({ [key]: value }), {
        id: key,
      }),
    );
  const languages = [
    ["original", game.ownLanguage ? languageName(game.ownLanguage) : "As written"],
    ...game.languages.map((code) => [code, languageName(code)]),
  ];
  const steps = /** @type {const} */ (["undo", "redo"]).map((way) => {
    const [told, verb] = [state.reading?.[way], way === "undo" ? "Undo" : "Redo"];
    return iconButton(way, told ? `${verb}: ${told}` : verb, () => retrace(way), {
      id: way,
      "aria-disabled": !told,
    });
  });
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
    state.setup.editable && h("div.history", null, steps),
  );
}

function messages() {
  const offline = {
    text: "cardgen has stopped. Start it again in the terminal to go on.",
    isRefusal: true,
  };
  const message = state.isOffline ? /** @type {typeof state.message} */ (offline) : state.message;
  const shown =
    message &&
    h(
      "div.message",
      {
        id: "message",
        class: message.isRefusal && "refused",
        role: message.isRefusal ? "alert" : undefined,
      },
      h(
        "div",
        null,
        h("p", null, inStudioWords(message.text)),
        message.findings && findingList(message.findings),
      ),
      message.canUndo && button("Undo", () => retrace("undo"), { class: "link" }),
      !state.isOffline && iconButton("close", "Close", () => tell(null)),
    );
  return h("div.messages", { "aria-live": "polite" }, shown);
}
