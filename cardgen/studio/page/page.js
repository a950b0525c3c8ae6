// Starts the page, and keeps it in step with the address and the game's files.

import { handleKey } from "./actions.js";
import { getJson, watchFiles } from "./core/api.js";
import { render } from "./core/dom.js";
import { allSaved } from "./core/edits.js";
import { seenVersion } from "./core/fetch_cache.js";
import { onParamsChange, params, setParams } from "./core/router.js";
import { restoreScrollAndFocus } from "./core/scroll_and_focus.js";
import { redraw, refresh, setRenderer, showMessage, state } from "./core/state.js";
import { hasOwnUndo } from "./core/text_undo.js";
import { finishUnanswered, sendUnanswered } from "./core/unanswered.js";
import { saveTyping } from "./parts/controls.js";
import { startTextTools } from "./rich_text/text_tools.js";
import { shell } from "./views/shell.js";

state.setup = await getJson("/api/setup");
if (state.setup.given && !location.search) setParams({ game: "given" });
const refusal = state.setup.editable ? await finishUnanswered() : null;

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
setRenderer(() => {
  render(root, shell());
  restoreScrollAndFocus();
  setTimeout(seenVersion);
});
let lastTab = params.tab;
onParamsChange(() => {
  // A refusal is about what was tried on its own tab.
  if (params.tab !== lastTab && state.message?.isError) showMessage(null);
  lastTab = params.tab;
  refresh({ onlyForNewView: true });
  redraw();
});
/** Fetches the snapshot, unless the reply to an edit brings it. @param {string} [stamp] */
async function catchUp(stamp) {
  await allSaved();
  if (!stamp || stamp !== state.snapshot?.stamp) await refresh();
}
watchFiles(catchUp, (isLost) => {
  if (isLost !== state.isOffline) redraw();
  state.isOffline = isLost;
});
refresh().then(() => refusal && showMessage(refusal));
redraw();
if (state.setup.editable) startTextTools();

// A field that is still being typed in gets no blur as the page goes.
// Some browsers skip the first event, and some have cut off all requests by the second.
for (const kind of ["beforeunload", "pagehide"]) {
  addEventListener(kind, () => {
    saveTyping();
    sendUnanswered();
  });
}

addEventListener("keydown", (event) => {
  if (params.game && state.setup.editable && !hasOwnUndo(event.target)) handleKey(event, "page");
});
// The first half of a double click may open a game. The second must not land on that game's page.
let clickedGame = "";
for (const kind of /** @type {const} */ (["mousedown", "click", "dblclick"])) {
  /** @param {MouseEvent} event */
  const dropSecondHalf = (event) => {
    if (event.detail < 2 && kind === "mousedown") clickedGame = params.game;
    if (event.detail < 2 || clickedGame || !params.game) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(kind, dropSecondHalf, { capture: true });
}
// A file that misses its target must not replace the page, and the pointer shows that it misses.
addEventListener("dragover", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.types.includes("Files")) event.dataTransfer.dropEffect = "none";
});
addEventListener("drop", (event) => event.preventDefault());
