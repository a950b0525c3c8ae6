// Lists a side's layers, uppermost first, to be selected, renamed and dragged among the groups.

import { actionButton, actionMenuItem, handleElementKey, isEnabled, isHidden } from "../actions.js";
import { h } from "../core/dom.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { redraw } from "../core/state.js";
import { button, iconButton } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { popupMenu } from "../parts/popup_menu.js";
import { isWithin } from "../stage/geometry.js";
import { placeLayers, renameLayer } from "../stage/layer_commands.js";
import {
  editElement,
  select,
  selectedLayer,
  selectedLayers,
  selectSeveral,
  toggleSelected,
} from "../stage/selection.js";

/** @import { ActionName } from "../actions.js" */
/** @import { Layer, Side } from "../core/types.js" */

/** A layer in the list. One with no children is neither open nor closed.
 * @typedef {{layer: Layer, depth: number, isOpen?: boolean}} Row */

/** @type {(ActionName | "-")[]} */
const MENU = [
  "rename",
  "-",
  "cut",
  "copy",
  "paste",
  "duplicate",
  "delete",
  "-",
  "group",
  "ungroup",
  "moveIntoGroup",
  "moveOutOfGroup",
  "-",
  "selectAll",
];

/** Groups that the user has opened. Those that hold the selection are open anyway.
 * @type {Set<string>} */
const opened = new Set();
/** @type {Layer[]} */
let dragged = [];
/** The row that was last brought into view. @type {Element | null} */
let revealed = null;

/** @param {Side} side */
export function layerList(side) {
  const rows = rowsIn(side, "", 0);
  const items = () =>
    MENU.map((name) =>
      name === "-" ? name : actionMenuItem(name, { side, layer: selectedLayer(side) }),
    );
  queueMicrotask(() => reveal(selectedLayer(side)));
  return h(
    "section",
    { key: "layers" },
    h(
      "div.layers-title",
      null,
      h("h2", null, "Layers"),
      popupMenu("layer-commands", "Rename, copy and group layers", items),
    ),
    h(
      "div.layers",
      { id: "layers", "data-scroll": "layers" },
      rows.map((row) => layerRow(side, row, rows)),
    ),
  );
}

/** @param {Side} side @param {string} parent @param {number} depth @returns {Row[]} */
function rowsIn(side, parent, depth) {
  const siblings = side.elements.filter((layer) => layer.parent === parent).toReversed();
  const chosen = selectedLayers(side);
  return siblings.flatMap((layer) => {
    if (!side.elements.some((each) => each.parent === layer.id)) return [{ layer, depth }];
    const isOpen = opened.has(layer.id) || chosen.some((each) => isInside(each, layer));
    return [{ layer, depth, isOpen }, ...(isOpen ? rowsIn(side, layer.id, depth + 1) : [])];
  });
}

/** @param {Layer} layer @param {Layer} group */
function isInside(layer, group) {
  return layer !== group && isWithin(layer, group);
}

/** Scrolls the list, and nothing round it, to a newly selected layer. @param {Layer} [layer] */
function reveal(layer) {
  const row = (layer && document.getElementById(`layer-${layer.id}`)) ?? null;
  const list = document.getElementById("layers");
  if (row && list && row !== revealed) {
    const [inner, outer] = [row, list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
  }
  revealed = row;
}

/** @param {Side} side @param {Row} row @param {Row[]} rows */
function layerRow(side, row, rows) {
  const { layer, depth, isOpen } = row;
  const { id, name, type, copies } = layer;
  const [chosen, isSelected] = [selectedLayer(side), selectedLayers(side).includes(layer)];
  /** @param {MouseEvent} event */
  const pick = ({ shiftKey, ctrlKey, metaKey }) => {
    if (shiftKey) selectRange(side, rows, row);
    else if (ctrlKey || metaKey) toggleSelected(side, layer);
    else select(id);
  };
  const why = layer.hiddenByTheme
    ? "Hidden by the theme"
    : copies.length
      ? undefined
      : "Not shown on this card";
  return h(
    "div.layer",
    {
      key: id,
      class: `${isSelected ? "selected" : ""} ${copies.length ? "" : "absent"}`,
      style: { "--depth": depth },
      ...dragHandlers(side, layer),
    },
    isOpen === undefined
      ? h("span.twisty")
      : iconButton(
          isOpen ? "down" : "right",
          `${isOpen ? "Close" : "Open"} ${name}`,
          () => toggleOpen(side, row),
          { class: "twisty plain", tabindex: -1 },
        ),
    button([icon(type), h("span", null, name)], pick, {
      id: `layer-${id}`,
      class: "name bare",
      title: why,
      "aria-pressed": isSelected,
      "aria-expanded": isOpen,
      tabindex: (chosen ? chosen === layer : depth === 0) ? 0 : -1,
      onkeydown: (/** @type {KeyboardEvent} */ event) => handleRowKey(event, side, rows, row),
      ondblclick: (/** @type {MouseEvent} */ { shiftKey, ctrlKey, metaKey }) =>
        void (shiftKey || ctrlKey || metaKey || renameLayer(side, layer)),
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

/** @param {Side} side @param {Row} row */
function toggleOpen(side, { layer, isOpen }) {
  opened[isOpen ? "delete" : "add"](layer.id);
  if (isOpen && selectedLayers(side).some((each) => isInside(each, layer))) select(layer.id);
  redraw();
}

/** Selects the rows from the one that was selected first, up to another.
 * @param {Side} side @param {Row[]} rows @param {Row} last */
function selectRange(side, rows, last) {
  const to = rows.indexOf(last);
  const first = rows.findIndex(({ layer }) => layer === selectedLayers(side)[0]);
  const from = first < 0 ? to : first;
  const range = from < to ? rows.slice(from, to + 1) : rows.slice(to, from + 1).toReversed();
  selectSeveral(range.map(({ layer }) => layer.id));
}

/** @param {KeyboardEvent} event @param {Side} side @param {Row[]} rows @param {Row} row */
function handleRowKey(event, side, rows, row) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const next = step && rows[rows.indexOf(row) + step];
  const isCommand = event.ctrlKey || event.metaKey;
  if (next) {
    focusSoon(`layer-${next.layer.id}`);
    if (event.shiftKey) selectRange(side, rows, next);
    else if (isCommand) redraw();
    else select(next.layer.id);
  } else if (event.key === " ") toggleSelected(side, row.layer);
  else if (event.key === "Enter") {
    focusSoon("stage");
    if (selectedLayers(side).includes(row.layer)) redraw();
    else select(row.layer.id);
  } else if (event.key === (row.isOpen ? "ArrowLeft" : "ArrowRight")) toggleOpen(side, row);
  else if (!event.key.startsWith("Arrow")) return handleElementKey(event, side);
  event.preventDefault();
}

/** @param {Side} side @param {Layer} layer */
function dragHandlers(side, layer) {
  /** @typedef {DragEvent & {currentTarget: HTMLElement}} RowDrag */
  return {
    draggable: "true",
    /** @param {RowDrag} event */
    ondragstart: (event) => {
      dragged = selectedLayers(side).includes(layer) ? selectedLayers(side) : [layer];
      event.dataTransfer?.setData("text/plain", layer.name);
    },
    ondragend: () => void (dragged = []),
    ondragover: (/** @type {RowDrag} */ event) =>
      void (event.currentTarget.dataset.drop = dropPlace(event, side, layer)),
    ondragleave: (/** @type {RowDrag} */ event) => void delete event.currentTarget.dataset.drop,
    /** @param {RowDrag} event */
    ondrop: (event) => {
      delete event.currentTarget.dataset.drop;
      const place = dropPlace(event, side, layer);
      if (place === "into") placeLayers(side, dragged, layer.id);
      else if (place) dropBeside(side, layer, place === "above");
    },
  };
}

/** Tells where a drop on a row would put the dragged layers. The middle of a group takes them in.
 * @param {DragEvent & {currentTarget: HTMLElement}} event @param {Side} side @param {Layer} layer */
function dropPlace({ clientY, currentTarget }, side, layer) {
  if (!dragged.length || dragged.some((each) => isWithin(layer, each))) return "";
  const { top, height } = currentTarget.getBoundingClientRect();
  const down = (clientY - top) / height;
  if (Math.abs(down - 0.5) > 0.25) return down < 0.5 ? "above" : "below";
  if (layer.type === "group" && layer.copies.length) return "into";
  const from = side.elements.findIndex(({ id }) => id === dragged[0].id);
  return from < side.elements.indexOf(layer) ? "above" : "below";
}

/** Among its own siblings one layer is only reordered, which can be for just some cards.
 * @param {Side} side @param {Layer} layer @param {boolean} above */
function dropBeside(side, layer, above) {
  const ids = side.elements.filter(({ parent }) => parent === layer.parent).map(({ id }) => id);
  const [{ id }] = dragged;
  if (dragged.length > 1 || !ids.includes(id))
    return placeLayers(side, dragged, layer.parent, { beside: layer.id, above });
  const onto = ids[ids.filter((each) => each !== id).indexOf(layer.id) + Number(above)];
  return onto !== id && editElement("reorder", side, id, { onto });
}
