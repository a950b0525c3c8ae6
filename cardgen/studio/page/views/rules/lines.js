// Numbers the lines of the rules, marks their faults and what has been found, and goes to a line.
// An unseen copy of the text lies under the field and wraps as it does, so each number is in place.

import { h } from "../../core/dom.js";
import { params, setParams } from "../../core/router.js";
import { redraw } from "../../core/state.js";
import { iconButton } from "../../parts/controls.js";
import { diagnosticList, preflight } from "../../parts/diagnostics.js";
import { rulesField } from "./markdown_edits.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Diagnostic } from "../../core/types.js" */
/** @import { Match } from "./find.js" */

/** The line that was last gone to, until the field is left. */
let chosenLine = 0;

/** Returns the diagnostics on each line of a file, the worst first. @param {string} file */
export function faultsByLine(file) {
  /** @type {Map<number, Diagnostic[]>} */
  const faults = new Map();
  for (const diagnostic of preflight().diagnostics) {
    const lines = (diagnostic.lines ?? []).filter(([name]) => name === file);
    for (const line of new Set(lines.map(([, number]) => number)))
      faults.set(line, [...(faults.get(line) ?? []), diagnostic]);
  }
  return faults;
}

/** @param {string} text @param {Match[]} matches @param {Map<number, Diagnostic[]>} faults */
export function numberedLines(text, matches, faults) {
  let [start, next] = [0, 0];
  const lines = text.split("\n").map((line, index) => {
    const [number, end] = [index + 1, start + line.length];
    /** @type {Content[]} */
    const parts = [];
    for (; matches[next]?.start < end; next++) {
      const match = matches[next];
      const found = text.slice(match.start, match.end);
      parts.push(
        text.slice(start, match.start),
        h("mark", { class: match.isCurrent && "current" }, found),
      );
      start = match.end;
    }
    parts.push(text.slice(start, end));
    start = end + 1;
    const [fault] = faults.get(number) ?? [];
    const label = `Line ${number}: ${fault?.text}`;
    return h(
      "div.line",
      {
        "data-line": number,
        class: `${fault?.severity ?? ""} ${number === chosenLine ? "chosen" : ""}`,
      },
      fault && iconButton(fault.severity, label, () => goToLine(number)),
      h("span", null, parts),
    );
  });
  return h("div.lines", null, lines);
}

/** Says what is wrong on the line that was gone to. @param {Map<number, Diagnostic[]>} faults */
export function chosenFaults(faults) {
  const here = faults.get(chosenLine);
  return here && h("div.line-faults", { id: "line-faults", role: "status" }, diagnosticList(here));
}

export function forgetLine() {
  chosenLine = 0;
  redraw();
}

/** Goes to the line that the address names, once this render is done. */
export function followLineParam() {
  if (!params.line) return;
  queueMicrotask(() => {
    const number = Number(params.line);
    setParams({ line: "" });
    if (number >= 1 && rulesField()) goToLine(number);
  });
}

/** @param {number} number */
function goToLine(number) {
  const field = rulesField();
  const before = field.value
    .split("\n")
    .slice(0, -1)
    .slice(0, number - 1);
  const at = before.reduce((sum, line) => sum + line.length + 1, 0);
  field.setSelectionRange(at, at);
  field.focus({ preventScroll: true });
  chosenLine = before.length + 1;
  redraw();
  // By then, the pane is back where it was last scrolled to.
  requestAnimationFrame(() =>
    document.querySelector(".line.chosen")?.scrollIntoView({ block: "center" }),
  );
}
