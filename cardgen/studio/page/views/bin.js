// Lists what has been removed or replaced, with a button to bring each back.

import { h } from "../core/dom.js";
import { bringBack } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { redraw, state } from "../core/state.js";
import { button, firstClickOnly, hint } from "../parts/controls.js";

/** @typedef {{id: string, label: string}} BinItem */

let returning = "";

export function bin() {
  const isOpen = document.getElementById("bin")?.matches(":popover-open");
  // The top bar may have wrapped.
  const style = isOpen && { top: `${document.querySelector(".bar")?.clientHeight}px` };
  return [
    h("button.plain", { id: "open-bin", type: "button", popovertarget: "bin" }, "Bin"),
    h(
      "div.bin",
      { id: "bin", popover: true, tabindex: -1, "aria-label": "The bin", ontoggle: redraw, style },
      isOpen && [h("h2", null, "Removed and replaced"), contents()],
    ),
  ];
}

function contents() {
  /** @type {BinItem[] | null} */
  const items = resource("/api/bin").value;
  const warning = state.snapshot?.historyWarning;
  return [
    items?.length === 0 &&
      hint("Nothing yet. What you delete or replace waits here, in case you want it back."),
    h("ul", null, items?.map(row)),
    warning && hint(warning),
  ];
}

/** @param {BinItem} item */
function row({ id, label }) {
  const act = firstClickOnly(() => returning || restore(id));
  const props = { "aria-label": `Bring back: ${label}`, "aria-busy": returning === id };
  return h("li", { key: id }, h("span", null, label), button("Bring back", act, props));
}

/** @param {string} id */
async function restore(id) {
  returning = id;
  redraw();
  const result = await bringBack(id);
  returning = "";
  // Its button has gone, and the focus with it.
  if (result && document.activeElement === document.body) document.getElementById("bin")?.focus();
  redraw();
}
