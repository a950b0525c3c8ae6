// Gives every field that has `data-rich` a bar for bold, italic and styles, and a list of icons.
// The focus never leaves the field, since that would save it.

import { h, isSelectedCell, render } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import {
  NEW_ICON,
  findIconChoice,
  iconChoices,
  iconNames,
  styleChoices,
  styleNames,
} from "./choices.js";
import { startOfTypedIcon, toggleEmphasis } from "./marks.js";
import { hasOwnToolbar, partInView, placeBar, placeList } from "./placing.js";

/** @import { Choice } from "./choices.js" */
/** @import { TextField } from "./marks.js" */

/**
 * @typedef {object} ChoiceList
 * @property {"colon" | "icons" | "styles" | "all"} kind What opened it.
 * @property {number} start Where the text that a choice replaces begins.
 * @property {Choice[]} choices
 * @property {number} active The index of the choice that Enter takes, or -1.
 */

// Over a cell, the bar hides the one above. So it waits for a sentence, or for words to be typed.
const SENTENCE = /\p{L}[.!?:。]|\S+\s+\S+\s+\S/u;
const COMMAND = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl+";

const tools = Object.assign(document.createElement("div"), {
  className: "text-tools",
  popover: "manual",
  onmousedown: (/** @type {MouseEvent} */ event) => event.preventDefault(),
});
// A render may remove the field, or move it, with no event. A dialog's also removes the tools.
const pageWatch = new MutationObserver((changes) => {
  if (changes.some(({ target }) => !tools.contains(target))) draw();
});

/** @type {TextField | null} */
let field = null;
/** @type {ChoiceList | null} */
let list = null;
let hasBar = false;

/** Starts to serve the fields of the whole page, present and future. */
export function startTextTools() {
  addEventListener("focusin", ({ target }) => follow(target));
  addEventListener("focusout", () => document.hasFocus() && follow(null));
  addEventListener("click", ({ target }) => target === field && follow(target));
  addEventListener("input", oninput);
  addEventListener("keydown", onListKey, { capture: true });
  addEventListener("keydown", onShortcut);
  addEventListener("scroll", place, { capture: true, passive: true });
  addEventListener("resize", place);
}

/** @param {EventTarget | null} target */
function follow(target) {
  list = null;
  describeField();
  const isRich = target instanceof Element && target.matches("[data-rich]:not([data-rich=false])");
  field = isRich && target.matches(":read-write") ? /** @type {TextField} */ (target) : null;
  hasBar = field !== null && (!field.closest("td") || SENTENCE.test(field.value));
  if (field) pageWatch.observe(document.body, { childList: true, subtree: true });
  else pageWatch.disconnect();
  draw();
}

/** @param {Event} event */
function oninput(event) {
  if (!field || event.target !== field) return;
  const { inputType } = /** @type {InputEvent} */ (event);
  const isTyped = /^insert(Composition)?Text$/.test(inputType) || list !== null;
  hasBar ||= /\p{L}/u.test(field.value);
  if (list?.kind === "icons" || list?.kind === "all") {
    const typed = typedSince(list.start);
    list = /^[\p{L}\p{N}_-]+$/u.test(typed) ? listOf("icons", list.start, typed) : null;
  } else {
    list = null;
  }
  if (!list && isTyped) list = listAfterColon(field);
  draw();
}

/** @param {number} start */
function typedSince(start) {
  return field?.value.slice(start, field.selectionEnd ?? 0) ?? "";
}

/** Offers icons after a colon. Enter takes one only once two letters of its name are typed, so
 * that it still saves a text that merely has a colon. @param {TextField} field */
function listAfterColon(field) {
  const start = startOfTypedIcon(field, iconNames());
  if (start < 0) return null;
  const typed = typedSince(start + 1);
  const found = listOf("colon", start, typed);
  const isMeant = /^\p{L}./u.test(typed) && found.choices[0].isPrefix;
  // A word that names none of the game's icons may name one of the library's.
  const isWanted = !typed || iconChoices(typed).length > 0 || /^\p{L}{3}/u.test(typed);
  return isWanted ? { ...found, active: isMeant ? 0 : -1 } : null;
}

/** @param {ChoiceList["kind"]} kind @param {number} start @returns {ChoiceList} */
function listOf(kind, start, typed = "") {
  const own = iconChoices(typed);
  const icons = kind === "styles" ? [] : [...own, findIconChoice(typed), NEW_ICON];
  const styles = field && (kind === "styles" || kind === "all") ? styleChoices(field) : [];
  const active = typed && !own.length ? -1 : 0;
  return { kind, start, choices: [...icons, ...styles], active };
}

/** @param {ChoiceList["kind"]} kind */
function toggleList(kind) {
  // An icon goes after a selected cell's text, and not in its place.
  if (field && kind !== "styles" && isSelectedCell(field))
    field.selectionStart = field.value.length;
  list = list?.kind === kind ? null : listOf(kind, field?.selectionStart ?? 0);
  draw();
}

/** @param {Choice} choice */
function choose(choice) {
  if (!field || !list) return;
  const { start } = list;
  list = null;
  choice.use(field, start, field.selectionEnd ?? start);
  list = null;
  draw();
}

/** Takes the keys that an open list needs, ahead of the field. @param {KeyboardEvent} event */
function onListKey(event) {
  if (!field || event.target !== field || event.isComposing) return;
  const { key } = event;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (list && (key === "Escape" || step)) {
    const { active, choices } = list;
    const next = Math.max(active + (step ?? 0), -1) + choices.length;
    list = step ? { ...list, active: next % choices.length } : null;
  } else if (list && list.active >= 0 && ["Enter", "Tab"].includes(key) && !event.shiftKey) {
    choose(list.choices[list.active]);
  } else {
    if (/^(Enter|Escape|Arrow(Left|Right)|Home|End|Page)/.test(key)) list = null;
    // The typing is over, and the bar may be in the way of the next click.
    if (key === "Escape" || (key === "Enter" && !event.shiftKey && field.dataset.saved))
      hasBar = false;
    return draw();
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  draw();
  tools.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const isCommand = COMMAND === "⌘" ? event.metaKey : event.ctrlKey;
  if (!field || event.target !== field || event.defaultPrevented) return;
  if (!isCommand || event.altKey || event.shiftKey) return;
  const letter = event.key.toLowerCase();
  if (letter === "e") toggleList("all");
  else if (letter === "b" || letter === "i") emphasise(letter === "b" ? "**" : "*");
  else return;
  event.preventDefault();
}

/** @param {"*" | "**"} mark */
function emphasise(mark) {
  if (field) toggleEmphasis(field, mark);
  list = null;
  draw();
}

function draw() {
  if (field && !field.isConnected) return follow(null);
  if (!field || !(hasBar || list)) {
    describeField();
    return tools.remove();
  }
  // All outside a modal dialog is inert.
  const parent = field.closest("dialog, [popover]") ?? document.body;
  if (tools.parentNode !== parent) parent.append(tools);
  if (!tools.matches(":popover-open")) tools.showPopover();
  render(tools, hasBar && bar(field), list && choiceList(list));
  describeField();
  place();
}

function place() {
  if (!field || !tools.isConnected) return;
  const { top, bottom } = partInView(field);
  tools.style.visibility = top < bottom ? "" : "hidden";
  const [shownBar, shownList] = [".text-bar", ".text-choices"].map((s) => tools.querySelector(s));
  if (shownBar instanceof HTMLElement) placeBar(shownBar, field);
  if (shownList instanceof HTMLElement && list) placeList(shownList, field, list.start);
}

/** Tells a screen reader of the keys, of the list, and of the choice that is active. */
function describeField() {
  const attributes = {
    "aria-autocomplete": "list",
    "aria-keyshortcuts": [..."BIE"].map((k) => `${COMMAND === "⌘" ? "Meta" : "Control"}+${k}`),
    "aria-controls": list && "text-choices",
    "aria-activedescendant": list && list.active >= 0 && `text-choice-${list.active}`,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value) field?.setAttribute(name, [value].flat().join(" "));
    else field?.removeAttribute(name);
  }
}

/** @param {TextField} field */
function bar(field) {
  /** @param {string} label @param {string} keys */
  const named = (label, keys) => ({
    id: `text-${label.toLowerCase()}`,
    class: "plain",
    tabindex: -1,
    title: `${label} (${keys})`,
    "aria-label": label,
  });
  /** @param {ChoiceList["kind"]} kind */
  const opens = (kind) => ({ "aria-haspopup": "listbox", "aria-expanded": list?.kind === kind });
  return h(
    "div.text-bar",
    { role: "toolbar", "aria-label": "Text" },
    !hasOwnToolbar(field) && [
      button(h("b", null, "B"), () => emphasise("**"), named("Bold", `${COMMAND}B`)),
      button(h("i", null, "I"), () => emphasise("*"), named("Italic", `${COMMAND}I`)),
    ],
    button("Icon", () => toggleList("icons"), {
      ...named("Icon", `${COMMAND}E, or type a colon`),
      ...opens("icons"),
    }),
    styleNames(field).length > 0 &&
      button(icon("text"), () => toggleList("styles"), {
        ...named("Style", `${COMMAND}E`),
        ...opens("styles"),
      }),
  );
}

/** @param {ChoiceList} list */
function choiceList({ choices, active }) {
  const options = choices.map((choice, index) =>
    h(
      "div",
      {
        key: choice.key,
        id: `text-choice-${index}`,
        role: "option",
        "aria-selected": index === active,
        onclick: () => choose(choice),
      },
      choice.picture,
      choice.label,
    ),
  );
  const props = {
    id: "text-choices",
    role: "listbox",
    tabindex: 0,
    "aria-label": "Put in the text",
  };
  return h("div.text-choices", props, options);
}
