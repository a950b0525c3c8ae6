// Builds the controls for a choice that is kept in the page's address.

import { params, setParams } from "../core/router.js";
import { checkbox, labelled, menu, textField } from "./controls.js";

/** @import { Props } from "./controls.js" */

/** @param {string} label @param {string} key
 * @param {string[][]} options The first is the default. @param {Props} [props] */
export function choiceMenu(label, key, options, props) {
  return labelled(
    label,
    menu(options, params[key] || options[0][0], (value) => setParams({ [key]: value }), {
      id: key,
      ...props,
    }),
  );
}

/** @param {string} label @param {string} key @param {string} placeholder
 * @param {string} [unit] It is added to a bare number. @param {Props} [props] */
export function choiceField(label, key, placeholder, unit = "", props = {}) {
  /** @param {string} typed */
  const set = (typed) =>
    setParams({
      [key]: /^-?[\d.,]+$/.test(typed.trim())
        ? typed.trim().replace(",", ".") + unit
        : typed.trim(),
    });
  return labelled(
    label,
    textField(params[key], set, { id: key, placeholder, "data-saved": false, ...props }),
  );
}

/** @param {string} label @param {string} key @param {Props} [props] */
export function choiceSwitch(label, key, props) {
  return checkbox(label, Boolean(params[key]), (on) => setParams({ [key]: on ? "1" : "" }), {
    id: key,
    ...props,
  });
}
