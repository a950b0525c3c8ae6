// What the user can do by a button or a key. Each action has its label, its key, its condition and
// its effect together, so that a button and its shortcut cannot disagree.

import { canStepHistory, stepHistory } from "./core/edits.js";
import { setParams } from "./core/router.js";
import { state, stepCard } from "./core/state.js";
import { currentSide } from "./parts/card.js";
import { iconButton } from "./parts/controls.js";
import { nudgeChange } from "./stage/gestures.js";
import { sendChange, stepChange } from "./stage/overlay.js";
import { stepFraming } from "./stage/picture_stage.js";
import { editElement, scopeOf, select, selectedLayer } from "./stage/selection.js";

/** @import { Game, Layer, Side } from "./core/types.js" */
/** @import { Props } from "./parts/controls.js" */

/** @typedef {{game: Game, side: Side, layer: Layer}} Target What an action works on. */

/**
 * @typedef {object} Action
 * @property {"page" | "element" | "card"} area Where its key works: anywhere, on the layout's
 *   stage and layers, or on the close-up of a card. An element's action is given `side` and
 *   `layer`. A card's is given `game` and, in the studio, `side`.
 * @property {string | ((target: Target) => string)} label Its button's name, or its key's hint.
 * @property {string | ((target: Target) => string)} [icon] For an action that has a button.
 * @property {(event: KeyboardEvent) => unknown} [key]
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
    isEnabled: isMovable,
    run: ({ side, layer }, event) =>
      stepChange(side, layer, (from) => nudgeChange(from, arrowStep(event))),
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
    key: (event) => isCommand(event, "d"),
    run: ({ side, layer }) => editAfterChange("duplicate", side, layer),
  },
  delete: {
    area: "element",
    label: "Delete",
    icon: "trash",
    key: ({ key }) => key === "Delete" || key === "Backspace",
    run: ({ side, layer }) => {
      editAfterChange("delete", side, layer);
      // At once, so that a second press has nothing to delete.
      select("");
    },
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
  selectParent: {
    area: "element",
    label: "Esc selects the group",
    key: ({ key }) => key === "Escape",
    run: ({ layer }) => {
      sendChange();
      select(layer.parent);
    },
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
  const { label, icon = "" } = /** @type {Action} */ (ACTIONS[name]);
  const [text, iconName] = [label, icon].map((each) =>
    typeof each === "string" ? each : each(/** @type {Target} */ (target)),
  );
  const id = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const defaults = { id, "aria-disabled": !isEnabled(name, target) };
  return iconButton(iconName, text, () => runAction(name, target), { ...defaults, ...props });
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

/** @param {KeyboardEvent} event */
function isPlain({ ctrlKey, metaKey, altKey }) {
  return !(ctrlKey || metaKey || altKey);
}

/** @param {Target} target */
function isMovable({ layer }) {
  return layer.copies.length > 0 && !layer.fixed;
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
  editElement(name, side, layer.id, values);
}
