// What preflight has found: the bar that is always in view, and lists of findings.

import { h } from "../core/dom.js";
import { go, place } from "../core/place.js";
import { resource } from "../core/resources.js";
import { redraw, state } from "../core/state.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { inStudioWords } from "./studio_words.js";

/** @import { Refusal } from "../core/api.js" */
/** @import { Card, Finding } from "../core/types.js" */

// Edits often come in a run, and a check would only be in the way of the next.
const CHECKING = { slow: true, delay: 300 };

let isOpen = false;

/** While the check of a new version runs, the last one's findings stand in, as not yet sure.
 * @returns {{findings: Finding[], isSure: boolean}} */
export function preflight() {
  const { broken, game } = state.reading ?? {};
  if (broken || !game) return { findings: broken ?? [], isSure: Boolean(broken) };
  const { value, isFresh, refusal } = resource("/api/check", {}, CHECKING);
  if (refusal) return { findings: findingsIn(refusal), isSure: true };
  const hasErrors = game.findings.some(({ severity }) => severity === "error");
  const findings = isFresh || (value && !hasErrors) ? value.findings : game.findings;
  return { findings, isSure: isFresh };
}

/** @param {Card} card */
export function findingsOn({ id }) {
  return preflight().findings.filter(({ cards }) => cards.includes(id));
}

/** @param {Refusal} refusal */
export function findingsIn({ findings, message }) {
  return findings ?? [asFinding(message)];
}

/** @param {string} text @returns {Finding} */
export function asFinding(text) {
  return { severity: "error", cause: text, cards: [] };
}

/** @param {Finding} finding */
export function sentences({ card, cause, remedy }) {
  const said = inStudioWords(cause);
  // A file's name keeps its spelling.
  const lead = card ? said : said.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return remedy === undefined ? lead : `${lead}. ${inStudioWords(remedy)}`;
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Finding[]} findings */
export function findingList(findings, withLinks = false) {
  const items = findings.map((finding) => {
    const { severity, card, cards } = finding;
    const tab = { tab: place.tab === "layout" ? "layout" : "", close: "1", page: "" };
    const link = button("Show the card", () => go({ ...tab, card: cards[0] }), { class: "link" });
    const words = h(
      "span",
      null,
      card && h("b", null, `${card}: `),
      sentences(finding),
      " ",
      withLinks && cards.length > 0 && link,
      finding.place && h("small", null, finding.place),
    );
    return h("li", { class: severity }, icon(severity), words);
  });
  return h("ul.findings", null, items);
}

export function findingsBar() {
  const { findings, isSure } = preflight();
  const counts = ["error", "warning", "note"]
    .map((kind) => ({ kind, count: findings.filter(({ severity }) => severity === kind).length }))
    .filter(({ count }) => count);
  const worst = counts[0]?.kind === "note" ? undefined : counts[0]?.kind;
  const tally = counts.map(({ kind, count }) => plural(count, kind));
  const lead = worst ? [] : [isSure ? "No faults" : "Checking…"];
  const verdict = state.reading?.broken
    ? "The game cannot be read"
    : [...lead, ...tally].join(" · ");
  const toggle = () => {
    isOpen = !isOpen;
    redraw();
  };
  const more = button([isOpen ? "Less" : "Show all", icon(isOpen ? "down" : "up")], toggle, {
    id: "all-findings",
    class: "plain",
    "aria-expanded": isOpen,
  });
  return h(
    "footer.preflight",
    { id: "preflight", class: `${worst ?? "sound"} ${isOpen ? "open" : ""}`, "aria-busy": !isSure },
    h("strong", { role: "status" }, icon(worst ?? "check"), verdict),
    findings.length
      ? findingList(isOpen ? findings : findings.slice(0, 1), true)
      : h(
          "span.hint",
          null,
          "Every card is checked as you work: text that does not fit, blurred pictures, and more.",
        ),
    findings.length > 0 && more,
  );
}
