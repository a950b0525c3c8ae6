// Starts the page.

import { getJson } from "./core/api.js";
import { onChangesToFiles } from "./core/changes.js";
import { render } from "./core/dom.js";
import { allSaved, retrace } from "./core/edits.js";
import { refresh } from "./core/game.js";
import { restoreScrollAndFocus } from "./core/memory.js";
import { choose, onPlaceChange, place } from "./core/place.js";
import { seenVersion } from "./core/resources.js";
import { drawWith, redraw, state } from "./core/state.js";
import { isTyping } from "./core/typing.js";
import { shell } from "./views/shell.js";

state.setup = await getJson("/api/setup");
if (state.setup.given && !location.search) choose({ game: "given" });

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
drawWith(() => {
  render(root, shell());
  restoreScrollAndFocus();
  setTimeout(seenVersion);
});
onPlaceChange(() => {
  refresh({ onlyForNewView: true });
  redraw();
});
// An edit of this page's own brings the new reading with it, and should not wait behind another.
const catchUp = () => allSaved().then(() => refresh());
onChangesToFiles(catchUp, (isLost) => {
  state.isOffline = isLost;
  redraw();
});
refresh();
redraw();

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  // A field with unsaved typing has an undo of its own.
  if (!place.game || !state.setup.editable || isTyping(event.target)) return;
  event.preventDefault();
  retrace(key === "y" || event.shiftKey ? "redo" : "undo");
});
// A file that misses its target must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
