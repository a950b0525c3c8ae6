// Shows the tools for several selected layers, and those that line up even one.

import { actionButton, actionLabel, isEnabled, runAction } from "../actions.js";
import { h } from "../core/dom.js";
import { button, hint, plural, section } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { selectedLayers } from "../stage/selection.js";

/** @import { ActionName, Target } from "../actions.js" */
/** @import { Game, Layer, Side } from "../core/types.js" */

/** @type {ActionName[]} */
const ALIGNMENTS = [
  "alignLeft",
  "alignCentre",
  "alignRight",
  "alignTop",
  "alignMiddle",
  "alignBottom",
];

/** Stands in for the settings while several layers are selected.
 * @param {Game} game @param {Side} side */
export function arrangePanel(game, side) {
  const layers = selectedLayers(side);
  const target = { game, side, layer: layers[0] };
  const title = h("h3", null, icon("group"), plural(layers.length, "layer"));
  return h(
    "div.inspector",
    { id: "arrange" },
    h(
      "section",
      { key: "about" },
      h(
        "div.title",
        null,
        title,
        actionButton("duplicate", target),
        actionButton("delete", target),
      ),
      hint(layers.map(({ name }) => name).join(", ")),
      h("div.row", null, textButton("group", target)),
    ),
    section("Line up", alignButtons(target)),
    section(
      "Space evenly",
      h("div.row", null, textButton("spaceAcross", target), textButton("spaceDown", target)),
      !isEnabled("spaceAcross", target) && hint("This takes three layers or more."),
    ),
  );
}

/** Returns the buttons that line one layer up with its group, or with the safe area.
 * @param {Game} game @param {Side} side @param {Layer} layer */
export function alignRow(game, side, layer) {
  const target = { game, side, layer };
  const label = h("span.hint", null, layer.parent ? "In its group" : "On the card");
  return isEnabled("alignLeft", target) && h("div.row", null, label, alignButtons(target));
}

/** @param {Target} target */
function alignButtons(target) {
  const buttons = ALIGNMENTS.map((name) => actionButton(name, target));
  return h("div.aligners", { role: "group", "aria-label": "Line up" }, buttons);
}

/** @param {ActionName} name @param {Target} target */
function textButton(name, target) {
  return button(actionLabel(name, target), () => runAction(name, target), {
    id: `arrange-${name}`,
    "aria-disabled": !isEnabled(name, target),
  });
}
