// Shows every setting of the selected element. The schema says which there are, and of what kind.

import { actionButton } from "../actions.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { navigate } from "../core/router.js";
import { state } from "../core/state.js";
import { columnOptions, headingOf } from "../parts/column_headings.js";
import {
  actionMenu,
  button,
  hint,
  iconButton,
  labelled,
  section,
  textField,
} from "../parts/controls.js";
import { PICTURES, withChosenFile } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import { cornersOf } from "../stage/geometry.js";
import { replacePicture, selectedImage } from "../stage/picture_drop.js";
import { scopeOf, selectedCopy, selectedLayer } from "../stage/selection.js";
import { alignRow } from "./arrange_panel.js";
import { resolution } from "./close_up.js";
import { conditionNotes } from "./condition_settings.js";
import { layerField } from "./layer_field.js";
import { whose } from "./scope_bar.js";
import { settingField, suggestionLists } from "./setting_fields.js";
import { settingByKind } from "./settings_by_kind.js";

/** @import { Game, Layer, Side } from "../core/types.js" */

const EFFECTS = ["when", "unless", "shadow", "outline", "min_size", "line_height", "tracking"];
const NEVER_FROM_A_COLUMN = ["when", "unless", "use", "before", "after"];
/** The pictures that show real cards: what each is, and the side that it is changed on.
 * @type {Map<string, string[]>} */
const CARD_PICTURES = new Map([
  ["card-back", ["the back of your cards", "back"]],
  ["card-front", ["a card", "front"]],
  ["card-fan", ["some of your cards", "front"]],
]);
const PLACING = ["box", "rotate", "opacity"];

/** @param {Game} game @param {Side} side */
export function inspector(game, side) {
  const layer = selectedLayer(side);
  if (!layer) {
    return section(
      "Nothing is selected",
      hint("Click a text, a picture or a shape on the card, or one of the layers."),
      hint(
        "Keep words inside the dashed line. The pale border is cut away, and a background should run out over it.",
      ),
    );
  }
  /** @type {{properties: object, mainSettings: string[]}} */
  const { properties, mainSettings: main } = state.setup.elements[layer.type];
  const keys = Object.keys(properties).filter((key) => key !== "type");
  const others = [...new Set([...EFFECTS.filter((key) => keys.includes(key)), ...keys])];
  const look = [
    ...new Set([...main, ...layer.pictures.flatMap((each) => each.colorSetting ?? [])]),
  ];
  const rest = others.filter((key) => !["when", ...look, ...PLACING].includes(key));
  /** @param {string} key */
  const row = (key) => settingRow(game, side, layer, key);
  return h(
    "div.inspector",
    { key: layer.id, id: "inspector" },
    h(
      "section",
      { key: "about" },
      heading(side, layer),
      remarks(layer),
      shownOn(side, layer),
      row("when"),
      picturedCards(game, side, layer),
      pictureButtons(side),
      ownCell(game, side, layer),
    ),
    section(
      "Look",
      look.map(row),
      hint("Click { } to let each card’s row in the table fill in a setting."),
    ),
    section("Place", measures(layer), alignRow(game, side, layer), PLACING.map(row)),
    h("details", { id: "more-settings" }, h("summary", null, "More settings"), rest.map(row)),
    suggestionLists(game),
  );
}

/** @param {Side} side @param {Layer} layer */
function heading(side, layer) {
  const names = /** @type {const} */ (["bringForward", "sendBackward", "duplicate", "delete"]);
  const buttons = names.map((name) => actionButton(name, { side, layer }));
  return h("div.title", null, h("h3", null, icon(layer.type), layer.name), buttons);
}

/** @param {Layer} layer */
function remarks(layer) {
  const notes = [
    layer.hiddenByTheme
      ? "The theme hides it."
      : !layer.copies.length && "This card does not show it.",
    layer.settings.min_size && `Long words shrink to fit, down to ${layer.settings.min_size}.`,
    layer.fixed && "It covers the whole card, so it cannot be dragged.",
    layer.stacked && "Its group stacks it after the one before, so dragging only nudges it.",
    layer.settingScopes.box === "card" && "This card has a place of its own for it.",
    layer.settingScopes.box === "variant" &&
      "This shape has a place of its own for it, so a drag moves it only here.",
  ];
  return notes.some(Boolean) && hint(notes.filter(Boolean).join(" "));
}

/** Says on which cards the layer shows, if not on all. @param {Side} side @param {Layer} layer */
function shownOn(side, layer) {
  const notes = conditionNotes(side, layer);
  const change = () => {
    document.getElementById("more-settings")?.setAttribute("open", "");
    document.getElementById("setting-unless")?.focus();
  };
  const link = button("Change", change, { id: "change-conditions", class: "link" });
  return (
    notes.length > 0 &&
    h("p.shown-on", null, notes.join(" "), " ", Boolean(layer.settings.unless) && link)
  );
}

/** Says that a picture shows real cards, and leads to their design.
 * @param {Game} game @param {Side} side @param {Layer} layer */
function picturedCards(game, side, { settings: { src } }) {
  const [what, cardSide] = CARD_PICTURES.get(src) ?? [];
  if (!what || !side.isFace || game.art.includes(src)) return null;
  const open = () => navigate({ design: "", side: cardSide, element: "", copy: "" });
  const link = button(`Edit the cards’ ${cardSide}`, open, { id: "edit-pictured", class: "link" });
  return h("p.shown-on", null, `This is a picture of ${what}, and follows every change. `, link);
}

/** Shows the box in millimetres, since it may be written in percent. @param {Layer} layer */
function measures(layer) {
  if (!layer.copies.length) return null;
  const [corner, right, , below] = cornersOf(layer.copies[selectedCopy(layer)]);
  const [width, height] = [right, below].map(({ x, y }) => Math.hypot(x - corner.x, y - corner.y));
  const [across, down, left, top] = [width, height, corner.x, corner.y].map((mm) =>
    Number(mm.toFixed(1)),
  );
  return hint(`${across} × ${down} mm, ${left} from the left and ${top} from the top.`);
}

/** @param {Side} side */
function pictureButtons(side) {
  const layer = selectedImage(side);
  if (!layer) return null;
  const replace = () =>
    withChosenFile(PICTURES, (file) => replacePicture(side, layer, file, scopeOf(side)));
  // A picture that is the same on all cards of the scope is chosen at its setting.
  const isByCard = layer.settings.src.includes("{") && typeof scopeOf(side) === "string";
  const frame = () => navigate({ tab: "", close: "1" });
  return [
    h(
      "div.row",
      null,
      isByCard && button("Choose a picture…", replace),
      layer.id === side.illustration?.element && button("Pan and zoom", frame),
    ),
    resolution(layer),
  ];
}

/** Returns a field for this card's cell, if the layer is a text that shows just one column.
 * @param {Game} game @param {Side} side @param {Layer} layer */
function ownCell(game, side, layer) {
  const column = /^\{([^{}]+)\}$/.exec(layer.settings.text ?? "")?.[1].toLowerCase();
  if (!column || !(column in side.cells) || side.isFace) return null;
  if (game.language) {
    const open = () => navigate({ tab: "game", topic: "languages" });
    return button(`Translate the cards’ “${column}”`, open, { id: "own-cell", class: "link" });
  }
  /** @param {string} text @param {number} seen */
  const save = (text, seen) => edit("set_card_cell", { card: side.card, column, text }, { seen });
  return h(
    "div.own-cell",
    null,
    labelled(
      `The “${headingOf(column)}” of this card`,
      textField(side.cells[column], save, {
        id: "own-cell",
        rows: 2,
        "data-rich": true,
        "data-saves-on-pause": column !== "name",
      }),
    ),
  );
}

/** @param {Game} game @param {Side} side @param {Layer} layer @param {string} key */
function settingRow(game, side, layer, key) {
  const field = layerField(game, side, layer, key);
  const { schema, value, id, context } = field;
  const takesText =
    !NEVER_FROM_A_COLUMN.includes(key) &&
    [schema, ...(schema.anyOf ?? [])].some((form) => form.type === "string" && !form.enum);
  const bind = actionMenu(
    "{ }",
    columnOptions(context.columns),
    (column) => context.save([key], `{${column}}`),
    {
      id: `bind-${key}`,
      class: "bind",
      title: "Take it from a column of the cards",
      "aria-label": `Take ${schema.title} from a column`,
    },
  );
  const scope = layer.settingScopes[key];
  const kind = scope === "kind" && layer.cases?.findLast((c) => c.holds && key in c.settings);
  const tag = kind
    ? h(
        "small",
        { title: `Only for cards ${whose(kind)}` },
        kind.value || `no ${headingOf(kind.column)}`,
      )
    : scope && h("small", null, scope === "card" ? "this card" : side.variant);
  const isRequired = state.setup.elements[layer.type].required.includes(key);
  const at = kind ? { scope: { column: kind.column, value: kind.value } } : undefined;
  const reset = () => layerField(game, side, layer, key, { at }).context.save([key], undefined);
  return h(
    "div.setting",
    { key },
    h("label", { for: id }, schema.title, tag),
    h("div.value", null, settingField(field)),
    key === "text" &&
      value !== layer.settings.text &&
      h("small.about", null, `The translation of “${layer.settings.text}”`),
    // A description that shows TOML syntax is no help here.
    /^[^{[`=]+$/.test(schema.description ?? "") && h("small.about", null, schema.description),
    h(
      "div.tools",
      null,
      takesText && bind,
      value !== undefined &&
        (tag || !isRequired) &&
        iconButton("undo", `Reset ${schema.title}`, reset, { id: `reset-${key}` }),
    ),
    !NEVER_FROM_A_COLUMN.includes(key) && settingByKind(game, side, layer, key),
  );
}
