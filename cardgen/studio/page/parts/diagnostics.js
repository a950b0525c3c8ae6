// Shows the game's diagnostics: in the preflight bar that is always in view, and in lists.

import { h } from "../core/dom.js";
import { resource } from "../core/fetch_cache.js";
import { navigate, params } from "../core/router.js";
import { redraw, state } from "../core/state.js";
import { button, plural } from "./controls.js";
import { icon } from "./icons.js";

/** @import { RequestError } from "../core/api.js" */
/** @import { Card, Diagnostic } from "../core/types.js" */

// Edits often come in a run, and a check would only be in the way of the next.
const CHECK_OPTIONS = { slow: true, delay: 300 };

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

/** @param {Diagnostic[]} diagnostics */
export function diagnosticList(diagnostics, withLinks = false) {
  const items = diagnostics.map((diagnostic) => {
    const { severity, card, cards } = diagnostic;
    const tab = { tab: params.tab === "layout" ? "layout" : "", close: "1", page: "" };
    const link = button("Show the card", () => navigate({ ...tab, card: cards[0] }), {
      class: "link",
    });
    const words = h(
      "span",
      null,
      card && h("b", null, `${card}: `),
      diagnostic.text,
      " ",
      withLinks && cards.length > 0 && link,
      diagnostic.place && h("small", null, diagnostic.place),
    );
    return h("li", { class: severity }, icon(severity), words);
  });
  return h("ul.diagnostics", null, items);
}

export function preflightBar() {
  const { diagnostics, isCurrent } = preflight();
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
      ? diagnosticList(isOpen ? diagnostics : diagnostics.slice(0, 1), true)
      : h(
          "span.hint",
          null,
          "Every card is checked as you work: text that does not fit, blurred pictures, and more.",
        ),
    diagnostics.length > 0 && more,
  );
}
