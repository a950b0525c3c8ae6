// Shows one card large, with the controls for its own picture.

import { handleKey, keyHints, runAction } from "../actions.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { navigate } from "../core/router.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { currentCard, state } from "../core/state.js";
import { cardStepper, currentSide, guideSwitches } from "../parts/card.js";
import { lackingParts } from "../parts/card_extras.js";
import { button, hint, labelled, pickerField, plural, section } from "../parts/controls.js";
import { diagnosticList, diagnosticsOn } from "../parts/diagnostics.js";
import { PICTURES, fileName, withChosenFile } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import {
  MAX_ZOOM,
  minZoom,
  pictureStage,
  saveFraming,
  showFraming,
  zoomOf,
} from "../stage/picture_stage.js";
import { illustrationOn, imageAt, placePicture, replaceBack } from "../stage/picture_drop.js";
import { sideInView } from "../stage/selection.js";
import { cardIconButton } from "./card_icons.js";
import { artThumbnail } from "./picture_list.js";
import { sideColorsSection } from "./colors_panel.js";

/** @import { Game, Image, Side } from "../core/types.js" */

/** @param {Game} game */
export function closeUp(game) {
  const [card, { editable }] = [currentCard(game), state.setup];
  const side = editable ? sideInView(game) : null;
  const close = () => {
    focusSoon(`front-${card.id}`);
    navigate({ close: "" });
  };
  // The last card's side stands in while this one's loads, and no key may frame that.
  const target = { game, side: side?.card === card.key ? side : undefined };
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
        editable && card.lacks && section("Still to add", lackingParts(card)),
        side && picturesPanel(game, side),
        diagnostics.length > 0 && section("On this card", diagnosticList(diagnostics)),
      ),
  ];
}

/** @param {Game} game @param {Side} side */
function picturesPanel(game, side) {
  const own = illustrationOn(side);
  const choose = () => withChosenFile(PICTURES, (file) => placePicture(side.card, file));
  const verb = !own ? "Add a" : own.picture.file ? "Replace this" : "Choose a";
  const replace = side.side === "front" && [
    button(`${verb} picture…`, choose, { id: "replace-picture", class: "primary wide" }),
    cardIconButton(currentCard(game)),
    side.illustration?.isRemovable &&
      button("Remove its own picture", () => edit("remove_picture", { card: side.card }), {
        id: "remove-picture",
        class: "wide",
      }),
  ];
  return [
    side.side === "back" && wholeBack(side),
    own && section("Picture", summary(own), replace, framing(side, own)),
    !own && replace && section("Picture", hint("This card shows none of its own."), replace),
    sideColorsSection(game, currentCard(game), side),
  ];
}

/** @param {Image} layer */
function summary(layer) {
  const { file, source } = layer.picture;
  return h(
    "div.picture",
    null,
    file ? artThumbnail(source) : h("span.thumbnail", null, icon("image")),
    h("div", null, h("strong", null, file ? fileName(file) : "No picture yet"), resolution(layer)),
  );
}

/** @param {Side} side */
function wholeBack(side) {
  /** @param {"card" | "layout"} scope */
  const replace = (scope) =>
    withChosenFile(PICTURES, (file) => replaceBack(side.card, scope, file));
  const whose = side.commonBacks
    ? `This is the common back, on ${plural(side.commonBacks, "card")}.`
    : "This card has a back of its own.";
  return section(
    "The whole back",
    hint(`${whose} A picture for every back leaves cards’ own backs as they are.`),
    button("A picture for every back…", () => replace("layout"), {
      id: "replace-back",
      class: "primary wide",
    }),
    button("For this card’s back only…", () => replace("card"), {
      id: "replace-own-back",
      class: "wide",
    }),
  );
}

/** @param {Side} side @param {Image} layer */
function framing(side, layer) {
  const { area, onCard } = layer.picture;
  const at = imageAt(side, layer);
  if (onCard) {
    const crop = () => edit("frame", { at, zoom: 1, by: [0, 0] });
    return [
      h("p.hint", { id: "crop" }, describeFit(onCard)),
      button("Zoom and crop it instead", crop, { id: "start-crop", class: "wide" }),
    ];
  }
  if (!area) return null;
  const slider = pickerField("range", zoomOf(layer), saveFraming, {
    id: "zoom",
    min: minZoom(layer),
    max: MAX_ZOOM,
    step: 0.01,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      showFraming(side, layer, { zoom: target.valueAsNumber }),
  });
  const shown = [2, 3].map((axis) => Math.min(1, layer.copies[0].box[axis] / area[axis]));
  const lost = Math.round(100 * (1 - shown[0] * shown[1]));
  return [
    labelled(
      "Zoom",
      h("span.row", null, slider, h("output", null, `${Math.round(zoomOf(layer) * 100)}%`)),
    ),
    h(
      "p.hint",
      { id: "crop" },
      lost > 0 && `${lost}% of it is cropped. `,
      "Drag it on the card to choose the part that shows. Once it is clicked, the wheel zooms.",
    ),
    layer.settings.fit === "card" &&
      button("Use it as a finished card", () => edit("unframe", { at }), { class: "wide" }),
  ];
}

/** @param {NonNullable<Image["picture"]["onCard"]>} fit */
function describeFit({ isExtended, bleed }) {
  if (isExtended) return "It is not the shape of the card, so its edges are drawn out to fill it.";
  if (bleed) return `${bleed} mm at each edge is taken as bleed, and is cut off.`;
  return "It is used whole, as a finished card.";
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
