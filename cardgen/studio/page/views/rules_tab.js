// Shows the Rules tab: the text or the hands on the left, and the pages on the right.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource, seenVersion } from "../core/fetch_cache.js";
import { params, setParams } from "../core/router.js";
import { redraw, state } from "../core/state.js";
import { button, hint, iconButton, segments } from "../parts/controls.js";
import {
  chosenPaper,
  enlargedPage,
  pageGrid,
  paperMenu,
  printoutOf,
} from "../parts/pdf_preview.js";

/** @import { Game } from "../core/types.js" */

const SAVE_PAUSE_MS = 500;
const MARKDOWN_HELP =
  "A blank line starts a paragraph · ## Heading · **bold** · *italic* · - a list · {{gallery}} shows the deck · {{total}} counts it";

/** Text that is not in the file yet. It survives a change of tab, and a refused save.
 * @type {{game: string, text: string, seen: number, isRefused: boolean} | null} */
let unsaved = null;
let saveTimer = 0;

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** @typedef {{name: string, movable: boolean, share?: number, percent?: string, odds?: string}} Hand */

let draggedHand = -1;

/** @param {Game} game */
export function rulesTab(game) {
  const ranking = resource("/api/hands").value;
  const printout = game.hasRules ? printoutOf({ kind: "rules:pdf", paper: chosenPaper() }) : null;
  const { editable } = state.setup;
  const hasHands = ranking?.hands.length > 0;
  const showsHands = hasHands && (params.rules === "hands" || !editable);
  const parts = segments(
    "Part",
    [
      ["", "Text"],
      ["hands", "Hands and odds"],
    ],
    params.rules,
    (rules) => setParams({ rules }),
  );
  const none = h(
    "div.empty",
    null,
    editable
      ? "Write the rules on the left, and their pages appear here."
      : "The game has no rules yet.",
  );
  return (
    (printout && enlargedPage(printout)) || [
      (editable || hasHands) &&
        h(
          "aside.panel.left.writing",
          null,
          editable && h("div.toolbar", null, hasHands ? parts : h("h2", null, "The rules")),
          showsHands ? handList(ranking) : markdownEditor(),
        ),
      h(
        "div.work",
        null,
        h("div.toolbar", null, paperMenu()),
        h(
          "div.scroll",
          { "data-scroll": `rules ${params.game}` },
          printout ? pageGrid(printout) : none,
        ),
      ),
    ]
  );
}

/** Returns the editor for the rules, which saves whenever the typing pauses. */
function markdownEditor() {
  const markdown = resource("/api/markdown").value;
  if (!markdown) return null;
  const own = unsaved?.game === params.game || (unsaved && !unsaved.isRefused) ? unsaved : null;
  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = ({ target }) => {
    unsaved = {
      game: params.game,
      seen: seenVersion(),
      isRefused: false,
      ...own,
      text: target.value,
    };
    clearTimeout(saveTimer);
    saveTimer = setTimeout(saveMarkdown, SAVE_PAUSE_MS);
    redraw();
  };
  const props = {
    id: "markdown",
    "data-scroll": `markdown ${params.game}`,
    "aria-label": "The rules, in Markdown",
    placeholder: "## How to play\n\nSay here how a turn goes.",
  };
  return [
    own?.isRefused && conflictNotice(own),
    h("textarea.markdown", {
      ...props,
      value: own?.text ?? markdown.text,
      oninput,
      onblur: () => void saveMarkdown(),
    }),
    hint(MARKDOWN_HELP),
  ];
}

/** @param {NonNullable<typeof unsaved>} own */
function conflictNotice(own) {
  const keep = () => {
    unsaved = { ...own, seen: seenVersion(), isRefused: false };
    saveTimer = setTimeout(saveMarkdown);
  };
  const drop = () => {
    unsaved = null;
    redraw();
  };
  return h(
    "div.notice",
    { role: "alert" },
    h("p", null, "This text is not saved."),
    button("Save mine", keep, { id: "save-mine" }),
    button("Show the file’s", drop),
  );
}

async function saveMarkdown() {
  const sent = unsaved;
  clearTimeout(saveTimer);
  if (!sent || sent.isRefused || !saveTimer) return;
  saveTimer = 0;
  const result = await edit("write_rules", { text: sent.text }, { seen: sent.seen, quiet: true });
  if (unsaved && !result) unsaved = { ...unsaved, isRefused: true };
  else if (unsaved === sent) unsaved = null;
  redraw();
}

/** Lists the hands, best first, with the odds of each.
 * @param {{hands: Hand[], notes: string[]}} ranking */
function handList({ hands, notes }) {
  const most = Math.max(...hands.map(({ share = 0 }) => share));
  const rows = hands.map((hand, index) => {
    /** @param {string} way @param {number} to */
    const step = (way, to) => {
      const canGo = hand.movable && hands[to]?.movable;
      return iconButton(
        way,
        `Rank ${hand.name} ${way === "up" ? "higher" : "lower"}`,
        () => canGo && moveHand(index, to),
        { key: way, "aria-disabled": !canGo },
      );
    };
    const dragging = state.setup.editable &&
      hand.movable && {
        draggable: "true",
        ondragstart: () => void (draggedHand = index),
        ondragend: () => void (draggedHand = -1),
        ondrop: () =>
          void (draggedHand >= 0 && draggedHand !== index && moveHand(draggedHand, index)),
      };
    return h(
      "li",
      { key: hand.name, style: { "--share": Math.sqrt((hand.share ?? 0) / most) }, ...dragging },
      h("strong", null, hand.name),
      h("span.odds", null, hand.odds, h("small", null, hand.percent)),
      state.setup.editable && [step("up", index + 1), step("down", index - 1)],
    );
  });
  const advice =
    "The best hand is at the top. A deal counts as the best hand that it makes, so the order changes the odds.";
  return h(
    "div.scroll",
    { "data-scroll": "hands" },
    hint(advice),
    h("ol.hands", { id: "hands" }, rows.toReversed()),
    notes.map((note) => hint(note)),
  );
}

/** @param {number} index @param {number} to */
function moveHand(index, to) {
  return edit("move_hand", { index, to });
}
