// Asks a question in a modal dialog, which stays open until the answer is accepted.

import { errorMessage } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { button, labelled } from "./controls.js";
import { diagnosticList } from "./diagnostics.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Message } from "../core/state.js" */

/**
 * @template T
 * @param {object} question
 * @param {string} question.title
 * @param {string | (() => string)} question.verb The label of its main button.
 * @param {(redraw: () => void) => Content} question.body Its fields need a `name`.
 * @param {(answers: Record<string, string>) => T | Promise<T>} question.accept
 *   It may throw a RequestError, as an edit with `throws` does. What was typed then stays.
 * @param {() => boolean} [question.canAccept] Whether there is an answer yet.
 * @param {boolean} [question.hasCancel] False if it saves as it goes, and leaves nothing to cancel.
 * @returns {Promise<T | null>} Null if the user cancels.
 */
export function openDialog({
  title,
  verb,
  body,
  accept,
  canAccept = () => true,
  hasCancel = true,
}) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const status = {
    isBusy: false,
    error: /** @type {Message | null} */ (null),
    result: /** @type {T | null} */ (null),
  };

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (status.isBusy || !canAccept()) return;
    const answers = /** @type {Record<string, string>} */ (
      Object.fromEntries(new FormData(event.target))
    );
    draw({ isBusy: true, error: null });
    try {
      status.result = await accept(answers);
      dialog.close();
    } catch (error) {
      draw({ isBusy: false, error: errorMessage(error) });
      if (!(document.activeElement instanceof HTMLInputElement))
        dialog.querySelector("input")?.focus();
    }
  }

  function draw(changes = {}) {
    const { isBusy, error } = Object.assign(status, changes);
    const reason = error && (error.diagnostics ? diagnosticList(error.diagnostics) : error.text);
    const actions = [
      hasCancel && button("Cancel", () => dialog.close(), { disabled: isBusy }),
      h(
        "button.primary",
        { "aria-busy": isBusy, "aria-disabled": !canAccept() },
        typeof verb === "string" ? verb : verb(),
      ),
    ];
    render(
      dialog,
      h("form", { onsubmit }, h("h2", null, title), body(draw), [
        reason && h("div.form-error", { role: "alert" }, reason),
        h("footer", null, actions),
      ]),
    );
  }

  draw();
  dialog.ariaLabel = title;
  dialog.oncancel = () => !status.isBusy;
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(status.result);
    };
  });
}

/** Asks for one of some options, of which the first is preselected.
 * @template {string} T
 * @param {string} title @param {[T, string][]} options Values and labels. @param {string} verb */
export function askToChoose(title, options, verb) {
  const radios = options.map(([value, label], index) =>
    h(
      "label.checkbox",
      null,
      h("input", { type: "radio", name: "choice", value, checked: index === 0 || undefined }),
      label,
    ),
  );
  const accept = (/** @type {Record<string, string>} */ { choice }) => /** @type {T} */ (choice);
  return openDialog({ title, verb, body: () => radios, accept });
}

/** Asks for a name, and gives it to an edit. If that is refused, the dialog says why.
 * @param {{title: string, label: string, verb: string, value?: string, setting?: string}} question
 * @param {string} editName @param {(name: string) => object} valuesFor */
export function askForName({ title, label, verb, value = "", setting }, editName, valuesFor) {
  const props = { name: "name", required: true, autocomplete: "off", "data-setting": setting };
  const body = () => labelled(label, h("input", { ...props, defaultValue: value }));
  /** @param {Record<string, string>} answers */
  const accept = ({ name }) => edit(editName, valuesFor(name.trim()), { throws: true });
  return openDialog({ title, verb, body, accept });
}
