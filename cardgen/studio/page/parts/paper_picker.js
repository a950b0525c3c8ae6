// Offers the named papers, and asks for the measures of any other.

import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { labelled, menu } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @import { Props } from "./controls.js" */

const OTHER = "other";
const MEASURED = /^([\d.]+)x([\d.]+)(mm|cm|in)$/;

/** @param {string} name */
export function isPaper(name) {
  return Object.hasOwn(state.setup.papers, name) || MEASURED.test(name);
}

/** @param {string} name */
export function paperTitle(name) {
  return state.setup.papers[name] ?? name.replace(MEASURED, "$1 × $2 $3");
}

/** @param {string} value @param {(paper: string) => unknown} pick
 * @param {{props: Props, blank?: string}} options `blank` is the label for no paper. */
export function paperPicker(value, pick, { props, blank }) {
  const names = new Set([...Object.keys(state.setup.papers), value].filter(Boolean));
  const options = [
    ...(blank ? [["", blank]] : []),
    ...[...names].map((name) => [name, paperTitle(name)]),
    [OTHER, "Another size…"],
  ];
  /** @param {string} chosen */
  const choose = async (chosen) => {
    const paper = chosen === OTHER ? await askForMeasures() : chosen;
    if (paper !== null) await pick(paper);
  };
  return menu(options, value, choose, props);
}

function askForMeasures() {
  const range = { type: "number", min: 10, max: 2000, step: "any", required: true };
  const fields = ["Width", "Height"].map((name) =>
    labelled(`${name}, in mm`, h("input", { ...range, name })),
  );
  return openDialog({
    title: "Your paper",
    verb: "Use this paper",
    body: () => h("div.row.measures", null, fields),
    accept: ({ Width, Height }) => `${Number(Width)}x${Number(Height)}mm`,
  });
}
