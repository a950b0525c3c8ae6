// Lists the keywords of the game, or those of one language, each with what it prints as.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import {
  button,
  firstClickOnly,
  hint,
  iconButton,
  labelled,
  textField,
} from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { settingAt, settingProps } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { sample } from "./common.js";

/** @import { Game } from "../../core/types.js" */

/** @param {Game} game @param {string[]} path ["keywords"], or ["languages", code, "keywords"]. */
export function keywordList(game, path) {
  const props = settingProps(path);
  const own = path.length > 1 ? path[1] : "";
  const language = own === game.language ? undefined : own || "original";
  const rows = Object.entries(settingAt(game, path) ?? {}).map(([word, markup], index) => {
    /** @param {string} name @param {object} values @param {number} [seen] */
    const change = (name, values, seen) => edit(name, { path, word, ...values }, { seen });
    const remove = firstClickOnly(() => change("remove_keyword", {}));
    // A row goes by its place, so that it keeps the focus when its word changes.
    return h(
      "div.keyword",
      { key: index },
      textField(word, (to, seen) => change("rename_keyword", { to }, seen), {
        id: `${props.id}-word-${index}`,
        "aria-label": `The keyword ${word}`,
      }),
      textField(markup, (text, seen) => change("set_keyword", { markup: text }, seen), {
        id: `${props.id}-markup-${index}`,
        rows: 1,
        "data-rich": true,
        "aria-label": `What ${word} prints as`,
      }),
      sample(word, language),
      iconButton("trash", `Delete ${word}`, remove, { id: `${props.id}-delete-${index}` }),
    );
  });
  const headings = ["Word", "Prints as", "Sample"].map((text) => h("span", null, text));
  return h(
    "div.keywords",
    null,
    rows.length > 0 && h("div.keyword.hint", { "aria-hidden": true }, headings),
    rows,
    button([icon("add"), "Add a keyword…"], () => askForKeyword(path), props),
  );
}

/** @param {string[]} path */
function askForKeyword(path) {
  const plain = { autocomplete: "off", spellcheck: "false" };
  return openDialog({
    title: "Add a keyword",
    verb: "Add",
    body: () => [
      labelled("Word or phrase", h("input", { ...plain, name: "word", required: true })),
      labelled("Prints as", h("input", { ...plain, name: "markup", "data-rich": true })),
      hint("An icon, words in a style, or both. Left blank, it prints in bold."),
    ],
    accept: ({ word, markup }) => edit("add_keyword", { path, word, markup }, { throws: true }),
  });
}
