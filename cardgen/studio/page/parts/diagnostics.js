// Shows the game's diagnostics: in the preflight bar that is always in view, and in lists.

import { getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { navigate, setParams } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { redraw, refresh, shownView, state } from "../core/state.js";
import { button, plural } from "./controls.js";
import { icon } from "./icons.js";

/** @import { RequestError } from "../core/api.js" */
/** @import { Content } from "../core/dom.js" */
/** @import { Card, Diagnostic } from "../core/types.js" */

/** @typedef {(diagnostic: Diagnostic) => Content} Link */

// Edits often come in a run, and a check would only be in the way of the next.
const CHECK_OPTIONS = { slow: true, delay: 300 };
const MOST_LINKS = 8;

let isOpen = false;

/** Returns the game's diagnostics. While a new version is checked, the last one's stand in.
 * @returns {{diagnostics: Diagnostic[], isCurrent: boolean}} */
export function preflight() {
  const { loadErrors, game } = state.snapshot ?? {};
  if (loadErrors || !game) return { diagnostics: loadErrors ?? [], isCurrent: Boolean(loadErrors) };
  const { value, isFresh, error } = resource("/api/check", {}, CHECK_OPTIONS);
  if (error) return { diagnostics: diagnosticsIn(error), isCurrent: true };
  const hasErrors = game.diagnostics.some(({ severity }) => severity === "error");
  const diagnostics = isFresh || (value && !hasErrors) ? value.diagnostics : game.diagnostics;
  return { diagnostics, isCurrent: isFresh };
}

/** @param {Card} card */
export function diagnosticsOn({ id }) {
  return preflight().diagnostics.filter(({ cards }) => cards.includes(id));
}

/** @param {RequestError} error @returns {Diagnostic[]} */
export function diagnosticsIn({ diagnostics, message }) {
  return diagnostics ?? [{ severity: "error", text: message, cards: [] }];
}

/** @param {Diagnostic[]} diagnostics
 * @param {boolean | Link} [withLinks] If true, they lead to where each can be mended. */
export function diagnosticList(diagnostics, withLinks = false) {
  const link = withLinks === true ? linkTo : withLinks;
  const items = diagnostics.map((diagnostic) => {
    const { severity, card } = diagnostic;
    const words = h(
      "span",
      null,
      card && h("b", null, `${card}: `),
      diagnostic.text,
      " ",
      link && link(diagnostic),
      diagnostic.place && h("small", null, diagnostic.place),
    );
    return h("li", { class: severity }, icon(severity), words);
  });
  return h("ul.diagnostics", null, items);
}

/** Returns a link to where a diagnostic can be mended. The preview can only show its card.
 * @param {Diagnostic} diagnostic */
function linkTo({ target, lines = [], cards: [card] }) {
  const place = state.setup.editable ? target : card && { tab: "", close: "1", card };
  if (!place || state.snapshot?.loadErrors) return null;
  const numbers = new Set(place.line ? lines.map(([, line]) => `${line}`) : []);
  if (numbers.size > 1)
    return [...numbers]
      .slice(0, MOST_LINKS)
      .flatMap((line, index) => [
        index > 0 && " · ",
        button(`Show line ${line}`, () => goTo({ ...place, line }), { class: "link" }),
      ]);
  const label = place.line ? "Show the line" : card ? "Show the card" : "Show where";
  return button(label, () => goTo(place), { class: "link" });
}

/** @param {Record<string, string>} place */
async function goTo({ key, control, ...place }) {
  // A line is one of that language's rules, so those must be in view first.
  if (place.language) {
    setParams({ language: place.language });
    await refresh();
  }
  const query = { ...shownView(), key, card: place.card };
  const culprit = key ? await getJson("/api/culprit", query).catch(() => ({})) : {};
  if (culprit.element) focusSoon("stage");
  else if (control) focusSoon(control);
  navigate({ close: "", page: "", search: "", element: "", design: "", ...place, ...culprit });
}

/** @param {Content} [atEnd] */
export function preflightBar(atEnd) {
  const promise =
    "Every card is checked as you work: text that does not fit, blurred pictures, and more.";
  return verdictBar(preflight(), linkTo, promise, atEnd);
}

/** @param {{diagnostics: Diagnostic[], isCurrent: boolean}} verdict @param {Link} link
 * @param {string} whenClean @param {Content} [atEnd] */
export function verdictBar({ diagnostics, isCurrent }, link, whenClean, atEnd) {
  const counts = ["error", "warning", "note"]
    .map((kind) => ({
      kind,
      count: diagnostics.filter(({ severity }) => severity === kind).length,
    }))
    .filter(({ count }) => count);
  const worst = counts[0]?.kind === "note" ? undefined : counts[0]?.kind;
  const tally = counts.map(({ kind, count }) => plural(count, kind));
  const lead = worst ? [] : [isCurrent ? "No faults" : "Checking…"];
  const verdict = state.snapshot?.loadErrors
    ? "The game cannot be read"
    : [...lead, ...tally].join(" · ");
  const toggle = () => {
    isOpen = !isOpen;
    redraw();
  };
  const more = button([isOpen ? "Less" : "Show all", icon(isOpen ? "down" : "up")], toggle, {
    id: "all-diagnostics",
    class: "plain",
    "aria-expanded": isOpen,
  });
  return h(
    "footer.preflight",
    {
      id: "preflight",
      class: `${worst ?? "clean"} ${isOpen ? "open" : ""}`,
      "aria-busy": !isCurrent,
    },
    h("strong", { role: "status" }, icon(worst ?? "check"), verdict),
    diagnostics.length
      ? diagnosticList(isOpen ? diagnostics : diagnostics.slice(0, 1), link)
      : h("span.hint", null, whenClean),
    updateButton(),
    diagnostics.length > 0 && more,
    atEnd,
  );
}

/** Offers to follow a spreadsheet that was saved over. Until then a card may have another's picture. */
function updateButton() {
  if (!state.snapshot?.isSavedOver) return null;
  return button("Update the design", () => edit("catch_up", {}), { id: "follow-save" });
}
