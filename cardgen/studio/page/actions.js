// What the user can do by a button or a key. Each action has its label, its key, its condition and
// its effect together, so that a button and its shortcut cannot disagree.

import { h } from "./core/dom.js";
import { canStepHistory, stepHistory } from "./core/edits.js";
import { setParams } from "./core/router.js";
import { currentCard, deckOf, state, stepCard } from "./core/state.js";
import { currentSide } from "./parts/card.js";
import { iconButton } from "./parts/controls.js";
import { align, distribute } from "./stage/alignment.js";
import { nudgeChange } from "./stage/gestures.js";
import {
  askForGroup,
  canPaste,
  copyLayers,
  editLayers,
  otherGroups,
  pasteLayers,
  placeLayers,
  renameLayer,
} from "./stage/layer_commands.js";
import { sendChange, stepChange } from "./stage/overlay.js";
import { stepFraming } from "./stage/picture_stage.js";
import {
  editElement,
  movableLayers,
  scopeOf,
  select,
  selectedLayer,
  selectedLayers,
  selectSeveral,
} from "./stage/selection.js";
import { editWords } from "./stage/text_editing.js";
import { nextZoom, setZoom } from "./stage/zoom.js";

/** @import { Game, Layer, Side } from "./core/types.js" */
/** @import { Props } from "./parts/controls.js" */

/** @typedef {{game: Game, side: Side, layer: Layer}} Target What an action works on. */

/**
 * @typedef {object} Action
 * @property {"page" | "layout" | "element" | "card"} area Where its key works: anywhere, on the
 *   Layout tab, on its stage and layers, or on the close-up of a card. A layout's or an element's
 *   action is given `side` and any selected `layer`. A card's is given `game` and, in the studio, `side`.
 * @property {string | ((target: Target) => string)} label Its button's name, or its key's hint.
 * @property {string | ((target: Target) => string)} [icon] For an action that has a button.
 * @property {(event: KeyboardEvent) => unknown} [key]
 * @property {string} [shortcut] How a menu shows its key.
 * @property {(target: Target) => unknown} [isEnabled]
 * @property {(target: Target, event: KeyPress) => unknown} run
 */

/** @typedef {Pick<KeyboardEvent, "key" | "shiftKey">} KeyPress */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const TURN_DEGREES = { "[": -1, "]": 1, "{": -15, "}": 15 };
/** @type {Record<string, number>} */
const ZOOM_FACTORS = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
const NO_KEY = { key: "", shiftKey: false };

/** Of two enabled actions with one key, the first is run. @satisfies {Record<string, Action>} */
const ACTIONS = {
  undo: {
    area: "page",
    label: () => (state.snapshot?.undo ? `Undo: ${state.snapshot.undo}` : "Undo"),
    icon: "undo",
    key: (event) => isCommand(event, "z") && !event.shiftKey,
    isEnabled: () => canStepHistory("undo"),
    run: () => stepHistory("undo"),
  },
  redo: {
    area: "page",
    label: () => (state.snapshot?.redo ? `Redo: ${state.snapshot.redo}` : "Redo"),
    icon: "redo",
    key: (event) => isCommand(event, "y") || (isCommand(event, "z") && event.shiftKey),
    isEnabled: () => canStepHistory("redo"),
    run: () => stepHistory("redo"),
  },
  find: {
    area: "page",
    label: "Find a card or a setting",
    key: (event) => isCommand(event, "k"),
    run: () => document.getElementById("finder")?.togglePopover(),
  },

  nudge: {
    area: "element",
    label: "Arrows nudge",
    key: ({ key, altKey }) => ARROWS[key] && !altKey,
    isEnabled: ({ side }) => movableLayers(side).length,
    run: ({ side }, event) =>
      stepChange(side, movableLayers(side)[0], (from) => nudgeChange(from, arrowStep(event))),
  },
  resize: {
    area: "element",
    label: "Alt + arrows resize",
    key: ({ key, altKey }) => ARROWS[key] && altKey,
    isEnabled: isMovable,
    run: ({ side, layer }, event) => {
      const { x, y } = arrowStep(event);
      stepChange(side, layer, () => ({ box: [0, 0, x, y] }));
    },
  },
  turn: {
    area: "element",
    label: "[ and ] turn",
    key: ({ key }) => TURN_DEGREES[key],
    isEnabled: isMovable,
    run: ({ side, layer }, { key }) => stepChange(side, layer, () => ({ turn: TURN_DEGREES[key] })),
  },
  bringForward: {
    area: "element",
    label: "Bring forward",
    icon: "up",
    isEnabled: (target) => sibling(target, 1),
    run: (target) => reorder(target, 1),
  },
  sendBackward: {
    area: "element",
    label: "Send backward",
    icon: "down",
    isEnabled: (target) => sibling(target, -1),
    run: (target) => reorder(target, -1),
  },
  duplicate: {
    area: "element",
    label: "Duplicate",
    icon: "copy",
    ...command("d"),
    isEnabled: hasSelection,
    run: ({ side }) => editLayers("duplicate", side, selectedLayers(side)),
  },
  delete: {
    area: "element",
    label: "Delete",
    icon: "trash",
    key: ({ key }) => key === "Delete" || key === "Backspace",
    shortcut: "Del",
    isEnabled: hasSelection,
    run: ({ side }) => takeAway(side, () => editLayers("delete", side, selectedLayers(side))),
  },
  toggleHidden: {
    area: "element",
    label: ({ layer }) => `${isHidden(layer) ? "Show" : "Hide"} ${layer.name}`,
    icon: ({ layer }) => (isHidden(layer) ? "hidden" : "shown"),
    isEnabled: ({ side, layer }) => keepsCondition(side, layer) && !layer.hiddenByTheme,
    run: ({ side, layer }) =>
      editAfterChange("set_settings", side, layer, {
        values: { when: isHidden(layer) ? null : false },
      }),
  },
  editWords: {
    area: "element",
    label: "Double-click edits a text, or goes into a group",
    key: ({ key }) => key === "Enter",
    isEnabled: ({ side, layer }) => selectedLayers(side).length === 1 && layer.type === "text",
    run: editWords,
  },
  selectParent: {
    area: "element",
    label: "Esc selects the group",
    key: ({ key }) => key === "Escape",
    run: ({ layer }) => {
      sendChange();
      select(layer.parent);
    },
  },

  rename: {
    area: "layout",
    label: "Rename…",
    key: ({ key }) => key === "F2",
    shortcut: "F2",
    isEnabled: ({ side }) => selectedLayers(side).length === 1,
    run: ({ side, layer }) => renameLayer(side, layer),
  },
  cut: {
    area: "layout",
    label: "Cut",
    ...command("x"),
    isEnabled: hasSelection,
    run: ({ side }) => {
      const layers = selectedLayers(side);
      takeAway(side, async () => (await copyLayers(side)) && editLayers("delete", side, layers));
    },
  },
  copy: {
    area: "layout",
    label: "Copy",
    ...command("c"),
    isEnabled: hasSelection,
    run: ({ side }) => copyLayers(side),
  },
  paste: {
    area: "layout",
    label: "Paste",
    ...command("v"),
    isEnabled: canPaste,
    run: ({ side }) => pasteLayers(side),
  },
  group: {
    area: "layout",
    label: "Group",
    ...command("g"),
    isEnabled: hasSelection,
    run: ({ side }) => takeAway(side, () => editLayers("group_layers", side, selectedLayers(side))),
  },
  ungroup: {
    area: "layout",
    label: "Ungroup",
    ...command("g", true),
    isEnabled: ({ side, layer }) => selectedLayers(side).length === 1 && layer.type === "group",
    run: ({ side, layer }) => takeAway(side, () => editAfterChange("ungroup_layer", side, layer)),
  },
  moveIntoGroup: {
    area: "layout",
    label: "Move into a group…",
    isEnabled: (target) => hasSelection(target) && otherGroups(target.side).length,
    run: ({ side }) => askForGroup(side),
  },
  moveOutOfGroup: {
    area: "layout",
    label: "Move out of its group",
    isEnabled: ({ layer }) => layer?.parent,
    run: ({ side, layer: { parent } }) =>
      placeLayers(side, selectedLayers(side), parent.replace(/\/[^/]*$/, ""), { beside: parent }),
  },
  selectAll: {
    area: "layout",
    label: "Select all",
    ...command("a"),
    run: ({ side, layer }) => {
      const siblings = side.elements.filter(({ parent }) => parent === (layer?.parent ?? ""));
      selectSeveral(siblings.map(({ id }) => id));
      document.getElementById("stage")?.focus({ preventScroll: true });
    },
  },
  alignLeft: alignment("Line up on the left", "alignLeft", "x", 0),
  alignCentre: alignment("Centre across", "alignCentre", "x", 0.5),
  alignRight: alignment("Line up on the right", "alignRight", "x", 1),
  alignTop: alignment("Line up at the top", "alignTop", "y", 0),
  alignMiddle: alignment("Centre down", "alignMiddle", "y", 0.5),
  alignBottom: alignment("Line up at the bottom", "alignBottom", "y", 1),
  spaceAcross: spacing("Across", "x"),
  spaceDown: spacing("Down", "y"),
  zoomIn: {
    area: "layout",
    label: "Zoom in",
    icon: "zoomIn",
    key: (event) => isPlain(event) && ["+", "="].includes(event.key),
    isEnabled: () => nextZoom(1),
    run: () => setZoom(nextZoom(1)),
  },
  zoomOut: {
    area: "layout",
    label: "Zoom out",
    icon: "zoomOut",
    key: (event) => isPlain(event) && event.key === "-",
    isEnabled: () => nextZoom(-1),
    run: () => setZoom(nextZoom(-1)),
  },
  zoomToFit: {
    area: "layout",
    label: "Fit",
    key: (event) => isPlain(event) && event.key === "0",
    run: () => setZoom(1),
  },

  panPicture: {
    area: "card",
    label: "Shift + arrows pan",
    key: (event) => isPlain(event) && ARROWS[event.key] && event.shiftKey,
    isEnabled: ({ side }) => side,
    run: ({ side }, { key }) => stepFraming(side, 1, ARROWS[key]),
  },
  zoomPicture: {
    area: "card",
    label: "+ and − zoom",
    key: (event) => isPlain(event) && ZOOM_FACTORS[event.key],
    isEnabled: ({ side }) => side,
    run: ({ side }, { key }) => stepFraming(side, ZOOM_FACTORS[key], [0, 0]),
  },
  previousCard: {
    area: "card",
    label: "Previous card",
    icon: "left",
    key: (event) => isPlain(event) && ["ArrowLeft", "ArrowUp"].includes(event.key),
    run: ({ game }) => stepCard(game, -1),
  },
  nextCard: {
    area: "card",
    label: "Next card",
    icon: "right",
    key: (event) => isPlain(event) && ["ArrowRight", "ArrowDown"].includes(event.key),
    run: ({ game }) => stepCard(game, 1),
  },
  flipCard: {
    area: "card",
    label: "Space turns it over",
    key: (event) => isPlain(event) && event.key === " ",
    run: () => setParams({ side: currentSide() === "front" ? "back" : "front", element: "" }),
  },
};

/** @typedef {keyof typeof ACTIONS} ActionName */

/** @param {ActionName} name @param {Partial<Target>} [target] */
export function isEnabled(name, target = {}) {
  const action = /** @type {Action} */ (ACTIONS[name]);
  return !action.isEnabled || Boolean(action.isEnabled(/** @type {Target} */ (target)));
}

/** Runs an action, if it is enabled.
 * @param {ActionName} name @param {Partial<Target>} [target] @param {KeyPress} [event] */
export function runAction(name, target = {}, event = NO_KEY) {
  const action = /** @type {Action} */ (ACTIONS[name]);
  if (isEnabled(name, target)) action.run(/** @type {Target} */ (target), event);
}

/** Returns an action's button, whose id is the action's name in kebab case.
 * @param {ActionName} name @param {Partial<Target>} [target] @param {Props} [props] */
export function actionButton(name, target = {}, props = {}) {
  const { icon = "" } = /** @type {Action} */ (ACTIONS[name]);
  const [text, iconName] = [actionLabel(name, target), wordsFor(icon, target)];
  const id = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const defaults = { id, "aria-disabled": !isEnabled(name, target) };
  return iconButton(iconName, text, () => runAction(name, target), { ...defaults, ...props });
}

/** Returns an action as a command of a popup menu.
 * @param {ActionName} name @param {Partial<Target>} target */
export function actionMenuItem(name, target) {
  const { shortcut } = /** @type {Action} */ (ACTIONS[name]);
  return {
    label: [actionLabel(name, target), shortcut && h("kbd.shortcut", null, shortcut)],
    run: () => runAction(name, target),
    props: { id: `menu-${name}`, "aria-disabled": !isEnabled(name, target) },
  };
}

/** @param {ActionName} name @param {Partial<Target>} target */
export function actionLabel(name, target) {
  return wordsFor(ACTIONS[name].label, target);
}

/** @param {Action["label"]} words @param {Partial<Target>} target */
function wordsFor(words, target) {
  return typeof words === "string" ? words : words(/** @type {Target} */ (target));
}

/** Returns the hints for some actions' keys. @param {...ActionName} names */
export function keyHints(...names) {
  return names.map((name) => ACTIONS[name].label);
}

/** Runs the action of an area that a key stands for, and tells whether there is one.
 * @param {KeyboardEvent} event @param {Action["area"]} area @param {Partial<Target>} [target] */
export function handleKey(event, area, target = {}) {
  const names = /** @type {ActionName[]} */ (Object.keys(ACTIONS)).filter((name) => {
    const action = /** @type {Action} */ (ACTIONS[name]);
    return action.area === area && action.key?.(event);
  });
  if (!names.length) return false;
  event.preventDefault();
  const name = names.find((each) => isEnabled(each, target));
  if (name) runAction(name, target, event);
  return true;
}

/** Handles a key for the selected element. @param {KeyboardEvent} event @param {Side} side */
export function handleElementKey(event, side) {
  const layer = selectedLayer(side);
  if (!layer || ["Shift", "Alt"].includes(event.key)) return;
  // Any other key ends a run of nudges, so that Ctrl+Z undoes that run.
  if (!handleKey(event, "element", { side, layer })) sendChange();
}

/** Handles a key anywhere on the Layout tab, unless it belongs to a field or to selected words.
 * @param {KeyboardEvent} event @param {Game} game @param {Side} side */
export function handleLayoutKey(event, game, side) {
  const { target, ctrlKey, metaKey } = event;
  const isForField =
    target instanceof Element &&
    target.closest(`dialog, input, textarea${ctrlKey || metaKey ? "" : ", select"}`);
  const isForWords = isCommand(event, "c") && String(getSelection());
  if (isForField || isForWords || event.defaultPrevented) return;
  if (!event.repeat || isPlain(event))
    handleKey(event, "layout", { game, side, layer: selectedLayer(side) });
}

/** Tells whether the user has switched a layer off. @param {Layer} layer */
export function isHidden(layer) {
  return layer.settings.when === false;
}

/** Tells whether hiding a layer would lose no condition, as it would not for only some cards.
 * @param {Side} side @param {Layer} layer */
function keepsCondition(side, layer) {
  const isForKind = typeof scopeOf(side) === "object" && !layer.settingScopes.when && !layer.scope;
  return typeof (layer.settings.when ?? true) === "boolean" || isForKind;
}

/** Tells whether a letter was pressed with Ctrl or ⌘.
 * @param {KeyboardEvent} event @param {string} letter */
function isCommand({ key, ctrlKey, metaKey }, letter) {
  return (ctrlKey || metaKey) && key.toLowerCase() === letter;
}

/** Returns the `key` and the `shortcut` for a letter with Ctrl or ⌘. @param {string} letter */
function command(letter, withShift = false) {
  const modifiers = /Mac|iPad|iPhone/.test(navigator.userAgent) ? ["⌘", "⇧"] : ["Ctrl+", "Shift+"];
  return {
    key: (/** @type {KeyboardEvent} */ event) =>
      isCommand(event, letter) && event.shiftKey === withShift,
    shortcut: modifiers.slice(0, withShift ? 2 : 1).join("") + letter.toUpperCase(),
  };
}

/** @param {string} label @param {string} icon @param {"x" | "y"} axis @param {number} share
 * @returns {Action} */
function alignment(label, icon, axis, share) {
  return {
    area: "layout",
    label,
    icon,
    isEnabled: ({ side }) => movableLayers(side).length,
    run: ({ game, side }) => align(side, deckOf(game, currentCard(game)), axis, share),
  };
}

/** @param {string} label @param {"x" | "y"} axis @returns {Action} */
function spacing(label, axis) {
  return {
    area: "layout",
    label,
    isEnabled: ({ side }) => movableLayers(side).length > 2,
    run: ({ side }) => distribute(side, axis),
  };
}

/** @param {KeyboardEvent} event */
function isPlain({ ctrlKey, metaKey, altKey }) {
  return !(ctrlKey || metaKey || altKey);
}

/** @param {Target} target */
function hasSelection({ side }) {
  return selectedLayers(side).length > 0;
}

/** Tells whether just one layer is selected, and can be resized and turned. @param {Target} target */
function isMovable({ side, layer }) {
  return selectedLayers(side).length === 1 && layer.copies.length > 0 && !layer.fixed;
}

/** Makes an edit that takes the selected layers away. They are let go at once, so that a second
 * press has nothing to work on, and are selected again if it is refused.
 * @param {Side} side @param {() => Promise<unknown>} change */
async function takeAway(side, change) {
  const [ids, result] = [selectedLayers(side).map(({ id }) => id), change()];
  select("");
  if (!(await result)) selectSeveral(ids);
}

/** Returns the millimetres that an arrow key stands for. @param {KeyPress} event */
function arrowStep({ key, shiftKey }) {
  const [x, y] = ARROWS[key].map((way) => way * (shiftKey ? 2 : 0.25));
  return { x, y };
}

/** @param {Target} target @param {number} step @returns {Layer | undefined} */
function sibling({ side, layer }, step) {
  const siblings = side.elements.filter(({ parent }) => parent === layer.parent);
  return siblings[siblings.indexOf(layer) + step];
}

/** @param {Target} target @param {number} step */
function reorder(target, step) {
  editAfterChange("reorder", target.side, target.layer, { onto: sibling(target, step)?.id });
}

/** Edits an element, after any run of nudges that has not been sent yet.
 * @param {string} name @param {Side} side @param {Layer} layer @param {object} [values] */
function editAfterChange(name, side, layer, values) {
  sendChange();
  return editElement(name, side, layer.id, values);
}
