// Keeps how far each view was scrolled, and what had the focus, across tabs, Back and reloads.

/** @type {{scrolls: Record<string, number[]>, focus: string}} */
const kept = JSON.parse(sessionStorage.getItem("memory") ?? '{"scrolls": {}, "focus": ""}');
/** Panes that have been put back, or that the user has taken over. @type {WeakSet<Element>} */
const restored = new WeakSet();
let wanted = kept.focus;

/** As soon as it is on the page. @param {string} id */
export function focusSoon(id) {
  wanted = id;
}

/** After each drawing, since a pane may not be long enough until its content has arrived. */
export function restoreScrollAndFocus() {
  for (const pane of document.querySelectorAll("[data-scroll]")) {
    if (restored.has(pane)) continue;
    const [left, top] = kept.scrolls[pane.getAttribute("data-scroll") ?? ""] ?? [0, 0];
    pane.scrollTo(left, top);
    if (Math.abs(pane.scrollTop - top) < 2) restored.add(pane);
  }
  const target = wanted && document.getElementById(wanted);
  if (target) {
    wanted = "";
    target.focus();
  }
}

/** @param {Event} event */
function takeOver({ target }) {
  wanted = "";
  const pane = target instanceof Element && target.closest("[data-scroll]");
  if (pane) restored.add(pane);
}

for (const kind of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(kind, takeOver, { capture: true, passive: true });
}
addEventListener(
  "scroll",
  ({ target }) => {
    if (!(target instanceof Element && restored.has(target))) return;
    kept.scrolls[target.getAttribute("data-scroll") ?? ""] = [target.scrollLeft, target.scrollTop];
  },
  { capture: true },
);
addEventListener("pagehide", () => {
  kept.focus = document.activeElement?.id ?? "";
  sessionStorage.setItem("memory", JSON.stringify(kept));
});
