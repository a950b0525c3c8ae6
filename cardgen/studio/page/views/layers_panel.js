// The elements of a side, uppermost first, and the buttons that add more.

import { h } from "../core/dom.js";
import { currentCard, deckOf } from "../core/game.js";
import { focusSoon } from "../core/memory.js";
import { redraw } from "../core/state.js";
import { actionMenu, button, iconButton, section } from "../parts/controls.js";
import { PICTURES, withChosenFile } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { isWithin } from "../stage/geometry.js";
import { pressKey } from "../stage/element_keys.js";
import { editElement, select, selectedLayer } from "../stage/selection.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game, Layer, Side } from "../core/types.js" */

const KINDS = {
  text: "Text",
  image: "Picture",
  rect: "Box",
  circle: "Circle",
  line: "Line",
  hexagon: "Hexagon",
  group: "Group",
};
// Columns that panning and zooming have added.
const FRAMING = /_(across|down|zoom)$/;
/** Groups that the user has opened. Those round the selection are open anyway. @type {Set<string>} */
const opened = new Set();
let dragged = "";

/** @param {Game} game @param {Side} side */
export function layersPanel(game, side) {
  const chosen = selectedLayer(side);
  const hasRoom = chosen?.type === "group" && (!chosen.solid || chosen.settings.stack);
  const group = hasRoom && chosen.copies.length ? chosen : null;
  /** @param {object} values @param {File} [file] */
  const add = async (values, file) => {
    if (await editElement("add", side, group?.id ?? "", values, { file }))
      document.getElementById("stage")?.focus();
  };
  const kinds = Object.entries(KINDS).map(([kind, label]) =>
    button(
      [icon(kind), label],
      () =>
        kind === "image" ? withChosenFile(PICTURES, (file) => add({ kind }, file)) : add({ kind }),
      { id: `add-${kind}` },
    ),
  );
  const columns = deckOf(game, currentCard(game)).columns.filter((name) => !FRAMING.test(name));
  const fromColumn = actionMenu(
    "Text from a column…",
    columns,
    (column) => add({ kind: "text", column }),
    {
      id: "add-column",
      "aria-label": "Add text from a column",
    },
  );
  return [
    h(
      "section",
      { key: "add" },
      h("h2", null, group ? `Add to “${group.name}”` : "Add"),
      h("div.kinds", null, kinds),
      fromColumn,
    ),
    section(
      "Layers",
      h("div.layers", { id: "layers", "data-scroll": "layers" }, rows(side, "", 0)),
    ),
  ];
}

/** @param {Side} side @param {string} parent @param {number} depth @returns {Content} */
function rows(side, parent, depth) {
  const chosen = selectedLayer(side);
  const neighbours = side.elements.filter((layer) => layer.parent === parent).toReversed();
  return neighbours.map((layer) => {
    const holdsSome = side.elements.some((each) => each.parent === layer.id);
    const isOpen =
      holdsSome &&
      (opened.has(layer.id) || Boolean(chosen && chosen !== layer && isWithin(chosen, layer)));
    return [
      row(side, layer, depth, holdsSome ? isOpen : undefined),
      isOpen && rows(side, layer.id, depth + 1),
    ];
  });
}

/** @param {Side} side @param {Layer} layer @param {number} depth @param {boolean} [isOpen] Not given if it holds nothing. */
function row(side, layer, depth, isOpen) {
  const { id, name, type, settings, copies } = layer;
  const chosen = selectedLayer(side);
  const toggle = () => {
    opened[isOpen ? "delete" : "add"](id);
    if (isOpen && chosen && isWithin(chosen, layer)) select(id);
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const all = [...document.querySelectorAll("#layers .name")];
    const next = step && all[all.findIndex((each) => each.id === `layer-${id}`) + step];
    if (next) {
      event.preventDefault();
      focusSoon(next.id);
      select(next.id.replace("layer-", ""));
    } else if (event.key === "Enter") {
      event.preventDefault();
      focusSoon("stage");
      select(id);
    } else if (event.key === (isOpen ? "ArrowLeft" : "ArrowRight")) toggle();
    else if (!event.key.startsWith("Arrow")) pressKey(event, side);
  };
  const isSwitchedOff = settings.when === false;
  const flip = () =>
    editElement("set_settings", side, id, { values: { when: isSwitchedOff ? null : false } });
  const why = layer.hiddenByTheme
    ? "Hidden by the theme"
    : copies.length
      ? undefined
      : "Not shown on this card";
  const isTabStop = chosen ? chosen === layer : depth === 0;
  return h(
    "div.layer",
    {
      key: id,
      class: `${chosen === layer ? "selected" : ""} ${copies.length ? "" : "absent"}`,
      style: { "--depth": depth },
      ...reordering(side, layer),
    },
    isOpen === undefined
      ? h("span.twisty")
      : iconButton(isOpen ? "down" : "right", `${isOpen ? "Close" : "Open"} ${name}`, toggle, {
          class: "twisty plain",
          tabindex: -1,
        }),
    button([icon(type), h("span", null, name)], () => select(id), {
      id: `layer-${id}`,
      class: "name bare",
      title: why,
      "aria-pressed": chosen === layer,
      "aria-expanded": isOpen,
      tabindex: isTabStop ? 0 : -1,
      onkeydown,
    }),
    typeof (settings.when ?? true) === "boolean" &&
      !layer.hiddenByTheme &&
      iconButton(
        isSwitchedOff ? "hidden" : "shown",
        `${isSwitchedOff ? "Show" : "Hide"} ${name}`,
        flip,
        { class: `eye plain ${isSwitchedOff ? "off" : ""}`, tabindex: chosen === layer ? 0 : -1 },
      ),
  );
}

/** @param {Side} side @param {Layer} layer */
function reordering(side, layer) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const mark = (event, isOver) =>
    /** @type {Element} */ (event.currentTarget).toggleAttribute(
      "data-over",
      isOver && Boolean(dragged),
    );
  return {
    draggable: "true",
    /** @param {DragEvent} event */
    ondragstart: (event) => {
      dragged = layer.id;
      event.dataTransfer?.setData("text/plain", layer.name);
    },
    ondragend: () => void (dragged = ""),
    ondragover: (/** @type {DragEvent} */ event) => void mark(event, true),
    ondragleave: (/** @type {DragEvent} */ event) => void mark(event, false),
    /** @param {DragEvent} event */
    ondrop: (event) => {
      mark(event, false);
      if (dragged && dragged !== layer.id)
        editElement("reorder", side, dragged, { onto: layer.id });
    },
  };
}
