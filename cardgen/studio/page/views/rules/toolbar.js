// Shows the row of buttons that put headings, lists, pictures and computed tables into the rules.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { state } from "../../core/state.js";
import { firstClickOnly, iconButton } from "../../parts/controls.js";
import { PICTURES, chooseFiles, stemOf } from "../../parts/file_picker.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { insertDirective } from "./directive_dialog.js";
import { openFind } from "./find.js";
import {
  insertBlock,
  insertContainer,
  rulesField,
  absorbSecondMark,
  startNextLine,
  toggleEmphasis,
  toggleLines,
} from "./markdown_edits.js";

/** @import { Game } from "../../core/types.js" */
/** @import { MenuItem } from "../../parts/popup_menu.js" */
/** @import { Directive } from "./directive_dialog.js" */

const TABLE = "| Heading | Another |\n|---|---|\n| A cell | A cell |\n| A cell | A cell |";
/** @type {Directive} */
const CARDS = { kind: "block", name: "cards", label: "Some cards" };

const bold = () => toggleEmphasis("**", "bold words");
const italic = () => toggleEmphasis("*", "italic words");

/** @param {Game} game */
export function rulesToolbar(game) {
  /** @type {Directive[]} */
  const directives = resource("/api/directives").value ?? [];
  /** @param {Directive["kind"]} kind @param {string} [lead] @returns {MenuItem[]} */
  const items = (kind, lead) =>
    directives
      .filter((each) => each.kind === kind)
      .map((each) => {
        const label = lead ? `${lead} ${each.label.toLowerCase()}` : each.label;
        const props = { id: `insert-${kind}-${each.name}` };
        return { label, run: () => insertDirective(game, { ...each, label }), props };
      });
  /** @param {string} name @param {string} label @param {() => unknown} act */
  const tool = (name, label, act) =>
    iconButton(name, label, firstClickOnly(act), { id: `rules-${name}` });
  return h(
    "div.rules-tools",
    { role: "group", "aria-label": "Put into the rules" },
    tool("heading", "Heading", () => toggleLines(() => "## ", "Heading")),
    tool("bold", "Bold (Ctrl+B)", bold),
    tool("italic", "Italic (Ctrl+I)", italic),
    tool("bullets", "List", () => toggleLines(() => "- ", "An item")),
    tool("numbers", "Numbered list", () => toggleLines((index) => `${index + 1}. `, "A step")),
    tool("table", "Table", () => insertBlock(TABLE, "Heading")),
    tool("callout", "Callout", () => insertContainer("callout", "Something to remember.")),
    tool("image", "Picture", async () => insertPictures(await chooseFiles(PICTURES, true))),
    tool("cards", "Cards", () => insertDirective(game, CARDS)),
    popupMenu("rules-more", "More to put in", () => [
      ...rarerItems(),
      "-",
      ...items("condition", "Only if"),
    ]),
    popupMenu(
      "rules-computed",
      "From the game",
      () => [...items("block"), "-", ...items("words")],
      ["From the game", icon("down")],
    ),
    iconButton("find", "Find in the rules (Ctrl+F)", openFind, {
      id: "rules-find",
      class: "plain at-end",
    }),
  );
}

/** @returns {MenuItem[]} */
function rarerItems() {
  const beside = async () => {
    const [picture] = await copyPictures(await chooseFiles(PICTURES));
    const opening = `beside\n${picture?.replace(/\)$/, ' "30mm")')}\n`;
    if (picture) insertContainer(opening, "Words beside it.");
  };
  return [
    { label: "A smaller heading", run: () => toggleLines(() => "### ", "Heading") },
    { label: "A picture beside the text…", run: beside },
    { label: "Across all the columns", run: () => insertContainer("wide", "A wide part.") },
    { label: "A new column", run: () => insertBlock("<!-- columnbreak -->") },
    { label: "A new page", run: () => insertBlock("<!-- pagebreak -->") },
  ];
}

/** @param {File[]} files */
export async function insertPictures(files) {
  const pictures = await copyPictures(files);
  if (pictures.length) insertBlock(pictures.join("\n\n"));
}

/** Copies pictures into the game, and returns the Markdown of each, unless the user has left.
 * @param {File[]} files */
async function copyPictures(files) {
  const [{ visit }, field] = [state, rulesField()];
  const edits = files.map(async (file) => {
    // One from a folder has its path for a name.
    const plain = new File([file], file.name.replace(/.*\//, ""));
    const result = await edit("add_rules_picture", {}, { file: plain });
    const description = stemOf(file)
      .replace(/[\\[\]{}<>*_`]+/g, " ")
      .trim();
    return result?.element ? [`![${description}](${result.element})`] : [];
  });
  const pictures = (await Promise.all(edits)).flat();
  return state.visit === visit && field.isConnected ? pictures : [];
}

/** Takes a pasted picture. An office program adds one of any text that is copied, which is no use.
 * @param {ClipboardEvent} event */
export function pastePictures(event) {
  const data = event.clipboardData;
  if (!data?.files.length || (data.types.includes("text/html") && data.getData("text/plain")))
    return;
  event.preventDefault();
  insertPictures([...data.files]);
}

/** @param {KeyboardEvent} event */
export function handleRulesKey(event) {
  const isEnter = event.key === "Enter" && !event.isComposing && !event.ctrlKey && !event.metaKey;
  if (isEnter && startNextLine(event.shiftKey)) return event.preventDefault();
  if (event.key === " " && absorbSecondMark()) return event.preventDefault();
  const act = { b: bold, i: italic, f: openFind }[event.key.toLowerCase()];
  // On a Mac, these keys with Ctrl move the caret.
  const isCommand = navigator.platform.startsWith("Mac") ? event.metaKey : event.ctrlKey;
  if (!act || !isCommand || event.altKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  act();
}
