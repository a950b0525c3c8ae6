// Shows what a picture that is dragged over a card will replace, and replaces it.

import { errorMessage, getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { params } from "../core/router.js";
import { chosenView, deckOf, showMessage } from "../core/state.js";
import { plural } from "../parts/controls.js";
import { askToChoose, openDialog } from "../parts/dialog.js";
import { dropLabel, dropZone, isSingleFile } from "../parts/drop_zone.js";
import { pointOnStage, pointsOf } from "./geometry.js";
import { overlay } from "./overlay.js";
import { editElement, select, selectedLayer } from "./selection.js";

/** @import { Card, Deck, Game, Image, Side } from "../core/types.js" */

export const BATCH_LABEL = "Each picture goes to the card that it is named after";

/** Returns the picture of the selected layer. On a chart of the deck, each copy has its own.
 * @param {Side} side @returns {Image | undefined} */
export function selectedImage(side) {
  const layer = selectedLayer(side);
  const picture =
    layer?.pictures.find(({ copies }) => copies.includes(Number(params.copy))) ??
    layer?.pictures[0];
  return (
    layer && picture && { ...layer, picture, copies: picture.copies.map((at) => layer.copies[at]) }
  );
}

/** Returns the card's own picture, as the editor has chosen it. @param {Side} side
 * @returns {Image | undefined} */
export function illustrationOn({ elements, illustration }) {
  const layer = elements.find(({ id }) => id === illustration?.element);
  const copies = illustration?.place ? [illustration.place] : [];
  return layer && { ...layer, picture: layer.pictures[0] ?? { copies: [] }, copies };
}

/** Returns the `at` argument of an edit to a picture. @param {Side} side @param {Image} image */
export function imageAt(side, { id, picture }) {
  return { card: side.card, side: side.side, element: id, copy: picture.copies[0] };
}

/** @param {Side} side @param {Image} image @param {File} file @param {string | object} scope */
export function replacePicture(side, image, file, scope) {
  return edit("replace_picture", { at: { ...imageAt(side, image), scope } }, { file });
}

/** @param {string} card Its key. @param {"card" | "layout"} scope @param {File} file */
export function replaceBack(card, scope, file) {
  return edit("replace_back", { at: { card, side: "back", scope } }, { file });
}

/** @param {string} card Its key. @param {File} file @param {number[]} [centre] For a new layer. */
export async function placePicture(card, file, centre) {
  const result = await edit("place_picture", { card, centre }, { file });
  if (result?.element && (params.close || params.tab)) select(result.element);
}

/** Puts each file on the card that it is named after. @param {File[]} files */
export function placeByName(files) {
  return edit("place_pictures", {}, { files });
}

/**
 * Returns the properties with which a picture of a card takes drops, and the marks to draw on it.
 * @param {Game} game @param {Card} card @param {string} sideName
 * @param {{isCommonBack?: boolean}} [options] True for the tile that stands for the common back.
 */
export function cardDrop(game, card, sideName, { isCommonBack = false } = {}) {
  const query = { card: card.key, side: sideName };
  /** @param {File[]} files @param {DragEvent} event */
  const take = async (files, event) => {
    if (!isSingleFile(files)) return placeByName(files);
    if (isCommonBack) return replaceBack(card.key, "layout", files[0]);
    const centre = droppedAt(event, deckOf(game, card));
    try {
      return await dropOn(
        card,
        await getJson("/api/side", { ...chosenView(), ...query }),
        files[0],
        centre,
      );
    } catch (error) {
      return showMessage(errorMessage(error));
    }
  };
  const { props, isOver, isBatch } = dropZone(`${sideName} ${card.key}`, take);
  if (!isOver) return { props, marks: null };
  // Several files may leave this very card as it is, so it gets no outline.
  if (isBatch) return { props: { ...props, "data-over": null }, marks: dropLabel(BATCH_LABEL) };
  /** @type {Side | null} */
  const side = resource("/api/side", query, { subject: sideName }).value;
  if (side?.card !== card.key) return { props, marks: null };
  const [deck, place] = [deckOf(game, card), sideName === "front" && side.illustration?.place];
  const outline = place && h("polygon.drop-target", { points: pointsOf(place) });
  const label = dropLabel(targetName(card, side, isCommonBack));
  return { props, marks: [outline && overlay(deck, outline), label] };
}

/** @param {Card} card @param {Side} side @param {boolean} isCommonBack */
function targetName({ name }, { side, illustration, commonBacks }, isCommonBack) {
  if (side === "front")
    return illustration ? `${name}’s picture` : `A new picture, on ${name} only`;
  if (isCommonBack) return `The common back, on ${plural(commonBacks, "card")}`;
  return commonBacks ? `The common back, or only ${name}’s` : `${name}’s own back`;
}

/** Returns where on the Layout tab's canvas a drop was, as shares of the card's width and height.
 * @param {DragEvent} event @param {Deck} deck */
function droppedAt(event, deck) {
  if (!(event.target instanceof Element && event.target.closest(".zoomable #stage"))) return;
  const { x, y } = pointOnStage(event, deck);
  return [x / deck.width, y / deck.height];
}

/** @param {Card} card @param {Side} side @param {File} file @param {number[]} [centre] */
async function dropOn(card, side, file, centre) {
  if (side.isFace) return editElement("add", side, "", { kind: "image", centre }, { file });
  if (side.side === "back") {
    const scope = side.commonBacks ? await askWhoseBack(card, side) : "card";
    return scope && replaceBack(card.key, scope, file);
  }
  if (side.illustration || (await askToAdd(card, file))) await placePicture(card.key, file, centre);
}

/** @param {Card} card @param {File} file */
function askToAdd({ name }, file) {
  return openDialog({
    title: `Add a picture to ${name}?`,
    verb: "Add the picture",
    body: () => [
      h(
        "p",
        null,
        `This card shows no picture of its own. ${file.name} can be added to it, and you can move and resize it under Layout. No other card changes.`,
      ),
      h(
        "p.hint",
        null,
        "To replace a symbol on every card, use “The game’s pictures”, beside the deck.",
      ),
    ],
    accept: () => true,
  });
}

/** @param {Card} card @param {Side} side */
function askWhoseBack({ name }, { commonBacks }) {
  return askToChoose(
    "Whose back is it?",
    [
      ["layout", `The common back, on ${plural(commonBacks, "card")}`],
      ["card", `Only ${name}’s`],
    ],
    "Replace the back",
  );
}
