// Shows one of the game's pictures: its name, its colour, its part of a file, and what uses it.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { setParams } from "../../core/router.js";
import { button, checkbox, hint, labelled, menu, textField } from "../../parts/controls.js";
import { askForName } from "../../parts/dialog.js";
import { dropLabel, dropZone } from "../../parts/drop_zone.js";
import { PICTURES, fileName, withChosenFile } from "../../parts/file_picker.js";
import { pickIcon } from "../../parts/icon_picker.js";
import { icon } from "../../parts/icons.js";
import { iconMark } from "../../rich_text/marks.js";
import { colorField, removeNamed, sample, usedBy } from "./common.js";

/** @import { Game } from "../../core/types.js" */

/** @param {Game} game @param {string} name A name, or a file that a layout gives directly. */
export function pictureDetails(game, name) {
  /** @param {File | undefined} file */
  const replace = (file) => file && edit("replace_named_art", { name }, { file });
  const zone = dropZone("picture details", (files) => replace(files[0]));
  const replaceButton = button("Replace…", () => withChosenFile(PICTURES, replace), {
    id: "replace-picture",
  });
  const content = game.art.includes(name)
    ? [
        namedPicture(game, name),
        h(
          "div.row.wraps",
          null,
          replaceButton,
          detailsOf(name)?.isIcon && otherIconButton(name),
          nameButton(name, "Duplicate…"),
          removeButton(name),
        ),
      ]
    : [
        hint("A layout shows this file. With a name, it can stand in texts too."),
        h("div.row.wraps", null, replaceButton, nameButton(name, "Give it a name…")),
      ];
  return h(
    "div.picture-details",
    { role: "group", "aria-label": `The picture ${fileName(name)}`, ...zone.props },
    content,
    zone.isOver && dropLabel(`Replace ${fileName(name)}`),
  );
}

/** @param {Game} game @param {string} name
 * @returns {{src: string, tint?: boolean | string, keep_frame?: boolean, credit?: string}} */
function specOf(game, name) {
  const given = game.settings.art[name];
  return typeof given === "string" ? { src: given } : given;
}

/** @param {string} name @returns {{uses: string[], parts: string[], isIcon: boolean} | null} */
function detailsOf(name) {
  return resource("/api/named-picture", { name }, { slow: true, subject: name }).value;
}

/** @param {Game} game @param {string} name */
function namedPicture(game, name) {
  const { src, tint = false, keep_frame: keepsFrame = false, credit = "" } = specOf(game, name);
  const details = detailsOf(name);
  /** @param {object} options */
  const set = (options) => edit("set_art_options", { name, ...options });
  /** @param {string} to @param {number} seen */
  const rename = (to, seen) => edit("rename_art", { name, to }, { seen });
  /** @param {string} value */
  const setTint = (value) => set({ tint: value === "true" || (value !== "false" && value) });
  // In a text, an icon takes the theme's colour of its own name if there is one.
  const hasOwnColor = game.colors.some((color) => color.name === name);
  const plainTints = [
    ["false", "As it is drawn"],
    ["true", hasOwnColor ? "By its name" : "As the text"],
  ];
  return [
    h(
      "div.fields",
      null,
      labelled("Name", textField(name, rename, { id: "picture-name", "data-setting": "art" })),
      colorField(game, String(tint), plainTints, setTint, {
        id: "picture-tint",
        "data-setting": "art.x.tint",
      }),
      partField(src, details?.parts ?? [], (part) => set({ part })),
    ),
    labelled(
      "Credit, printed in the rulesheet and the checklist",
      textField(credit, (text) => set({ credit: text }), {
        id: "picture-credit",
        placeholder: "Who made it, and its licence",
        "data-setting": "art.x.credit",
      }),
    ),
    (/\.svg#/i.test(src) || keepsFrame) &&
      checkbox(
        "Keep its place on the drawing’s page",
        keepsFrame,
        (on) => set({ keep_frame: on }),
        {
          id: "picture-frame",
          "data-setting": "art.x.keep_frame",
        },
      ),
    h(
      "div.row.wraps",
      null,
      hint("Type ", h("code", null, `Gain 2 ${iconMark(name)}`), " to print"),
      sample(`Gain 2 ${iconMark(name)}`),
    ),
    hint(`Its file is ${fileName(src.split("#")[0])}. `, details && usedBy(details.uses)),
  ];
}

/** Returns the field for a part of an SVG or a page of a PDF, if the file has such.
 * @param {string} src @param {string[]} parts @param {(part: string) => unknown} save */
function partField(src, parts, save) {
  const [file, part = ""] = src.split(/#(.*)/);
  const props = { id: "picture-part", "data-setting": "art.x.src" };
  if (/\.(pdf|ai)$/i.test(file))
    return labelled("Page", textField(part, save, { ...props, placeholder: "1" }));
  const names = [...new Set([...parts, part])].filter(Boolean);
  const options = [["", "The whole drawing"], ...names.map((each) => [each])];
  return names.length > 0 && labelled("Part of the file", menu(options, part, save, props));
}

/** @param {string} name */
function otherIconButton(name) {
  const choose = async () => {
    const chosen = await pickIcon({ title: `Another icon for “${name}”`, words: name });
    if (chosen) await edit("replace_with_icon", { name, icon: chosen.id });
  };
  return button("Another icon…", choose, { id: "other-icon" });
}

/** @param {string} source @param {string} label */
function nameButton(source, label) {
  const question = { title: "Name the picture", label: "Name", verb: "Add" };
  const ask = async () => {
    const result = await askForName(question, "name_art", (name) => ({ source, name }));
    if (result?.element) setParams({ picture: result.element });
  };
  return button(label, ask, { id: "name-picture" });
}

/** @param {string} name */
function removeButton(name) {
  const outcome =
    "Those will lack it, until you bring it back from the bin or add one of its name.";
  const remove = async () => {
    if (await removeNamed("/api/named-picture", "remove_art", name, outcome))
      document.getElementById("add-pictures")?.focus();
  };
  return button([icon("trash"), "Remove"], remove, { id: "remove-picture", class: "at-end" });
}
