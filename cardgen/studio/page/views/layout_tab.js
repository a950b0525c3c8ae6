// Shows the Layout tab: layers on the left, the card in the middle, and settings on the right.

import { actionButton, handleElementKey, isEnabled, isHidden, keyHints } from "../actions.js";
import { h } from "../core/dom.js";
import { setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, deckOf, redraw, state } from "../core/state.js";
import { cardStepper } from "../parts/card.js";
import { actionMenu, button, hint, iconButton, section } from "../parts/controls.js";
import { PICTURES, withChosenFile } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import { isWithin } from "../stage/geometry.js";
import { layoutStage } from "../stage/layout_stage.js";
import { editElement, select, selectedLayer, sideInView } from "../stage/selection.js";
import { inspector } from "./inspector.js";
import { scopeBar } from "./scope_bar.js";
import { designInView, sideOf } from "./layouts/design.js";
import { designChooser } from "./layouts/design_chooser.js";
import { designTools, reachStrip, withoutLayout } from "./layouts/design_panes.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game, Layer, Side } from "../core/types.js" */

// Columns that panning and zooming have added.
const FRAMING_COLUMN = /_(across|down|zoom)$/;
/** Groups that the user has opened. Those that hold the selection are open anyway.
 * @type {Set<string>} */
const opened = new Set();
let draggedLayer = "";

/** @param {Game} whole */
export function layoutTab(whole) {
  const design = designInView(whole);
  if (design && !design.layout) return withoutLayout(whole, design);
  const game = design?.game ?? whole;
  const side = sideOf(design, sideInView(game));
  const longest = button("Longest text", () => setParams({ card: side?.longest ?? "" }), {
    id: "longest",
    title: "Go to the card with the most text",
  });
  const keys = [
    ...keyHints("nudge", "resize", "turn"),
    "Alt while dragging stops snapping",
    "Double-click goes into a group",
  ].join(" · ");
  return [
    h(
      "aside.panel.left",
      { key: "layers", "aria-label": "Layers" },
      designChooser(whole, design),
      side && layersPanel(game, side),
    ),
    h(
      "div.work",
      null,
      h("div.toolbar", null, design ? designTools(whole, design) : [cardStepper(game), longest]),
      design ? reachStrip(whole, design) : side && scopeBar(game, side),
      h("div.stage-room", null, layoutStage(game, side)),
      hint(
        side && selectedLayer(side)
          ? keys
          : `Click anything ${design ? "" : "on the card "}to select it, and drag to move it.`,
      ),
    ),
    h(
      "aside.panel",
      { "data-scroll": "inspector", "aria-label": "Settings" },
      side && inspector(game, side),
    ),
  ];
}

/** Lists a side's elements, uppermost first, under the buttons that add more.
 * @param {Game} game @param {Side} side */
function layersPanel(game, side) {
  const chosen = selectedLayer(side);
  const hasRoom = chosen?.type === "group" && (!chosen.solid || chosen.settings.stack);
  const group = hasRoom && chosen.copies.length ? chosen : null;
  /** @param {object} values @param {File} [file] */
  const add = async (values, file) => {
    if (await editElement("add", side, group?.id ?? "", values, { file }))
      document.getElementById("stage")?.focus();
  };
  const kinds = state.setup.newElements.map((kind) =>
    button(
      [icon(kind), state.setup.elements[kind].title],
      () =>
        kind === "image" ? withChosenFile(PICTURES, (file) => add({ kind }, file)) : add({ kind }),
      { id: `add-${kind}`, "data-setting": `${kind}.type` },
    ),
  );
  const columns = deckOf(game, currentCard(game)).columns.filter(
    (name) => !FRAMING_COLUMN.test(name),
  );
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
      h("div.layers", { id: "layers", "data-scroll": "layers" }, layerRows(side, "", 0)),
    ),
  ];
}

/** @param {Side} side @param {string} parent @param {number} depth @returns {Content} */
function layerRows(side, parent, depth) {
  const chosen = selectedLayer(side);
  const siblings = side.elements.filter((layer) => layer.parent === parent).toReversed();
  return siblings.map((layer) => {
    const hasChildren = side.elements.some((each) => each.parent === layer.id);
    const isOpen =
      hasChildren &&
      (opened.has(layer.id) || Boolean(chosen && chosen !== layer && isWithin(chosen, layer)));
    return [
      layerRow(side, layer, depth, hasChildren ? isOpen : undefined),
      isOpen && layerRows(side, layer.id, depth + 1),
    ];
  });
}

/** @param {Side} side @param {Layer} layer @param {number} depth
 * @param {boolean} [isOpen] Undefined if it has no children. */
function layerRow(side, layer, depth, isOpen) {
  const { id, name, type, copies } = layer;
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
    else if (!event.key.startsWith("Arrow")) handleElementKey(event, side);
  };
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
      ...reorderHandlers(side, layer),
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
    isEnabled("toggleHidden", { side, layer }) &&
      actionButton(
        "toggleHidden",
        { side, layer },
        {
          id: undefined,
          class: `eye plain ${isHidden(layer) ? "off" : ""}`,
          tabindex: chosen === layer ? 0 : -1,
        },
      ),
  );
}

/** @param {Side} side @param {Layer} layer */
function reorderHandlers(side, layer) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const mark = (event, isOver) =>
    /** @type {Element} */ (event.currentTarget).toggleAttribute(
      "data-over",
      isOver && Boolean(draggedLayer),
    );
  return {
    draggable: "true",
    /** @param {DragEvent} event */
    ondragstart: (event) => {
      draggedLayer = layer.id;
      event.dataTransfer?.setData("text/plain", layer.name);
    },
    ondragend: () => void (draggedLayer = ""),
    ondragover: (/** @type {DragEvent} */ event) => void mark(event, true),
    ondragleave: (/** @type {DragEvent} */ event) => void mark(event, false),
    /** @param {DragEvent} event */
    ondrop: (event) => {
      mark(event, false);
      if (draggedLayer && draggedLayer !== layer.id)
        editElement("reorder", side, draggedLayer, { onto: layer.id });
    },
  };
}
