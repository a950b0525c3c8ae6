// Shows a deck's less common settings: further sizes, scaling, margin, paper, and its table.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { button, checkbox, iconButton, labelled, menu, textField } from "../../parts/controls.js";
import { TABLES, withChosenFile } from "../../parts/file_picker.js";
import { settingProps } from "../../parts/game_settings.js";
import { icon } from "../../parts/icons.js";
import { paperPicker } from "../../parts/paper_picker.js";
import { askForSize, sizeLabel } from "./size_fields.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { DeckSettings, Size } from "../../core/types.js" */

const ENCODINGS = [
  ["", "Work it out"],
  ["utf-8", "Unicode (UTF-8)"],
  ["cp1252", "Western European"],
  ["cp1250", "Central European"],
  ["cp1257", "Baltic"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp949", "Korean"],
  ["mac_roman", "Older Mac"],
];

/** @param {DeckSettings} deck @param {string} key */
export function deckProps(deck, key) {
  return settingProps([...deck.path, key]);
}

/** @param {DeckSettings} deck @param {string} key @param {string} value @param {number} [seen] */
function save(deck, key, value, seen) {
  return edit("set_deck_setting", { deck: deck.name, key, value }, { seen });
}

/** @param {DeckSettings} deck @param {"layout" | "back" | "sheet" | "encoding"} key
 * @param {string} label @param {string[][]} options */
export function deckMenu(deck, key, label, options) {
  const value = deck[key];
  const all = options.some(([each]) => each === value) ? options : [...options, [value]];
  return labelled(
    label,
    menu(all, value, (chosen) => save(deck, key, chosen), deckProps(deck, key)),
  );
}

/** Asks for a size in place of the one at an index, or for a further one after the last.
 * @param {DeckSettings} deck @param {number} index */
export function changeSize(deck, index) {
  const question = {
    title: index ? "A further size" : "Shape and size",
    verb: "Save the size",
    size: deck.sizes[index] ?? deck.sizes[0],
    setting: deckProps(deck, "sizes")["data-setting"],
    note: "The design is scaled to suit. For another shape, it may need changes under Layout.",
  };
  return askForSize(question, (typed) => {
    const sizes = typedSizes(deck.sizes).toSpliced(index, 1, typed);
    return edit("set_deck_sizes", { deck: deck.name, sizes }, { throws: true });
  });
}

/** @param {Size[]} sizes */
function typedSizes(sizes) {
  return sizes.map(({ typed }) => typed);
}

/** @param {DeckSettings} deck */
export function moreSettings(deck) {
  /** @param {string} typed @param {number} seen */
  const saveMargin = (typed, seen) =>
    save(deck, "safe_margin", typed.trim().replace(",", ".").replace(/\d$/, "$&mm"), seen);
  const paper = paperPicker(deck.paper, (chosen) => save(deck, "paper", chosen), {
    blank: "As chosen under Print",
    props: deckProps(deck, "paper"),
  });
  const sheets = deck.sheets.map((name) => [name]);
  return h(
    "details.more-settings",
    { id: `more-${deck.name}` },
    h("summary", null, "More settings"),
    h(
      "div.fields",
      null,
      labelled(
        "Safe margin inside the cut",
        textField(deck.safeMargin, saveMargin, deckProps(deck, "safe_margin")),
      ),
      labelled("Paper", paper),
      sheets.length > 0 && deckMenu(deck, "sheet", "Sheet of the workbook", sheets),
      deck.kind === "text" && deckMenu(deck, "encoding", "Alphabet of the file", ENCODINGS),
    ),
    line("Its cards are in", deck.file || "the game’s own file", replaceButton(deck)),
    line("Also made at", furtherSizes(deck)),
    line("At other sizes", scaling(deck)),
  );
}

/** @param {string} label @param {...Content} content */
function line(label, ...content) {
  const props = { key: label, role: "group", "aria-label": label };
  return h("div.deck-line", props, h("span.hint", null, label), h("div.wrapping", null, content));
}

/** @param {DeckSettings} deck */
function replaceButton(deck) {
  /** @param {File} file */
  const replace = (file) => edit("replace_deck_table", { deck: deck.name }, { file });
  return button(
    "Use another spreadsheet…",
    () => withChosenFile(TABLES, replace),
    deckProps(deck, "cards"),
  );
}

/** @param {Size} size @param {() => unknown} change @param {() => unknown} remove */
function sizeChip(size, change, remove) {
  const label = sizeLabel(size);
  return h(
    "span.size-chip",
    { key: size.typed },
    button(label, change, { class: "link" }),
    iconButton("close", `Remove ${label}`, (event) => event.detail < 2 && remove()),
  );
}

/** @param {DeckSettings} deck */
function furtherSizes(deck) {
  /** @param {number} index */
  const remove = (index) =>
    edit("set_deck_sizes", { deck: deck.name, sizes: typedSizes(deck.sizes).toSpliced(index, 1) });
  const chips = deck.sizes.map(
    (size, index) =>
      index > 0 &&
      sizeChip(
        size,
        () => changeSize(deck, index),
        () => remove(index),
      ),
  );
  const add = () => changeSize(deck, deck.sizes.length);
  return [chips, button([icon("add"), "A further size"], add, { id: `add-size-${deck.name}` })];
}

/** @param {DeckSettings} deck */
function scaling(deck) {
  const [props, bases] = [deckProps(deck, "drawn_for"), typedSizes(deck.drawnFor)];
  /** @param {string[]} sizes */
  const set = (sizes, throws = false) =>
    edit("set_deck_scaling", { deck: deck.name, sizes }, { throws });
  /** @param {number} index */
  const change = (index) => {
    const question = {
      title: "The size that it is drawn for",
      verb: "Save the size",
      size: deck.drawnFor[index] ?? deck.sizes[0],
      setting: props["data-setting"],
      note: "At this size, the layouts’ measures are true. Each shape has one such size.",
    };
    return askForSize(question, (typed) => set(bases.toSpliced(index, 1, typed), true));
  };
  const chips = deck.drawnFor.map((size, index) =>
    sizeChip(
      size,
      () => change(index),
      () => set(bases.toSpliced(index, 1)),
    ),
  );
  /** @param {boolean} isOn */
  const toggle = (isOn) => set(isOn ? typedSizes(deck.sizes).toReversed() : []);
  const isOn = bases.length > 0;
  return [
    checkbox(isOn ? "Scale the design, from" : "Scale the design", isOn, toggle, props),
    chips,
    isOn && iconButton("add", "Add a size for another shape", () => change(bases.length)),
  ];
}
