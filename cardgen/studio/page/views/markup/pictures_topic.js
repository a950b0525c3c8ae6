// Shows the game's pictures under Game, where they are added, named, replaced and removed.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { params, setParams } from "../../core/router.js";
import { searchFor } from "../../core/search.js";
import { redraw } from "../../core/state.js";
import { button, hint } from "../../parts/controls.js";
import { dropLabel, dropZone } from "../../parts/drop_zone.js";
import { PICTURES, chooseFiles, fileName } from "../../parts/file_picker.js";
import { pickIcon } from "../../parts/icon_picker.js";
import { icon } from "../../parts/icons.js";
import { iconsForCardsButton } from "../card_icons.js";
import { artThumbnail, cardCount, listedPictures } from "../picture_list.js";
import { pictureDetails } from "./picture_details.js";

/** @import { Game } from "../../core/types.js" */

const FEW_PICTURES = 16;
let search = "";
/** The names that were last shown. @type {string[]} */
let lastNames = [];

/** @param {Game} game */
export function picturesTopic(game) {
  followRename(game.art);
  const all = listedPictures(game);
  const hasSearch = all.length > FEW_PICTURES;
  const isFound = searchFor(hasSearch ? search : "");
  const shown = all.filter(({ source }) => source === params.picture || isFound([source]));
  const zone = dropZone("new pictures", addPictures);
  const choose = async () => addPictures(await chooseFiles(PICTURES, true));
  return h(
    "section.pictures",
    { id: "named-pictures", ...zone.props },
    h(
      "div.row.wraps",
      null,
      button([icon("add"), "Add pictures…"], choose, {
        id: "add-pictures",
        class: "primary",
        "data-setting": "art.x.src",
      }),
      button([icon("smile"), "Find an icon…"], addIcon, { id: "find-icon" }),
      iconsForCardsButton(),
      hint("Or drop or paste pictures here."),
      hasSearch && searchField(),
    ),
    hint("Each can stand in any text as an icon: type a colon there, or click “Icon”."),
    h(
      "div.picture-tiles",
      null,
      shown.flatMap((picture) => [
        tile(picture),
        picture.source === params.picture && pictureDetails(game, picture.source),
      ]),
    ),
    zone.isOver && dropLabel("Add to the game’s pictures"),
  );
}

/** Keeps a picture open under its new name, which is in the old one's place.
 * @param {string[]} names */
function followRename(names) {
  const now = names[lastNames.indexOf(params.picture)];
  const isRenamed = now && names.length === lastNames.length && !lastNames.includes(now);
  if (isRenamed) setParams({ picture: now });
  lastNames = names;
}

function searchField() {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    search = target.value;
    redraw();
  };
  const label = "Find a picture";
  const props = { type: "search", placeholder: label, "aria-label": label, value: search, oninput };
  return h("input.at-end", props);
}

/** @param {File[]} files */
async function addPictures(files) {
  const name = files.length > 0 && (await edit("add_art", {}, { files }))?.element;
  if (name && params.topic === "pictures") setParams({ picture: name });
}

async function addIcon() {
  const chosen = await pickIcon();
  const name = chosen && (await edit("add_icon", { icon: chosen.id }))?.element;
  if (name && params.topic === "pictures") setParams({ picture: name });
}

/** @param {{source: string, cards?: number}} picture */
function tile({ source, cards }) {
  const isOpen = source === params.picture;
  return button(
    [
      artThumbnail(source),
      h("span", null, fileName(source).replace(".svg#", " · ")),
      h("small", null, cardCount(cards)),
    ],
    () => setParams({ picture: isOpen ? "" : source }),
    { id: `picture-${source}`, class: "bare", "aria-expanded": isOpen },
  );
}

addEventListener("paste", (event) => {
  const files = [...(event.clipboardData?.files ?? [])];
  if (!files.length || !document.getElementById("named-pictures")) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  addPictures(files);
});
