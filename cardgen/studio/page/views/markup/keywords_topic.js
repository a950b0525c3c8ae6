// Shows the keywords and the styles under Game.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import {
  button,
  checkbox,
  firstClickOnly,
  hint,
  iconButton,
  labelled,
  menu,
  textField,
} from "../../parts/controls.js";
import { askForName } from "../../parts/dialog.js";
import { fileName } from "../../parts/file_picker.js";
import { settingProps } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { colorField, removeNamed, sample } from "./common.js";
import { keywordList } from "./keyword_list.js";

/** @import { Game } from "../../core/types.js" */

/** @typedef {{color?: string, font?: string, size?: string, bold?: boolean, italic?: boolean}} Style */

const UNCHANGED = ["", "As the text"];
// A bare number this large is meant as a percentage, and a smaller one as points.
const LEAST_PERCENT = 50;

/** @param {Game} game */
export function keywordsTopic(game) {
  const question = { title: "Add a style", label: "Name", verb: "Add" };
  const addStyle = () => askForName(question, "add_style", (name) => ({ name }));
  const styles = Object.entries(game.settings.styles ?? {});
  return [
    h(
      "section",
      { key: "keywords" },
      h("h3", null, "Keywords"),
      hint(
        "Wherever a card’s text has one of these words, with the same capitals, it prints as you set here.",
      ),
      keywordList(game, ["keywords"]),
    ),
    h(
      "section.styles",
      { key: "styles" },
      h("h3", null, "Styles"),
      hint(
        "A style is a look for some words. Select them in a card’s text, and choose it from the bar over the field.",
      ),
      styles.map(([name, style], index) => styleEditor(game, name, style, index)),
      button([icon("add"), "Add a style…"], addStyle, settingProps(["styles"])),
    ),
  ];
}

/** @param {Game} game @param {string} name @param {Style} style @param {number} index */
function styleEditor(game, name, style, index) {
  /** @param {keyof Style} key @returns {(value: string | boolean) => unknown} */
  const saver = (key) => (value) => edit("set_style", { name, key, value });
  /** @param {keyof Style | "name"} key */
  const props = (key) => ({ ...settingProps(["styles", name, key]), id: `style-${index}-${key}` });
  /** @param {string} to @param {number} seen */
  const rename = (to, seen) => edit("rename_style", { name, to }, { seen });
  const outcome = "Those words will print like the rest of their text.";
  const remove = firstClickOnly(() => removeNamed("/api/style", "remove_style", name, outcome));
  /** @param {string} typed @param {number} seen */
  const saveSize = (typed, seen) =>
    edit("set_style", { name, key: "size", value: withUnit(typed.trim()) }, { seen });
  const size = textField(style.size ?? "", saveSize, { ...props("size"), placeholder: "100%" });
  return h(
    "div.style",
    { key: index, role: "group", "aria-label": `The style ${name}` },
    h(
      "div.fields",
      null,
      labelled("Name", textField(name, rename, props("name"))),
      colorField(game, style.color ?? "", [UNCHANGED], saver("color"), props("color")),
      labelled(
        "Font",
        menu(fontOptions(game, style), style.font ?? "", saver("font"), props("font")),
      ),
      labelled("Size", size),
    ),
    h(
      "div.row.wraps",
      null,
      checkbox("Bold", Boolean(style.bold), saver("bold"), props("bold")),
      checkbox("Italic", Boolean(style.italic), saver("italic"), props("italic")),
      sample(`Then <${name}>draw two</${name}> cards`),
      iconButton("trash", `Delete ${name}`, remove, {
        id: `style-${index}-delete`,
        class: "plain at-end",
      }),
    ),
  );
}

/** @param {Game} game @param {Style} style */
function fontOptions({ fonts, families }, { font = "" }) {
  const roles = Object.entries(fonts).map(([role, family]) => [
    role,
    `${fileName(family)} (${role})`,
  ]);
  const others = [...new Set([...families, font])].filter((each) => each && !(each in fonts));
  return [UNCHANGED, ...roles, ...others.map((each) => [each, fileName(each)])];
}

/** @param {string} typed */
function withUnit(typed) {
  if (!/^\d*[.,]?\d+$/.test(typed)) return typed;
  const number = Number(typed.replace(",", "."));
  return `${number}${number < LEAST_PERCENT ? "pt" : "%"}`;
}
