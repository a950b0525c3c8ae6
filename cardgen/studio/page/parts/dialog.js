// A question in a window of its own, which stays open until its answer is accepted.

import { asMessage } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { button, labelled } from "./controls.js";
import { findingList } from "./findings.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Message } from "../core/state.js" */

/**
 * @template T
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.verb For its button.
 * @param {(redraw: () => void) => Content} question.body Its fields need a `name`.
 * @param {(answers: Record<string, string>) => T | Promise<T>} question.accept May throw a Refusal.
 * @returns {Promise<T | null>} Null if the user gives up.
 */
export function ask({ title, verb, body, accept }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const now = {
    isBusy: false,
    refusal: /** @type {Message | null} */ (null),
    result: /** @type {T | null} */ (null),
  };

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (now.isBusy) return;
    const answers = /** @type {Record<string, string>} */ (
      Object.fromEntries(new FormData(event.target))
    );
    draw({ isBusy: true, refusal: null });
    try {
      now.result = await accept(answers);
      dialog.close();
    } catch (error) {
      draw({ isBusy: false, refusal: asMessage(error) });
    }
  }

  function draw(changes = {}) {
    const { isBusy, refusal } = Object.assign(now, changes);
    const refused = refusal && (refusal.findings ? findingList(refusal.findings) : refusal.text);
    const actions = [
      button("Cancel", () => dialog.close(), { disabled: isBusy }),
      h("button.primary", { "aria-busy": isBusy }, verb),
    ];
    render(
      dialog,
      h("form", { onsubmit }, h("h2", null, title), body(draw), [
        refused && h("div.refusal", { role: "alert" }, refused),
        h("footer", null, actions),
      ]),
    );
  }

  draw();
  dialog.ariaLabel = title;
  dialog.oncancel = () => !now.isBusy;
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(now.result);
    };
  });
}

/** @param {string} title @param {string} label @param {string} verb */
export function askForName(title, label, verb) {
  const field = h("input", { name: "name", required: true, autocomplete: "off" });
  const body = () => labelled(label, field);
  return ask({ title, verb, body, accept: ({ name }) => name.trim() });
}
