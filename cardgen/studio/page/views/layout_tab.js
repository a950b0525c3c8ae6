// Shows the Layout tab: layers on the left, the card in the middle, and settings on the right.

import { handleLayoutKey, keyHints } from "../actions.js";
import { h } from "../core/dom.js";
import { viewLoaded } from "../core/fetch_cache.js";
import { setParams } from "../core/router.js";
import { currentCard, deckOf, state } from "../core/state.js";
import { cardStepper } from "../parts/card.js";
import { columnOptions } from "../parts/column_headings.js";
import { actionMenu, button, hint } from "../parts/controls.js";
import { pickIcon } from "../parts/icon_picker.js";
import { icon } from "../parts/icons.js";
import { layoutStage, zoomButtons } from "../stage/layout_stage.js";
import { editElement, selectedLayer, selectedLayers, sideInView } from "../stage/selection.js";
import { editWords } from "../stage/text_editing.js";
import { arrangePanel } from "./arrange_panel.js";
import { inspector } from "./inspector.js";
import { layerList } from "./layer_list.js";
import { designInView, sideOf } from "./layouts/design.js";
import { designChooser } from "./layouts/design_chooser.js";
import { designTools, reachStrip, withoutLayout } from "./layouts/design_panes.js";
import { askForPicture } from "./picture_setting.js";
import { scopeBar } from "./scope_bar.js";

/** @import { Game, Side } from "../core/types.js" */

// Columns that panning and zooming have added.
const FRAMING_COLUMN = /_(across|down|zoom)$/;

/** What the tab has last shown, which its keys work on. @type {{game: Game, side: Side | null} | null} */
let shown = null;

// The keys work wherever the focus is, as on the button that has just turned the card over.
addEventListener("keydown", async (event) => {
  // A paste that comes hard on a change of card must go to the new one.
  const isLoading = shown && shown.side?.card !== currentCard(shown.game).key;
  if (isLoading && document.getElementById("zoom-to-fit")) await viewLoaded();
  if (shown?.side && document.getElementById("layers"))
    handleLayoutKey(event, shown.game, shown.side);
});

/** @param {Game} whole */
export function layoutTab(whole) {
  const design = designInView(whole);
  if (design && !design.layout) return withoutLayout(whole, design);
  const game = design?.game ?? whole;
  const side = sideOf(design, sideInView(game));
  shown = { game, side };
  const longest = button("Longest text", () => setParams({ card: side?.longest ?? "" }), {
    id: "longest",
    title: "Go to the card with the most text",
  });
  const keys = [
    ...keyHints("nudge", "resize", "turn"),
    "Alt while dragging stops snapping",
    ...keyHints("editWords"),
  ].join(" · ");
  return [
    h(
      "aside.panel.left",
      { key: "layers", "aria-label": "Layers" },
      designChooser(whole, design),
      side && layersPanel(game, side),
    ),
    h(
      "div.work",
      null,
      h(
        "div.toolbar",
        null,
        design ? designTools(whole, design) : [cardStepper(game), longest],
        zoomButtons(),
      ),
      design ? reachStrip(whole, design) : side && scopeBar(game, side),
      layoutStage(game, side),
      hint(
        side && selectedLayer(side)
          ? keys
          : `Click anything ${design ? "" : "on the card "}to select it, and drag to move it. Shift + click adds more.`,
      ),
    ),
    h(
      "aside.panel",
      { "data-scroll": "inspector", "aria-label": "Settings" },
      side && (selectedLayers(side).length > 1 ? arrangePanel : inspector)(game, side),
    ),
  ];
}

/** Lists a side's elements, uppermost first, under the buttons that add more.
 * @param {Game} game @param {Side} side */
function layersPanel(game, side) {
  const chosen = selectedLayers(side).length > 1 ? undefined : selectedLayer(side);
  const hasRoom = chosen?.type === "group" && (!chosen.solid || chosen.settings.stack);
  const group = hasRoom && chosen.copies.length ? chosen : null;
  /** @param {{kind: string, column?: string, source?: string}} values @param {File} [file] */
  const add = async (values, file) => {
    if (!(await editElement("add", side, group?.id ?? "", values, { file }))) return;
    // A column's text has its words already, and a stray key must not replace a card's cell.
    if (values.kind === "text" && !values.column) editWords();
    else document.getElementById("stage")?.focus();
  };
  /** @param {{id: string} | null} chosen */
  const addIcon = async (chosen) => {
    if (chosen && (await editElement("add_icon_layer", side, group?.id ?? "", { icon: chosen.id })))
      document.getElementById("stage")?.focus();
  };
  const addPicture = async () => {
    const chosen = await askForPicture();
    if (chosen instanceof File) await add({ kind: "image" }, chosen);
    else if (typeof chosen === "string") await add({ kind: "image", source: chosen });
    else await addIcon(chosen);
  };
  const kinds = state.setup.newElements.map((kind) =>
    button(
      [icon(kind), state.setup.elements[kind].title],
      () => (kind === "image" ? addPicture() : add({ kind })),
      { id: `add-${kind}`, "data-setting": `${kind}.type` },
    ),
  );
  const newIcon = button([icon("smile"), "Icon"], () => pickIcon().then(addIcon), {
    id: "add-icon",
  });
  const columns = deckOf(game, currentCard(game)).columns.filter(
    (name) => !FRAMING_COLUMN.test(name),
  );
  const fromColumn = actionMenu(
    "Text from a column…",
    columnOptions(columns),
    (column) => add({ kind: "text", column }),
    {
      id: "add-column",
      "aria-label": "Add text from a column",
    },
  );
  return [
    h(
      "section",
      { key: "add" },
      h("h2", null, group ? `Add to “${group.name}”` : "Add"),
      h("div.kinds", null, kinds.toSpliced(2, 0, newIcon)),
      fromColumn,
    ),
    layerList(side),
  ];
}
