// Shows the cards that an import would make, in the chosen design, and the faults that they have.

import { h } from "../../core/dom.js";
import { resource } from "../../core/fetch_cache.js";
import { redraw } from "../../core/state.js";
import { button, plural } from "../../parts/controls.js";
import { previewSide } from "../../parts/design_chooser.js";
import { diagnosticList, diagnosticsIn, verdictBar } from "../../parts/diagnostics.js";
import { icon } from "../../parts/icons.js";
import { dropTarget } from "./giving.js";
import { iconOffer } from "./icon_offers.js";

/** @import { Resource } from "../../core/fetch_cache.js" */
/** @import { Card, Diagnostic } from "../../core/types.js" */
/** @import { Preview } from "../../parts/design_chooser.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Summary } from "./types.js" */

const CARDS_AT_FIRST = 24;
const LARGE_HEIGHT = 450;

/** The card to show large, by its key, or else by its sheet. */
let large = { key: "", sheet: "" };
let mostCards = CARDS_AT_FIRST;

/** @param {string} key */
export function showCard(key) {
  large = { key, sheet: "" };
  redraw();
}

/** Shows a card of a sheet, unless one is shown already. @param {string} sheet */
export function showSheet(sheet) {
  large = { ...large, sheet };
}

/** @param {Draft} draft @param {Summary} summary */
export function viewOf(draft, { plan, design }) {
  return { draft: draft.id, plan, design };
}

/** @param {Draft} draft @param {Summary} summary @returns {Resource<Preview>} */
export function previewOf(draft, summary) {
  return resource("/api/preview", viewOf(draft, summary), { subject: draft.id });
}

/** @param {Draft} draft @param {Summary} summary */
function faultsOf(draft, summary) {
  const options = { slow: true, delay: 400, subject: draft.id };
  const { value, isFresh, error } = resource("/api/preview-check", viewOf(draft, summary), options);
  /** @type {Diagnostic[]} */
  const diagnostics = error ? diagnosticsIn(error) : (value?.diagnostics ?? []);
  return { diagnostics, isCurrent: (isFresh || Boolean(error)) && !draft.waiting };
}

/** @param {Draft} draft @param {Summary} summary */
export function faultsBar(draft, summary) {
  /** @param {Diagnostic} diagnostic */
  const link = ({ cards: [id] }) => {
    const card = previewOf(draft, summary).value?.cards.find((each) => each.id === id);
    const show = () => {
      showCard(card?.key ?? "");
      document.getElementById("import-large")?.scrollIntoView({ block: "nearest" });
    };
    return card && button("Show the card", show, { class: "link" });
  };
  const promise = "Nothing is saved until you create the game. You can change it all afterwards.";
  return verdictBar(faultsOf(draft, summary), link, promise);
}

/** @param {Draft} draft @param {Summary} summary */
export function previewPane(draft, summary) {
  const { value, error, query } = previewOf(draft, summary);
  const content = error
    ? [h("h2", null, "These choices give no cards"), diagnosticList(diagnosticsIn(error))]
    : value
      ? cards(draft, summary, value, query)
      : h("div.empty", { "aria-busy": true }, "Drawing your cards…");
  return h(
    "aside.import-preview",
    { "aria-label": "Your cards", "data-scroll": "import-preview" },
    content,
  );
}

/** @param {Draft} draft @param {Summary} summary @param {Preview} preview
 * @param {Record<string, any>} view */
function cards(draft, summary, preview, view) {
  const sheets = new Map(summary.cards.map(({ key, sheet }) => [key, sheet]));
  const fitting = preview.cards.filter(
    ({ key }) => !large.sheet || sheets.get(key) === large.sheet,
  );
  const chosen = fitting.find(({ key }) => key === large.key) ?? fitting[0] ?? preview.cards[0];
  const faults = faultsOf(draft, summary).diagnostics.filter(({ severity }) => severity !== "note");
  const sides = ["front", "back"].map((side) =>
    h(
      "figure",
      side === "front" ? dropTarget(draft, "large", chosen.key, showCard) : null,
      previewSide(preview, chosen, side, view, { large: true, height: LARGE_HEIGHT }),
      h("figcaption", { dir: "auto" }, side === "front" ? chosen.name : "Its back"),
    ),
  );
  /** @param {Card} card */
  const thumbnail = (card) => {
    const fault = faults.find(({ cards }) => cards.includes(card.id));
    const picture = previewSide(preview, card, "front", view, { isFirst: true });
    return button([picture, fault && icon(fault.severity)], () => showCard(card.key), {
      key: card.key,
      class: `bare ${fault?.severity ?? ""}`,
      title: fault?.text ?? card.name,
      "aria-label": card.name,
      "aria-pressed": card === chosen,
      ...dropTarget(draft, `preview ${card.key}`, card.key, showCard),
    });
  };
  const showMore = () => {
    mostCards += 2 * CARDS_AT_FIRST;
    redraw();
  };
  // The preview's own order changes with each picture that is dropped on these.
  const places = new Map(summary.cards.map(({ key }, index) => [key, index]));
  const placeOf = (/** @type {Card} */ { key }) => places.get(key) ?? places.size;
  const inOrder = preview.cards.toSorted((one, other) => placeOf(one) - placeOf(other));
  const total = preview.cards.reduce((sum, { count }) => sum + count, 0);
  const different = total === preview.cards.length ? "" : `, ${preview.cards.length} different`;
  return [
    h("div.import-large", { id: "import-large" }, sides),
    iconOffer(draft, summary),
    h("h2", null, plural(total, "card"), different),
    h("div.import-cards", null, inOrder.slice(0, mostCards).map(thumbnail)),
    preview.cards.length > mostCards && button("Show more cards", showMore, { class: "wide" }),
  ];
}
