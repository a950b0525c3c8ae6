// Offers what can be designed, and the commands for the layout that is in view.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { setParams } from "../../core/router.js";
import { currentCard } from "../../core/state.js";
import { currentSide } from "../../parts/card.js";
import { section } from "../../parts/controls.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { BOX_FACES, RULES_FACES, designFace, designLayout } from "../faces.js";
import { askWhichCards } from "./card_assignment.js";
import { facesOf, gameLayouts } from "./design.js";
import { askForLinks, askForNewLayout, askToRename, showIncluded } from "./layout_dialogs.js";

/** @import { Game } from "../../core/types.js" */
/** @import { MenuItem } from "../../parts/popup_menu.js" */
/** @import { Design, LayoutSummary } from "./design.js" */

/** @param {Game} game @param {Design | null} design */
export function designChooser(game, design) {
  const { layouts } = gameLayouts();
  const ofCard = layouts.find((each) => each[sideName()].includes(currentCard(game).id));
  const layout = design ? layouts.find(({ name }) => name === design.layout) : ofCard;
  /** @param {string} label @param {string[][]} options */
  const group = (label, options) =>
    h(
      "optgroup",
      { key: label, label },
      options.map(([value, text]) => h("option", { key: value, value }, text)),
    );
  const chooser = h(
    "select",
    {
      id: "design",
      "aria-label": "What to design",
      value: design?.name ?? "",
      onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => open(game, target.value),
    },
    h("option", { value: "" }, ofCard && !design ? `Cards: ${ofCard.name}` : "Cards"),
    group("The box", Object.entries(BOX_FACES)),
    game.hasRules && group("The rules", Object.entries(RULES_FACES)),
    group(
      "Layouts",
      layouts.map(({ name }) => [`layout:${name}`, name]),
    ),
  );
  const face = design && design.name in facesOf(game) ? design.name : undefined;
  const menu = popupMenu("layout-menu", "More for layouts", () => commands(game, layout, face));
  return section("Designing", h("div.row.design", null, chooser, menu));
}

function sideName() {
  return currentSide() === "back" ? "back" : "front";
}

/** Opens a design. A layout that is a whole face or a whole side opens as that.
 * @param {Game} game @param {string} design */
function open(game, design) {
  const { layouts, faces } = gameLayouts();
  const layout = layouts.find(({ name }) => design === `layout:${name}`);
  if (!layout) return designFace(design);
  const side = layout.front.length ? "front" : "back";
  const cards = layout[side];
  if (!cards.length || layout.links.extends) {
    const face = Object.keys(facesOf(game)).find((each) => faces[each] === layout.name);
    return face ? designFace(face) : designLayout(layout.name);
  }
  designFace("");
  setParams({ side, card: cards.includes(currentCard(game).id) ? currentCard(game).id : cards[0] });
}

/** @param {Game} game @param {LayoutSummary | undefined} layout
 * @param {string | undefined} face @returns {MenuItem[]} */
function commands(game, layout, face) {
  /** @param {string} id @param {string} label @param {() => unknown} run @param {string} [setting] */
  const item = (id, label, run, setting) => ({
    label,
    run,
    props: { id: `layout-${id}`, "data-setting": setting },
  });
  const own = layout && [
    !face &&
      item("cards", `Choose the cards with “${layout.name}”…`, () => askWhichCards(game, layout)),
    item("rename", "Rename…", () => askToRename(layout.name)),
    item("links", "What it is based on, and other shapes…", () => askForLinks(layout)),
    item("delete", "Delete", () => edit("delete_layout", { layout: layout.name })),
  ];
  return [
    item("new", "New layout…", () => askForNewLayout(layout?.name, face), "layouts"),
    Boolean(own) && "-",
    ...(own ?? []),
    "-",
    item("files", "Layouts from another game…", showIncluded),
  ];
}
