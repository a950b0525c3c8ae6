// Asks for the shape and the size of a piece: one of the named sizes, or measures of one's own.

import { h } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { checkbox, labelled, menu } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";

/** @import { Size } from "../../core/types.js" */

/** What has been chosen so far. Without a `name`, the measures count.
 * @typedef {{shape: string, name: string, isLandscape: boolean, width: string, height: string, unit: string}} SizeDraft */

const SHAPES = [
  ["rectangular", "Rectangle"],
  ["round", "Round"],
  ["hexagonal", "Hexagon, flat at the top"],
  ["pointy", "Hexagon, pointed at the top"],
];
const UNITS = [
  ["mm", "millimetres"],
  ["in", "inches"],
];
const INCH = 25.4;

/** @param {Size} size */
export function sizeLabel({ typed, description, shape }) {
  const words = (/\d/.test(typed) ? "" : typed.replaceAll("-", " ")) || shapeWord(shape, typed);
  return words ? `${words[0].toUpperCase()}${words.slice(1)}, ${description}` : description;
}

/** @param {string} shape @param {string} typed */
function shapeWord(shape, typed) {
  return { round: "round", hexagonal: typed.endsWith("-pointy") ? "pointed hex" : "hex" }[shape];
}

/** @param {Omit<Size, "description">} size @returns {SizeDraft} */
export function sizeDraft({ typed, shape, width, height }) {
  const name = typed.replace(/-landscape$|-pointy$/, "");
  const isHexagon = shape === "hexagonal";
  return {
    shape: isHexagon && height > width ? "pointy" : shape,
    name: state.setup.namedSizes.some((each) => each.typed === name) ? name : "",
    isLandscape: shape === "rectangular" && width > height,
    width: rounded(isHexagon ? Math.min(width, height) : width),
    height: rounded(height),
    unit: "mm",
  };
}

/** @param {number} measure */
function rounded(measure) {
  return String(Math.round(measure * 100) / 100);
}

/** Returns the size as a game file has it. @param {SizeDraft} draft */
export function typedSize({ shape, name, isLandscape, width, height, unit }) {
  const [across, down] = [width, height].map(Number);
  if (shape === "rectangular")
    return name ? name + (isLandscape ? "-landscape" : "") : `${across}x${down}${unit}`;
  const size = name || `${shape === "round" ? "round" : "hex"}:${across}${unit}`;
  return size + (shape === "pointy" ? "-pointy" : "");
}

/** @param {SizeDraft} draft It is changed in place. @param {() => void} redraw
 * @param {string} setting */
export function sizeFields(draft, redraw, setting) {
  /** @param {Partial<SizeDraft>} changes */
  const change = (changes) => {
    Object.assign(draft, changes);
    redraw();
  };
  const shape = draft.shape === "pointy" ? "hexagonal" : draft.shape;
  const named = state.setup.namedSizes.filter((size) => size.shape === shape);
  const sizes = [...named.map((size) => [size.typed, sizeLabel(size)]), ["", "My own measures"]];
  /** @param {string} name */
  const pickSize = (name) => {
    const size = named.find(({ typed }) => typed === name);
    const { width, height, unit } = size ? sizeDraft(size) : draft;
    change({ name, width, height, unit });
  };
  const props = { "data-setting": setting };
  return [
    labelled(
      "Shape",
      menu(SHAPES, draft.shape, (shape) => change({ shape, name: "" }), { id: "piece-shape" }),
    ),
    labelled("Size", menu(sizes, draft.name, pickSize, { id: "piece-size", ...props })),
    draft.name
      ? shape === "rectangular" &&
        checkbox("On its side", draft.isLandscape, (isLandscape) => change({ isLandscape }))
      : measureFields(draft, change),
  ];
}

/** @param {SizeDraft} draft @param {(changes: Partial<SizeDraft>) => void} change */
function measureFields(draft, change) {
  const [min, max] = draft.unit === "in" ? [0.4, 78] : [10, 2000];
  /** @param {string} label @param {"width" | "height"} key */
  const measure = (label, key) => {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => (draft[key] = target.value);
    const props = { type: "number", min, max, step: "any", required: true, oninput };
    return labelled(label, h("input", { ...props, id: `piece-${key}`, value: draft[key] }));
  };
  /** @param {string} unit */
  const convert = (unit) => {
    const [width, height] = [draft.width, draft.height].map((measure) =>
      rounded(Number(measure) * (unit === "in" ? 1 / INCH : INCH)),
    );
    change({ unit, width, height });
  };
  return h(
    "div.row.measures",
    null,
    draft.shape === "rectangular"
      ? [measure("Width", "width"), measure("Height", "height")]
      : measure(draft.shape === "round" ? "Across" : "From side to side", "width"),
    labelled("In", menu(UNITS, draft.unit, convert, { id: "piece-unit" })),
  );
}

/** @param {{title: string, verb: string, size: Size, setting: string, note?: string}} question
 * @param {(typed: string) => unknown} accept */
export function askForSize({ title, verb, size, setting, note }, accept) {
  const draft = sizeDraft(size);
  return openDialog({
    title,
    verb,
    body: (redraw) => [sizeFields(draft, redraw, setting), note && h("p.hint", null, note)],
    accept: () => accept(typedSize(draft)),
  });
}
