// Edits the font of each role, with its bold, its italic and its fallbacks.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import {
  button,
  firstClickOnly,
  hint,
  iconButton,
  labelled,
  menu,
  section,
} from "../../parts/controls.js";
import { askForName } from "../../parts/dialog.js";
import { FONTS, chooseFiles, fileName, hasEnding } from "../../parts/file_picker.js";
import { saveSetting, settingAt } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { openDetails, themeInView } from "./theme_details.js";

/** @import { Game } from "../../core/types.js" */
/** @import { FontFamily, Theme } from "./theme_details.js" */

/** The role that a control changes: in one language, or else in the theme in view.
 * @typedef {{role: string, language: string}} Target */

const UPLOAD = ["/", "Font files of mine…"];
/** @type {Record<string, string>} */
const ROLES = { display: "Titles", body: "Text", label: "Small labels" };
/** @type {[keyof FontFamily, string][]} */
const STYLES = [
  ["bold", "Bold"],
  ["italic", "Italic"],
  ["bold_italic", "Bold italic"],
];

/** @param {string} role */
export function roleLabel(role) {
  return Object.hasOwn(ROLES, role)
    ? ROLES[role]
    : role.replace(/^./u, (first) => first.toUpperCase());
}

/** Returns just a menu for each role, and the way to the rest. @param {Game} game */
export function fontsSection(game) {
  const menus = Object.entries(game.fonts).map(([role, font]) =>
    labelled(roleLabel(role), fontMenu(game, { role, language: "" }, font)),
  );
  const more = button("Bold, italic and more fonts", () => openDetails("fonts", "more-fonts"), {
    id: "more-fonts",
    class: "link",
  });
  return section("Fonts", menus, more);
}

/** @param {Game} game @param {Theme} theme */
export function fontDetails(game, theme) {
  const question = {
    title: "Another font",
    label: "What it is for, such as “numbers”. A layer can then choose it by that name.",
    verb: "Add the font",
  };
  const add = () => askForName(question, "add_font_role", (name) => ({ name }));
  const roles = Object.keys(game.fonts).map((role) => {
    const remove = firstClickOnly(() => edit("delete_font_role", { role }));
    const isOwn = !theme.builtInFonts.includes(role);
    return section(
      roleLabel(role),
      fontControl(game, role),
      isOwn && button("Delete this font", remove, { id: `delete-font-${role}`, class: "link" }),
    );
  });
  const props = { id: "add-font", "data-setting": "themes.x.fonts" };
  return [roles, h("section", null, button([icon("add"), "Another font"], add, props))];
}

/** Returns all the controls of one role's font.
 * @param {Game} game @param {string} role
 * @param {string} [language] The code of a language whose own font this is. Until one is chosen,
 *   the language has the theme's. */
export function fontControl(game, role, language = "") {
  const target = { role, language };
  const own = settingAt(game, [
    "languages",
    language || game.language || game.ownLanguage,
    "fonts",
    role,
  ]);
  if (language && !own) return fontMenu(game, target, "");
  /** @type {FontFamily[]} */
  const [first, ...fallbacks] = [own ?? themeInView()?.fonts[role] ?? []]
    .flat()
    .map((font) => (typeof font === "string" ? { regular: font } : font));
  const fallbackRows = fallbacks.map((font) => {
    const name = fileName(font.regular);
    const remove = firstClickOnly(() =>
      edit("remove_fallback_font", { ...target, font: font.regular }),
    );
    return h(
      "div.nested",
      { key: font.regular },
      h(
        "div.row",
        null,
        h("span", null, `Then ${name}`),
        iconButton("close", `Remove ${name}`, remove, { class: "plain at-end" }),
      ),
      styleMenus(game, target, font),
    );
  });
  const unused = game.families.filter(
    (name) => ![first, ...fallbacks].some((font) => font?.regular === name),
  );
  const addFallback = menu(
    [["", "Add a font for letters that it lacks…"], ...named(unused), UPLOAD],
    "",
    (family) => family && send("add_fallback_font", target, "family", family),
    propsOf(target, "fallback", `A fallback for ${roleLabel(role)}`),
  );
  return h(
    "div.font-control",
    { key: role },
    fontMenu(game, target, first?.regular ?? game.fonts[role]),
    own && !language && hint("This font is the language’s own, in every theme."),
    first && styleMenus(game, target, first),
    fallbackRows,
    addFallback,
  );
}

/** @param {string[]} names */
function named(names) {
  return [...new Set(names)].filter(Boolean).map((name) => [name, fileName(name)]);
}

/** @param {Target} target @param {string} part @param {string} label */
function propsOf({ role, language }, part, label, setting = "") {
  return {
    id: ["font", language, role, part].filter(Boolean).join("-"),
    "aria-label": label,
    "data-setting": `${language ? "languages" : "themes"}.x.fonts.x.${setting || "regular"}`,
  };
}

/** Makes an edit with what was chosen from a menu, or with the files that the user then chooses.
 * @param {string} name @param {object} values @param {string} key @param {string} chosen */
async function send(name, values, key, chosen) {
  if (chosen !== UPLOAD[0]) return edit(name, { ...values, [key]: chosen });
  const files = await chooseFiles(FONTS, true);
  return files.length > 0 && edit(name, values, { files, endings: FONTS });
}

/** @param {Game} game @param {Target} target @param {string} font */
function fontMenu(game, target, font) {
  const { role, language } = target;
  const options = [
    ...(language ? [["", "As in the theme"]] : []),
    ...named([...game.families, font]),
    UPLOAD,
  ];
  /** @param {string} family */
  const pick = (family) =>
    family
      ? send("set_font", target, "family", family)
      : saveSetting(["languages", language, "fonts", role], null, roleLabel(role));
  return menu(options, font, pick, propsOf(target, "", roleLabel(role)));
}

/** Returns a menu for each style of a font file. A bundled family comes with its styles.
 * @param {Game} game @param {Target} target @param {FontFamily} font */
function styleMenus(game, target, font) {
  const isFile = (/** @type {string} */ name) =>
    hasEnding({ name: name.replace(/#\d+$/, "") }, FONTS);
  if (!isFile(font.regular)) return null;
  const others = game.families.filter((name) => isFile(name) && name !== font.regular);
  return STYLES.map(([style, label]) => {
    const file = font[style] ?? "";
    const options = [["", "Made from the regular"], ...named([...others, file]), UPLOAD];
    const values = { ...target, font: font.regular, style };
    const props = propsOf(
      target,
      `${fileName(font.regular)}-${style}`,
      `${label} of ${fileName(font.regular)}`,
      style,
    );
    const pick = (/** @type {string} */ chosen) => send("set_font_style", values, "file", chosen);
    return labelled(label, menu(options, file, pick, props));
  });
}
