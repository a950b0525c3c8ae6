// Remembers each pane's scroll position, and the focus, across tabs, Back and reloads.

/** @type {{scrolls: Record<string, number[]>, focus: string}} */
const saved = JSON.parse(sessionStorage.getItem("memory") ?? '{"scrolls": {}, "focus": ""}');
/** The panes that are back at their saved position, or that the user has touched.
 * @type {WeakSet<Element>} */
const restored = new WeakSet();
let pendingFocus = saved.focus;
/** @type {Element | null} */
let lastChosen = null;

/** Focuses an element as soon as it is on the page. @param {string} id */
export function focusSoon(id) {
  pendingFocus = id;
}

/** Runs after each render, since a pane may not be long enough until its content has loaded. */
export function restoreScrollAndFocus() {
  for (const pane of document.querySelectorAll("[data-scroll]")) {
    if (restored.has(pane)) continue;
    const [left, top] = saved.scrolls[pane.getAttribute("data-scroll") ?? ""] ?? [0, 0];
    pane.scrollTo(left, top);
    if (Math.abs(pane.scrollTop - top) < 2) restored.add(pane);
  }
  showChosen();
  const target = pendingFocus && document.getElementById(pendingFocus);
  if (target) {
    pendingFocus = "";
    target.focus();
  }
}

/** Scrolls to a chosen item when it first appears, and leaves the user to scroll after that. */
function showChosen() {
  const chosen = document.querySelector('[data-keep-in-view="true"]');
  if (chosen !== lastChosen) chosen?.scrollIntoView({ block: "nearest" });
  lastChosen = chosen;
}

/** @param {Event} event */
function stopRestoring({ target }) {
  pendingFocus = "";
  const pane = target instanceof Element && target.closest("[data-scroll]");
  if (pane) restored.add(pane);
}

for (const kind of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(kind, stopRestoring, { capture: true, passive: true });
}
addEventListener(
  "scroll",
  ({ target }) => {
    if (!(target instanceof Element && restored.has(target))) return;
    saved.scrolls[target.getAttribute("data-scroll") ?? ""] = [target.scrollLeft, target.scrollTop];
  },
  { capture: true },
);
addEventListener("pagehide", () => {
  saved.focus = document.activeElement?.id ?? "";
  sessionStorage.setItem("memory", JSON.stringify(saved));
});
