// Shows the user's own cards in every design, and asks for their shape and size.

import { h } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { labelled, menu, segments } from "../../parts/controls.js";
import { designChooser, previewSide } from "../../parts/design_chooser.js";
import { askForSize, sizeDraft, sizeLabel, typedSize } from "../decks/size_fields.js";
import { choose } from "./draft.js";
import { previewOf } from "./preview_pane.js";

/** @import { SizeDraft } from "../decks/size_fields.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Summary } from "./types.js" */

const SHAPES = [
  ["upright", "Upright"],
  ["landscape", "Landscape"],
  ["round", "Round"],
];
const OTHER = "other";

/** The size that was last asked for. @type {SizeDraft | null} */
let asked = null;

/** @param {Draft} draft @param {Summary} summary */
export function designStep(draft, summary) {
  const { value: preview, query } = previewOf(draft, summary);
  /** @param {string} design */
  const cardsOf = (design) => {
    if (!preview) return null;
    const [first, ...others] = preview.cards;
    const view = { ...query, design };
    const fronts = [...others.slice(0, 2), first].map((card) =>
      previewSide(preview, card, "front", view, { isFirst: card === first }),
    );
    return others.length < 2 ? [previewSide(preview, first, "back", view), fronts] : fronts;
  };
  const chosen = draft.choices.design ?? summary.design;
  return [
    h("div.toolbar", null, sizeChoices(draft, summary)),
    h(
      "div.scroll",
      { "data-scroll": "import-designs" },
      designChooser(chosen, (design) => choose(draft, { design }), cardsOf),
    ),
  ];
}

/** @param {Draft} draft @param {Summary} summary */
function sizeChoices(draft, { size }) {
  // A choice shows at once, so that the next one never starts from what it replaced.
  const pending = draft.waiting && asked && typedSize(asked) === draft.choices.size && asked;
  const now = pending || sizeDraft(size);
  /** @param {Partial<SizeDraft>} changes */
  const change = (changes) => {
    asked = { ...now, ...changes };
    return choose(draft, { size: typedSize(asked) });
  };
  const isRectangle = now.shape === "rectangular";
  const shape = isRectangle ? (now.isLandscape ? "landscape" : "upright") : now.shape;
  /** @param {string} wanted */
  const pickShape = (wanted) => {
    if (wanted === shape) return;
    if (wanted === "round") return change({ shape: "round", name: "round" });
    const named = state.setup.namedSizes.find(({ typed }) => typed === now.name);
    const name = isRectangle && named && named.width !== named.height ? now.name : "standard";
    return change({ shape: "rectangular", name, isLandscape: wanted === "landscape" });
  };
  /** @param {string} name */
  const pickSize = (name) => {
    if (name !== OTHER) return change({ name });
    const question = { title: "The size of the cards", verb: "Use this size", setting: "sizes" };
    return askForSize({ ...question, size: { ...size, description: "" } }, (typed) =>
      choose(draft, { size: typed }),
    );
  };
  const options = [
    ...(now.name ? [] : [["", size.typed]]),
    ...state.setup.namedSizes
      .filter((each) => each.shape === now.shape.replace("pointy", "hexagonal"))
      .map((each) => [each.typed, sizeLabel(each)]),
    [OTHER, "Another size…"],
  ];
  return [
    segments("Shape", SHAPES, shape, pickShape),
    labelled("Size", menu(options, now.name, pickSize, { id: "import-size" })),
  ];
}
