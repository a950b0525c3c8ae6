// Edits the settings of the rulesheet's page: its columns, contents, cover, masthead and file.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { resource } from "../../core/fetch_cache.js";
import { params, setParams } from "../../core/router.js";
import { state } from "../../core/state.js";
import { button, checkbox, labelled, menu, textField } from "../../parts/controls.js";
import { settingProps } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { designFace } from "../faces.js";

// No layout has this name, so in a menu it can stand for `true`.
const BUILT_IN = " ";
const COLUMNS = [["", "As suits the paper"], ["1"], ["2"], ["3"], ["4"]];

export function pageSettingsButton() {
  const isOpen = Boolean(params.settings);
  const toggle = () => setParams({ settings: isOpen ? "" : "1" });
  const props = { id: "page-settings", class: "at-end", "aria-expanded": isOpen };
  return (
    state.setup.editable && button(["Page settings", icon(isOpen ? "up" : "down")], toggle, props)
  );
}

export function pageSettings() {
  const page = state.setup.editable && params.settings && resource("/api/page-settings").value;
  if (!page) return null;
  const { settings } = page;
  /** @type {string[][][]} */
  const [files, layouts] = [page.files, page.layouts].map((names) =>
    names.map((/** @type {string} */ name) => [name]),
  );
  /** @param {string} key @param {string} label @param {string[][]} options */
  const choice = (key, label, options) => settingMenu(key, label, settings[key], options);
  /** @param {string} key @param {string} label @param {string[][]} options */
  const design = (key, label, options) =>
    h(
      "div.design",
      { key },
      choice(key, label, [...options, ...layouts]),
      button("Design…", () => designFace(key), {
        id: `design-${key}`,
        class: "link",
        "aria-label": `Design: ${label}`,
      }),
    );
  /** @param {boolean} isOn */
  const setContents = (isOn) => save("contents", isOn || null, "Contents");
  const usualFile = page.files.includes("rules.md") ? "rules.md" : "None yet";
  return h(
    "div.page-settings.fields",
    { role: "group", "aria-label": "Page settings" },
    choice("columns", "Columns", COLUMNS),
    design("cover", "Cover", [
      ["", "None"],
      [BUILT_IN, "The title and some cards"],
    ]),
    design("masthead", "Title banner", [["", "The title"]]),
    settings.masthead && heightField(settings.masthead_height),
    design("background", "Page background", [["", "White"]]),
    design("symbol", "Card in examples", [["", "Its picture"]]),
    settingMenu(
      "file",
      "The file with the text",
      settings.file === usualFile ? "" : settings.file,
      [["", usualFile], ...files.filter(([name]) => name !== usualFile)],
    ),
    checkbox("List the contents", settings.contents, setContents, propsOf("contents")),
  );
}

/** @param {string} key */
function propsOf(key) {
  return settingProps(["rulesheet", key]);
}

/** @param {string} key @param {unknown} value @param {string} label @param {number} [seen] */
function save(key, value, label, seen) {
  return edit("set_page_setting", { key, value, what: `“${label}”` }, { seen });
}

/** @param {string} key @param {string} label @param {unknown} setting @param {string[][]} options */
function settingMenu(key, label, setting, options) {
  const value = setting === true ? BUILT_IN : String(setting || "");
  const all = options.some(([each]) => each === value) ? options : [...options, [value]];
  /** @param {string} chosen */
  const pick = (chosen) =>
    save(key, chosen === BUILT_IN || (key === "columns" ? Number(chosen) : chosen) || null, label);
  return labelled(label, menu(all, value, pick, propsOf(key)));
}

/** @param {string} height */
function heightField(height) {
  const label = "Height of the banner";
  /** @param {string} typed @param {number} seen */
  const set = (typed, seen) => edit("set_masthead_height", { height: typed }, { seen });
  return labelled(label, textField(height, set, propsOf("masthead_height")));
}
