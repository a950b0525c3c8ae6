// The layout editor: layers on the left, the card in the middle, settings on the right.

import { h } from "../core/dom.js";
import { currentCard } from "../core/game.js";
import { choose } from "../core/place.js";
import { cardStepper } from "../parts/card.js";
import { button, hint, segments } from "../parts/controls.js";
import { layoutStage } from "../stage/layout_stage.js";
import { scopeOf, selectedLayer, sideInView } from "../stage/selection.js";
import { inspector } from "./inspector.js";
import { layersPanel } from "./layers_panel.js";

/** @import { Game, Side } from "../core/types.js" */

/** @param {Game} game */
export function layoutTab(game) {
  const side = sideInView(game);
  const longest = button("Longest text", () => choose({ card: side?.longest ?? "" }), {
    id: "longest",
    title: "Go to the card with the most text",
  });
  const keys =
    "Arrows nudge · Alt + arrows resize · [ and ] turn · Alt while dragging stops snapping · Double-click goes into a group";
  return [
    h(
      "aside.panel.left",
      { key: "layers", "aria-label": "Layers" },
      side && layersPanel(game, side),
    ),
    h(
      "div.work",
      null,
      h("div.toolbar", null, cardStepper(game), longest),
      side && scopeBar(game, side),
      h("div.stage-room", null, layoutStage(game, side)),
      hint(
        side && selectedLayer(side)
          ? keys
          : "Click anything on the card to select it, and drag to move it.",
      ),
    ),
    h(
      "aside.panel",
      { "data-scroll": "inspector", "aria-label": "Settings" },
      side && inspector(game, side),
    ),
  ];
}

/** @param {Game} game @param {Side} side */
function scopeBar(game, side) {
  const layer = selectedLayer(side);
  const cards = layer?.sharedBy ?? side.sharedBy;
  const all =
    cards === 1 ? "This layout" : `All ${cards} cards${side.variant ? "" : " with this layout"}`;
  const every = [
    ["layout", side.variant ? `${all}, any shape` : all],
    ...(side.variant ? [["variant", `Only ${side.variant} cards`]] : []),
    ["card", `Only ${currentCard(game).name}${side.hasOtherShapes ? ", this shape" : ""}`],
  ];
  const widest = Math.max(
    0,
    every.findIndex(([key]) => key === layer?.onlyOn),
  );
  const whyNot = "The other cards do not have this element";
  const scopes = every.map((scope, index) => (index < widest ? [...scope, whyNot] : scope));
  const [chosen] = every.slice(widest).find(([key]) => key === scopeOf(side)) ?? every[widest];
  return h(
    "div.scope",
    { class: `to-${chosen}` },
    h("span", null, "Changes apply to"),
    segments("Scope", scopes, chosen, (scope) => choose({ scope })),
  );
}
