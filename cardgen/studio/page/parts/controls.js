// Builds the page's buttons, menus, fields and labels.

import { h, isTyping, typing } from "../core/dom.js";
import { seenVersion } from "../core/fetch_cache.js";
import { redraw } from "../core/state.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */

/** @typedef {Record<string, any>} Props */
/** @typedef {(event: MouseEvent) => unknown} Click */
/** @typedef {(text: string, seen: number) => unknown} Save It returns null if the text is refused. */

const PAUSE_MS = 900;

/** @param {Content} label @param {Click} act @param {Props} [props] */
export function button(label, act, props) {
  const onclick = (/** @type {MouseEvent} */ event) => void act(event);
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {string} name @param {string} label @param {Click} act @param {Props} [props] */
export function iconButton(name, label, act, props) {
  return button(icon(name), act, {
    class: "plain",
    title: label,
    "aria-label": label,
    ...props,
  });
}

/** Returns a click handler for a button in a list that the click changes. It ignores the second
 * half of a double click, by when another item may be under the pointer.
 * @param {() => unknown} act @returns {Click} */
export function firstClickOnly(act) {
  return ({ detail }) => detail < 2 && act();
}

/** @param {string[][]} options Values and labels. @param {string} value
 * @param {(value: string) => unknown} pick @param {Props} [props] */
export function menu(options, value, pick, props) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = async ({ target }) => {
    typing.set(target, { seen: 0, stage: "sent" });
    await pick(target.value);
    typing.delete(target);
    redraw();
  };
  const choices = options.map(([key, label = key]) => h("option", { key, value: key }, label));
  return h("select", { value, onchange, ...props }, choices);
}

/** Returns a menu that acts on each choice. Arrow keys open it, so that they choose nothing.
 * @param {string} label @param {(string | string[])[]} names Each may come with a label.
 * @param {(name: string) => unknown} act @param {Props} props */
export function actionMenu(label, names, act, props) {
  return menu([["", label], ...names.map((name) => [name].flat())], "", act, {
    ...props,
    onkeydown: openOnArrows,
  });
}

/** Handles the keys of a menu whose options must not be chosen in passing.
 * @param {KeyboardEvent & {target: HTMLSelectElement}} event */
export function openOnArrows(event) {
  if (!event.key.startsWith("Arrow") || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}

/** Returns a row of exclusive buttons. An option is a value, a label, and perhaps the reason why
 * it is disabled.
 * @param {string} label @param {string[][]} options @param {string} value
 * @param {(value: string) => unknown} pick */
export function segments(label, options, value, pick) {
  const buttons = options.map(([key, text = key, whyNot]) =>
    button(text, () => whyNot || pick(key), {
      title: whyNot,
      "aria-disabled": Boolean(whyNot),
      id: `${label}-${key}`,
      "aria-pressed": key === value,
    }),
  );
  return h("div.segments", { key: label, role: "group", "aria-label": label }, buttons);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set
 * @param {Props} [props] */
export function checkbox(label, checked, set, props) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target }) => {
    await set(target.checked);
    redraw();
  };
  return h(
    "label.checkbox",
    { key: label },
    h("input", { type: "checkbox", checked, onchange, ...props }),
    label,
  );
}

/** @param {string} label @param {...Content} content */
export function labelled(label, ...content) {
  return h("label.labelled", { key: label }, h("span", null, label), content);
}

/** @param {string} title @param {...Content} content */
export function section(title, ...content) {
  return h("section", { key: title }, h("h2", null, title), content);
}

/** @param {...Content} content */
export function hint(...content) {
  return h("p.hint", null, content);
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Returns a field that saves on Enter or blur, and reverts on Escape. Refused text stays in it.
 * @param {string} value @param {Save} save
 * @param {Props} [props] With `rows`, it is a textarea. With `data-keeps-refused`, refused text
 *   stays even while the user types in another field. With `data-saves-on-pause`, it also saves
 *   when the typing pauses. */
export function textField(value, save, props = {}) {
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      commit(event.target);
    } else if (event.key === "Escape" && typing.has(event.target)) {
      event.stopPropagation();
      discardTyping(event.target);
    }
    props.onkeydown?.(event);
  };
  /** @param {{target: HTMLInputElement}} event */
  const onblur = ({ target }) =>
    void (typing.get(target)?.stage === "refused" ? discardTyping(target) : commit(target));
  /** @param {InputEvent & {target: HTMLInputElement}} event */
  const oninput = (event) => {
    recordTyping(event, save);
    props.oninput?.(event);
    if (props["data-saves-on-pause"] && !event.isComposing) saveOnPause(event.target);
    // A choice from the list of suggestions is saved at once.
    if (props.list && [undefined, "insertReplacementText"].includes(event.inputType)) onblur(event);
  };
  const all = {
    value,
    autocomplete: "off",
    spellcheck: "false",
    "data-saved": true,
    onblur,
    ...props,
    oninput,
    onkeydown,
  };
  return h(props.rows ? "textarea" : "input", all);
}

/** Returns a colour picker or a slider, which saves when it is released.
 * @param {string} type @param {string | number} value @param {Save} save @param {Props} [props] */
export function pickerField(type, value, save, props = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    void commit(target).then(
      () => typing.get(target)?.stage === "refused" && discardTyping(target),
    );
  /** @param {{target: HTMLInputElement}} event */
  const oninput = (event) => {
    recordTyping(event, save);
    props.oninput?.(event);
  };
  return h("input", { type, onchange, ...props, oninput, value });
}

/** @param {{target: HTMLInputElement}} event @param {Save} save */
function recordTyping({ target }, save) {
  const earlier = typing.get(target);
  typing.set(target, {
    seen: earlier?.seen ?? seenVersion(),
    stage: "typed",
    save: earlier && earlier.stage !== "sent" ? earlier.save : save,
  });
}

/** @param {HTMLInputElement} field */
function saveOnPause(field) {
  const typed = typing.get(field);
  // The saved text would come back without its last space, or while an icon is being chosen.
  const isReady = () => field.value === field.value.trim() && !field.hasAttribute("aria-controls");
  setTimeout(() => typing.get(field) === typed && isReady() && commit(field), PAUSE_MS);
}

/** Saves what is being typed in the field that has the focus. */
export function saveTyping() {
  const field = /** @type {HTMLInputElement} */ (document.activeElement);
  if (typing.get(field)?.stage === "typed") commit(field);
}

/** @param {HTMLInputElement} field */
async function commit(field) {
  const typed = typing.get(field);
  if (!typed?.save || typed.stage === "sent") return;
  typed.stage = "sent";
  const isRefused = (await typed.save(field.value, typed.seen)) === null;
  if (typing.get(field) !== typed) return;
  const mayTakeFocus = document.activeElement === field || !isTyping(document.activeElement);
  if (!isRefused || !(mayTakeFocus || field.dataset.keepsRefused)) return discardTyping(field);
  if (mayTakeFocus) field.focus();
  typing.set(field, { ...typed, seen: seenVersion(), stage: "refused" });
  field.ariaInvalid = "true";
}

/** @param {HTMLElement} field */
export function discardTyping(field) {
  typing.delete(field);
  field.ariaInvalid = null;
  redraw();
}
