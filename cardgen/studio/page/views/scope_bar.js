// Shows which cards a change to the layout will reach, and lets the user choose.

import { h } from "../core/dom.js";
import { setParams } from "../core/router.js";
import { currentCard } from "../core/state.js";
import { conditionSentence } from "../parts/conditions.js";
import { segments } from "../parts/controls.js";
import { popupMenu } from "../parts/popup_menu.js";
import { kindParameter, scopeOf, selectedLayer, selectedLayers } from "../stage/selection.js";

/** @import { Game, Kind, Side } from "../core/types.js" */
/** @import { MenuItem } from "../parts/popup_menu.js" */

/** @param {Game} game @param {Side} side */
export function scopeBar(game, side) {
  const [layer, scope] = [selectedLayer(side), scopeOf(side)];
  const kind = typeof scope === "object" ? scope : side.kinds.at(0);
  const cards = layer?.sharedBy ?? side.sharedBy;
  const isBrief = side.variant || kind;
  const all =
    cards === 1 ? "This layout" : `All ${cards} cards${isBrief ? "" : " with this layout"}`;
  const every = [
    ["layout", side.variant ? `${all}, any shape` : all],
    ...(side.variant ? [["variant", `Only ${side.variant} cards`]] : []),
    ...(kind ? [["kind", `All cards ${whose(kind)}`]] : []),
    ["card", `Only ${currentCard(game).name}${side.hasOtherShapes ? ", this shape" : ""}`],
  ];
  const widest = Math.max(
    0,
    every.findIndex(([key]) => key === layer?.scope),
  );
  const whyNot = "The other cards do not have this element";
  const scopes = every.map((each, index) => (index < widest ? [...each, whyNot] : each));
  const wanted = typeof scope === "object" ? "kind" : scope;
  const [chosen] = every.slice(widest).find(([key]) => key === wanted) ?? every[widest];
  /** @param {string} key */
  const pick = (key) => setParams({ scope: kind && key === "kind" ? kindParameter(kind) : key });
  return h(
    "div.scope",
    { class: `to-${chosen}` },
    h("span", null, "Changes apply to"),
    segments("Scope", scopes, chosen, pick),
    moreChoices(side),
  );
}

/** Names a kind of card, as in "whose type is Spell". @param {Kind} kind */
export function whose({ column, value }) {
  return `whose ${conditionSentence({ [column]: value })}`;
}

/** Offers the card's other kinds, and leads to the selected layer's condition. @param {Side} side */
function moreChoices(side) {
  const hasKinds = side.kinds.length > 1 && selectedLayer(side)?.scope !== "card";
  const hasLayer = selectedLayers(side).length === 1;
  const kinds = (hasKinds ? side.kinds : []).map((kind) => ({
    label: `All cards ${whose(kind)}`,
    run: () => setParams({ scope: kindParameter(kind) }),
  }));
  const condition = { label: "Show this layer only if…", run: openShowMenu };
  /** @returns {MenuItem[]} */
  const items = () => [...kinds, hasKinds && hasLayer && "-", hasLayer && condition];
  return (hasKinds || hasLayer) && popupMenu("other-kinds", "Other kinds of card", items);
}

function openShowMenu() {
  const field = /** @type {HTMLSelectElement | null} */ (document.getElementById("setting-when"));
  field?.focus();
  field?.showPicker?.();
}
