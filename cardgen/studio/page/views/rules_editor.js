// Shows the field in which the rules are written, and saves them whenever the typing pauses.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource, seenVersion } from "../core/fetch_cache.js";
import { params } from "../core/router.js";
import { redraw, state } from "../core/state.js";
import { button } from "../parts/controls.js";
import { dropLabel, dropZone } from "../parts/drop_zone.js";
import { findBar, matchesIn } from "./rules/find.js";
import {
  chosenFaults,
  faultsByLine,
  followLineParam,
  forgetLine,
  numberedLines,
} from "./rules/lines.js";
import { handleRulesKey, insertPictures, pastePictures, rulesToolbar } from "./rules/toolbar.js";

/** @import { Game, Query } from "../core/types.js" */

/**
 * @typedef {object} Draft Text that the user has typed. It survives a change of tab or game, a
 *   reload, and a refused save.
 * @property {string} folder
 * @property {string} language
 * @property {number} visit It follows a bundled game into its copy by this.
 * @property {Query} view
 * @property {boolean} [isBundled]
 * @property {string} text
 * @property {string[]} known What the file may hold, if nobody else has changed it.
 * @property {number} seen
 * @property {unknown} [lastSave]
 * @property {"typed" | "sent" | "saved" | "refused" | "reloaded"} stage
 */

const SAVE_PAUSE_MS = 500;
const STORAGE_KEY = "unsaved rules";

/** @type {Set<Draft>} */
const drafts = new Set(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));
let saveTimer = 0;
// All that is typed until the field is left makes one step of the history.
let series = "";

/** @param {Game} game */
export function rulesEditor(game) {
  const { value, isFresh } = resource("/api/markdown", {}, { subject: game.language });
  if (!value) return null;
  if (isFresh) reconcile(draftOf(game), value.text);
  const draft = draftOf(game);
  const text = draft?.text ?? value.text;
  // The field has only one kind of line end, and its copy must agree.
  const shown = text.replace(/\r\n?/g, "\n");
  const [matches, faults] = [matchesIn(shown), faultsByLine(value.file)];
  const field = h("textarea.markdown", {
    id: "markdown",
    "data-rich": "own-toolbar",
    "aria-label": "The rules, in Markdown",
    placeholder: "Say here how a turn goes.",
    value: shown,
    onfocus: () => void (series = crypto.randomUUID()),
    oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
      recordTyping(game, target.value, value.text),
    onblur: () => {
      saveDrafts();
      forgetLine();
    },
    onkeydown: handleRulesKey,
    onpaste: pastePictures,
  });
  const zone = dropZone("rules", insertPictures);
  followLineParam();
  return [
    draft?.stage === "refused" && conflictNotice(draft),
    rulesToolbar(game),
    findBar(matches),
    h(
      "div.manuscript",
      zone.props,
      h(
        "div.scroll",
        { "data-scroll": `markdown ${params.game}` },
        h("div.written", null, field, numberedLines(shown, matches, faults)),
      ),
      zone.isOver && dropLabel("Put the picture in at the caret"),
    ),
    chosenFaults(faults),
  ];
}

/** Finds the draft for the rules in view, and points it at that view. @param {Game} game */
function draftOf({ folder, language, bundled }) {
  const { visit, view } = state;
  const draft = [...drafts].find(
    (each) => each.language === language && (each.folder === folder || each.visit === visit),
  );
  return draft && Object.assign(draft, { folder, visit, view, isBundled: Boolean(bundled) });
}

/** Compares a draft with its file. A saved one stays while they agree, since setting a field's
 * text would move its caret and empty its undo.
 * @param {Draft | undefined} draft @param {string} inFile */
function reconcile(draft, inFile) {
  const isSame = draft?.text.normalize() === inFile.normalize();
  if (draft?.stage === "saved" && !isSame) drafts.delete(draft);
  if (draft?.stage === "refused" && isSame) draft.stage = "saved";
  if (draft?.stage !== "reloaded") return;
  if (isSame) draft.stage = "saved";
  else if (draft.known.includes(inFile.normalize())) saveAnew(draft);
  else draft.stage = "refused";
}

/** @param {Game} game @param {string} text @param {string} inFile */
function recordTyping(game, text, inFile) {
  const { folder, language } = game;
  const { visit, view } = state;
  /** @type {Draft} */
  const blank = { folder, language, visit, view, text, known: [], seen: 0, stage: "saved" };
  const draft = draftOf(game) ?? blank;
  if (draft.stage === "saved")
    Object.assign(draft, { known: [inFile.normalize()], seen: seenVersion() });
  drafts.add(
    Object.assign(draft, { text, stage: draft.stage === "refused" ? "refused" : "typed" }),
  );
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveDrafts, SAVE_PAUSE_MS);
  redraw();
}

function saveDrafts() {
  for (const draft of drafts) if (draft.stage === "typed") save(draft);
}

/** @param {Draft} draft */
async function save(draft) {
  const { text, seen, view } = draft;
  draft.stage = "sent";
  draft.known.push(text.normalize());
  const saving = edit("write_rules", { text }, { seen, view, series, quiet: true });
  draft.lastSave = saving;
  if (await saving) {
    draft.known = draft.known.slice(draft.known.indexOf(text.normalize()));
    if (draft.lastSave === saving && draft.stage === "sent") draft.stage = "saved";
  } else {
    draft.stage = "refused";
  }
  redraw();
}

/** Saves a draft over whatever the file now holds. @param {Draft} draft */
function saveAnew(draft) {
  save(Object.assign(draft, { seen: state.snapshot?.version ?? 0 }));
}

/** @param {Draft} draft */
function conflictNotice(draft) {
  const drop = () => {
    drafts.delete(draft);
    redraw();
  };
  return h(
    "div.notice",
    { role: "alert" },
    h("p", null, "This text is not saved."),
    button("Save mine", () => saveAnew(draft), { id: "save-mine" }),
    button("Show the file’s", drop),
  );
}

// Back, a reload and closing the tab all take the field away with no blur.
addEventListener("popstate", saveDrafts, { capture: true });
addEventListener("beforeunload", (event) => {
  saveDrafts();
  // The tab may be closing, and its storage with it.
  if ([...drafts].some(({ stage }) => stage === "refused")) event.preventDefault();
});
// The last save may yet be refused, unless it is to a fresh copy of a bundled game.
addEventListener("pagehide", () => {
  const kept = [...drafts]
    .filter(({ stage, isBundled }) => stage === "refused" || (stage !== "saved" && !isBundled))
    .map((draft) => ({ ...draft, visit: -1, stage: "reloaded" }));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
});
