// Shows one card large, with the controls for the pictures on it.

import { handleKey, keyHints, runAction } from "../actions.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { navigate } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, state } from "../core/state.js";
import { cardStepper, currentSide, guideSwitches } from "../parts/card.js";
import { button, hint, labelled, pickerField, section } from "../parts/controls.js";
import { diagnosticList, diagnosticsOn } from "../parts/diagnostics.js";
import { PICTURES, dropTarget, fileName, withChosenFile } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import {
  MAX_ZOOM,
  chosenPicture,
  minZoom,
  pictureStage,
  saveFraming,
  showFraming,
  zoomOf,
} from "../stage/picture_stage.js";
import { dropPicture, imageAt, picturesOn, replacePicture } from "../stage/picture_drop.js";
import { select, sideInView } from "../stage/selection.js";
import { artThumbnail } from "./picture_list.js";
import { swatch } from "./theme_panel.js";

/** @import { Game, Image, Side } from "../core/types.js" */

/** @param {Game} game */
export function closeUp(game) {
  const [card, { editable }] = [currentCard(game), state.setup];
  const side = editable ? sideInView(game) : null;
  const close = () => {
    focusSoon(`front-${card.id}`);
    navigate({ close: "" });
  };
  const target = { game, side: side ?? undefined };
  const keys = [
    "← → other cards",
    ...keyHints("flipCard"),
    ...(editable ? keyHints("panPicture", "zoomPicture") : []),
    "Esc goes back",
  ];
  const props = {
    role: "application",
    "aria-label": `${card.name}, ${currentSide()}`,
    onkeydown: (/** @type {KeyboardEvent} */ event) => void handleKey(event, "card", target),
    onclick: editable ? undefined : () => runAction("flipCard", target),
  };
  const diagnostics = diagnosticsOn(card);
  const escape = {
    onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Escape" && close()),
  };
  return [
    h(
      "div.work",
      { key: "close-up", ...escape },
      h(
        "div.toolbar",
        null,
        button([icon("back"), "All cards"], close, { id: "all-cards" }),
        cardStepper(game),
        guideSwitches(),
      ),
      h("div.stage-room", null, pictureStage(game, side, props)),
      hint(keys.join(" · ")),
    ),
    (editable || diagnostics.length > 0) &&
      h(
        "aside.panel",
        { key: "pictures", ...escape },
        side && picturesPanel(game, side),
        diagnostics.length > 0 && section("On this card", diagnosticList(diagnostics)),
      ),
  ];
}

/** @param {Game} game @param {Side} side */
function picturesPanel(game, side) {
  const colors = game.colors.filter(({ name }) => side.colors.includes(name));
  const [chosen, all] = [chosenPicture(side), picturesOn(side)];
  /** @param {Image} layer */
  const item = (layer) => {
    const isChosen = layer.picture.source === chosen?.picture.source;
    const props = {
      id: `picture-${layer.id}-${layer.picture.copies[0]}`,
      class: "bare",
      "aria-pressed": isChosen,
      ...dropTarget(([file]) => replacePicture(side, layer, file)),
    };
    return button(
      [thumbnail(layer), h("span", null, nameOf(layer))],
      () => select(layer.id, layer.picture.copies[0]),
      props,
    );
  };
  const add = () => withChosenFile(PICTURES, (file) => dropPicture(side, file));
  return [
    side.side === "back" && wholeBack(side),
    chosen && section("Picture", framing(side, chosen)),
    !all.length &&
      side.side === "front" &&
      section(
        "Picture",
        hint("This card has none yet."),
        button("Add a picture…", add, { class: "primary wide" }),
      ),
    colors.length > 0 &&
      section(
        "Colours on this side",
        hint("A colour changes on every card that has it."),
        h("div.swatches", null, colors.map(swatch)),
      ),
    all.length > 1 && section("All pictures on this side", h("div.named-art", null, all.map(item))),
  ];
}

/** @param {Image} layer */
function thumbnail({ picture }) {
  return picture.file ? artThumbnail(picture.source) : h("span.thumbnail", null, icon("image"));
}

/** @param {Image} layer */
function nameOf({ picture }) {
  return picture.file ? fileName(picture.file) : "No picture yet";
}

/** @param {Side} side */
function wholeBack(side) {
  /** @param {string} scope */
  const replace = (scope) =>
    withChosenFile(PICTURES, (file) =>
      edit("replace_back", { at: { card: side.card, side: "back", scope } }, { file }),
    );
  return section(
    "The whole back",
    hint("Drop a picture on the card, or choose one."),
    button("A picture for every back…", () => replace("layout"), {
      id: "replace-back",
      class: "primary wide",
    }),
    button("For this card’s back only…", () => replace("card"), { class: "wide" }),
  );
}

/** @param {Side} side @param {Image} layer */
function framing(side, layer) {
  const { area, file } = layer.picture;
  const replace = () => withChosenFile(PICTURES, (chosen) => replacePicture(side, layer, chosen));
  const isWholeBack = side.side === "back" && side.elements.length === 1;
  const crop = () =>
    edit("set_settings", { at: imageAt(side, layer), values: { fit: "cover", box: "bleed" } });
  const slider = pickerField("range", zoomOf(layer), () => saveFraming(side), {
    id: "zoom",
    min: minZoom(layer),
    max: MAX_ZOOM,
    step: 0.01,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      showFraming(layer, { zoom: target.valueAsNumber }),
  });
  return [
    h(
      "div.picture",
      null,
      thumbnail(layer),
      h("div", null, h("strong", null, nameOf(layer)), resolution(layer)),
    ),
    !isWholeBack &&
      button(file ? "Replace this picture…" : "Choose a picture…", replace, {
        id: "replace-picture",
        class: side.side === "front" ? "primary wide" : "wide",
      }),
    layer.settings.fit === "card" && [
      hint("It is used whole, as a finished card."),
      !layer.picture.varies && button("Zoom and crop it instead", crop, { class: "wide" }),
    ],
    area && [
      labelled(
        "Zoom",
        h("span.row", null, slider, h("output", null, `${Math.round(zoomOf(layer) * 100)}%`)),
      ),
      hint("Drag the picture on the card to choose the part that shows."),
    ],
  ];
}

/** Shows the dpi at which a picture prints, at the zoom that is being tried.
 * @param {Image} layer */
export function resolution(layer) {
  const { dpi, lowestDpi = 0, file, zoom = 1 } = layer.picture;
  if (!dpi) return file && h("p.resolution", { id: "resolution" }, "A drawing: sharp at any size");
  const now = Math.round((dpi * zoom) / zoomOf(layer));
  const [quality, verdict] =
    now < lowestDpi
      ? ["warning", "it will look blurred"]
      : ["", now < 300 ? "good enough" : "sharp"];
  return h(
    "p.resolution",
    { id: "resolution", class: quality },
    `Prints at ${now} dpi: ${verdict}`,
  );
}
