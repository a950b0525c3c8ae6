// Finds words in the rules, whatever their capitals and accents.

import { h } from "../../core/dom.js";
import { folded } from "../../core/search.js";
import { redraw } from "../../core/state.js";
import { iconButton } from "../../parts/controls.js";
import { rulesField } from "./markdown_edits.js";

/** @typedef {{start: number, end: number, isCurrent?: boolean}} Match */

const MOST_MATCHES = 1000;
const search = { isOpen: false, typed: "", index: 0 };

export function openFind() {
  const { value, selectionStart, selectionEnd } = rulesField();
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected && !selected.includes("\n")) Object.assign(search, { typed: selected, index: 0 });
  change({ isOpen: true });
  queueMicrotask(() => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("find-in-rules"));
    field.focus();
    field.select();
  });
}

/** @param {Partial<typeof search>} changes */
function change(changes) {
  Object.assign(search, changes);
  redraw();
  queueMicrotask(() => document.querySelector("mark.current")?.scrollIntoView({ block: "center" }));
}

/** Folds a text, and says where in it each folded letter came from. @param {string} text */
function foldedWithPlaces(text) {
  const [letters, places] = [[""], /** @type {number[]} */ ([])];
  let at = 0;
  for (const letter of text) {
    const plain = letter < "\x80" ? letter.toLowerCase() : folded(letter.toUpperCase());
    letters.push(plain);
    places.push(...Array(plain.length).fill(at));
    at += letter.length;
  }
  return { plain: letters.join(""), places: [...places, at] };
}

/** @param {string} text @returns {Match[]} */
export function matchesIn(text) {
  const wanted = search.isOpen && foldedWithPlaces(search.typed).plain;
  if (!wanted) return [];
  const { plain, places } = foldedWithPlaces(text);
  /** @type {Match[]} */
  const matches = [];
  let at = plain.indexOf(wanted);
  for (; at >= 0 && matches.length < MOST_MATCHES; at = plain.indexOf(wanted, at + wanted.length)) {
    // An s is half of a ß.
    const [start, end] = [places[at], Math.max(places[at + wanted.length], places[at] + 1)];
    if (start >= (matches.at(-1)?.end ?? 0)) matches.push({ start, end });
  }
  const current = matches.at(search.index % matches.length);
  if (current) current.isCurrent = true;
  return matches;
}

/** @param {Match[]} matches */
export function findBar(matches) {
  if (!search.isOpen) return null;
  const index = matches.findIndex((match) => match.isCurrent);
  const step = (/** @type {number} */ by) => change({ index: index + by });
  const close = () => {
    change({ isOpen: false });
    if (index >= 0) rulesField().setSelectionRange(matches[index].start, matches[index].end);
    rulesField().focus({ preventScroll: true });
  };
  const field = h("input", {
    id: "find-in-rules",
    value: search.typed,
    placeholder: "Find in the rules",
    "aria-label": "Find in the rules",
    autocomplete: "off",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      change({ typed: target.value, index: 0 }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && !event.isComposing) step(event.shiftKey ? -1 : 1);
    },
  });
  const tally = matches.length ? `${index + 1} of ${matches.length}` : search.typed && "Not found";
  return h(
    "div.rules-find",
    {
      role: "search",
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Escape" && close()),
    },
    field,
    h("span.hint", { id: "found-in-rules", role: "status" }, tally),
    iconButton("up", "Previous", () => step(-1)),
    iconButton("down", "Next", () => step(1)),
    iconButton("close", "Stop finding", close),
  );
}
