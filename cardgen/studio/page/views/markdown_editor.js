// The text of the rules. It is saved whenever the typing pauses.

import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { place } from "../core/place.js";
import { resource, seenVersion } from "../core/resources.js";
import { redraw } from "../core/state.js";
import { button, hint } from "../parts/controls.js";

const PAUSE = 500;
const HELP =
  "A blank line starts a paragraph · ## Heading · **bold** · *italic* · - a list · {{gallery}} shows the deck · {{total}} counts it";

/** Typing that is not in the file yet. It outlives a change of tab, and a refusal.
 * @type {{game: string, text: string, seen: number, isRefused: boolean} | null} */
let unsaved = null;
let pausing = 0;

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

export function markdownEditor() {
  const markdown = resource("/api/markdown").value;
  if (!markdown) return null;
  const own = unsaved?.game === place.game || (unsaved && !unsaved.isRefused) ? unsaved : null;
  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = ({ target }) => {
    unsaved = {
      game: place.game,
      seen: seenVersion(),
      isRefused: false,
      ...own,
      text: target.value,
    };
    clearTimeout(pausing);
    pausing = setTimeout(save, PAUSE);
    redraw();
  };
  const props = {
    id: "markdown",
    "data-scroll": `markdown ${place.game}`,
    "aria-label": "The rules, in Markdown",
    placeholder: "## How to play\n\nSay here how a turn goes.",
  };
  return [
    own?.isRefused && conflict(own),
    h("textarea.markdown", {
      ...props,
      value: own?.text ?? markdown.text,
      oninput,
      onblur: () => void save(),
    }),
    hint(HELP),
  ];
}

/** @param {NonNullable<typeof unsaved>} own */
function conflict(own) {
  const keep = () => {
    unsaved = { ...own, seen: seenVersion(), isRefused: false };
    pausing = setTimeout(save);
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

async function save() {
  const sent = unsaved;
  clearTimeout(pausing);
  if (!sent || sent.isRefused || !pausing) return;
  pausing = 0;
  const done = await edit("write_rules", { text: sent.text }, { seen: sent.seen, quiet: true });
  if (unsaved && !done) unsaved = { ...unsaved, isRefused: true };
  else if (unsaved === sent) unsaved = null;
  redraw();
}
