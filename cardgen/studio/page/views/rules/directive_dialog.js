// Asks what a computed table, figure or number should show, and writes its directive.

import { RequestError, errorMessage, getJson } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { searchFor } from "../../core/search.js";
import { showMessage, shownView } from "../../core/state.js";
import { cardSide } from "../../parts/card.js";
import { button, checkbox, hint, labelled, menu } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { insertContainer, insertUnderHeading, insertWords } from "./markdown_edits.js";

/** @import { Game } from "../../core/types.js" */

/** @typedef {{kind: "block" | "words" | "condition", name: string, label: string, heading?: string}} Directive */
/**
 * @typedef {object} Question One setting of a directive. Without a `key`, its plain words.
 * @property {"menu" | "length" | "ticks" | "cards" | "fixed"} kind
 * @property {string} key
 * @property {string} label
 * @property {string[][]} options
 * @property {string[]} answers
 * @property {number} most
 */

const MOST_CARDS_SHOWN = 60;

/** @param {Game} game @param {Directive} directive */
export async function insertDirective(game, { kind, name, label, heading }) {
  /** @type {Question[] | void} */
  const questions = await getJson("/api/directive", { ...shownView(), kind, name }).catch((error) =>
    showMessage(errorMessage(error)),
  );
  if (!questions || document.querySelector("dialog[open]")) return;
  const asks = questions.some((question) => question.kind !== "fixed");
  if (asks && !(await ask(game, label, questions))) return;
  const text = [name, ...questions.flatMap(wordsFor)].join(" ");
  if (kind === "condition") insertContainer(`if ${text}`, "This prints only while that holds.");
  else if (kind === "block") insertUnderHeading(heading, `{{${text}}}`);
  else insertWords(`{{${text}}}`);
}

/** @param {Question} question */
function wordsFor({ kind, key, answers }) {
  return answers.filter(Boolean).map((answer) => {
    const word = kind === "length" ? `${answer}mm` : quoted(answer);
    return key ? `${key}=${word}` : word;
  });
}

/** @param {string} word */
function quoted(word) {
  return /[\s'"\\]/.test(word) ? `"${word.replace(/["\\]/g, "\\$&")}"` : word;
}

/** Fills in the questions' answers. @param {Game} game @param {string} title @param {Question[]} questions */
function ask(game, title, questions) {
  const search = { typed: "" };
  /** @param {() => void} draw */
  const body = (draw) =>
    questions.map((question) => {
      /** @param {string[]} answers */
      const answer = (answers) => {
        question.answers = answers;
        draw();
      };
      if (question.kind === "cards") return cardPicker(game, question, answer, search);
      return questionField(question, answer);
    });
  const accept = () => {
    const blank = questions.find(({ answers }) => !answers.length);
    if (blank) throw new RequestError(`Choose the ${blank.label.toLowerCase()} first.`, 0);
    return true;
  };
  return openDialog({ title, verb: "Put it in", body, accept });
}

/** @param {Question} question @param {(answers: string[]) => void} answer */
function questionField({ kind, key, label, options, answers }, answer) {
  const id = `directive-${key || "words"}`;
  if (kind === "menu")
    return labelled(
      label,
      menu(options, answers[0], (value) => answer([value]), { id }),
    );
  if (kind === "length") {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      answer([target.value]);
    const limits = { type: "number", min: 1, max: 300, step: "any", required: true };
    return labelled(`${label}, in mm`, h("input", { id, ...limits, value: answers[0], oninput }));
  }
  const ticks = options.map(([value, text]) =>
    checkbox(text, answers.includes(value), (isOn) =>
      answer(isOn ? [...answers, value] : answers.filter((each) => each !== value)),
    ),
  );
  return kind === "ticks" && h("fieldset.ticks", null, h("legend", null, label), ticks);
}

/** Shows the game's cards. Each click adds one to a row, so a card may be there twice.
 * @param {Game} game @param {Question} question @param {(answers: string[]) => void} answer
 * @param {{typed: string}} search */
function cardPicker(game, { options, answers, most }, answer, search) {
  const matches = searchFor(search.typed);
  const found = options.filter(([, name]) => matches([name]));
  const add = (/** @type {string} */ id) => answer([...answers, id].slice(0, most || undefined));
  const tiles = found.slice(0, MOST_CARDS_SHOWN).map(([id, name]) => {
    const card = game.cards.find((each) => each.id === id);
    const picture = cardSide(game, card ?? game.cards[0], card ? "front" : "back", { guides: "" });
    const props = { id: `pick-${id}`, class: "bare", "aria-label": `Add ${name}` };
    return button([picture, h("span", null, name)], () => add(id), props);
  });
  const chosen = answers.map((id, index) => {
    const name = options.find(([value]) => value === id)?.[1];
    const props = { "aria-label": `Take out ${name}` };
    return button([name, icon("close")], () => answer(answers.toSpliced(index, 1)), props);
  });
  const searchField = h("input", {
    type: "search",
    placeholder: "Find a card",
    "aria-label": "Find a card",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      search.typed = target.value;
      answer(answers);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !search.typed) return;
      event.preventDefault();
      if (found.length) add(found[0][0]);
    },
  });
  const advice = `Click ${most ? `up to ${most} ` : "the "}cards, in the order that you want them.`;
  return [
    searchField,
    h("div.card-picker", null, tiles),
    found.length > tiles.length && hint(`Search to find the other ${found.length - tiles.length}.`),
    h("div.chips", { id: "picked", "aria-live": "polite" }, chosen.length ? chosen : hint(advice)),
  ];
}
