// Lists the game's pictures. It is the place to replace one on every card that shows it.

import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { resource } from "../core/fetch_cache.js";
import { navigate } from "../core/router.js";
import { shownView } from "../core/state.js";
import { button, hint, plural } from "../parts/controls.js";
import { dropLabel, dropZone, isSingleFile } from "../parts/drop_zone.js";
import { PICTURES, fileName, withChosenFile } from "../parts/file_picker.js";

/** @import { Game } from "../core/types.js" */

// Counting draws every card, which would be in the way of a run of edits.
const COUNT_OPTIONS = { slow: true, delay: 300 };
const BATCH_LABEL = "Each replaces the picture that it is named after";

/** @param {Game} game */
export function pictureList(game) {
  const pictures = listedPictures(game);
  const zone = dropZone("pictures", replaceByName);
  const manage = () => navigate({ tab: "game", topic: "pictures" });
  return h(
    "section",
    { id: "pictures", ...zone.props },
    h("h2", null, "The game’s pictures"),
    pictures.length > 0 && [
      hint("Click one, or drop a file on it, to replace it wherever it shows."),
      h("div.named-art", null, pictures.map(listedPicture)),
    ],
    h(
      "p",
      null,
      button("Add or rename pictures and icons", manage, { id: "all-pictures", class: "link" }),
    ),
    zone.isOver && dropLabel(BATCH_LABEL),
  );
}

/** Returns the named pictures, and then the files that layouts give. The counts come later.
 * @param {Game} game @returns {{source: string, cards?: number}[]} */
export function listedPictures(game) {
  /** @type {{source: string, cards: number}[]} */
  const counted = resource("/api/pictures", {}, COUNT_OPTIONS).value ?? [];
  const counts = new Map(counted.map(({ source, cards }) => [source, cards]));
  const files = [...counts.keys()].filter((source) => /[./]/.test(source));
  const sources = new Set([...game.art, ...files]);
  return [...sources].map((source) => ({ source, cards: counts.get(source) }));
}

/** @param {number | undefined} cards */
export function cardCount(cards) {
  return cards === undefined ? "…" : cards ? plural(cards, "card") : "not on cards";
}

/** @param {string | undefined} source */
export function artThumbnail(source) {
  return h("live-picture.thumbnail", {
    subject: source,
    src: urlOf("/api/art", { ...shownView(), source, pixels: 120 }),
  });
}

/** @param {File[]} files */
function replaceByName(files) {
  return edit("replace_listed_pictures", {}, { files });
}

/** @param {{source: string, cards?: number}} picture */
function listedPicture({ source, cards }) {
  /** @param {File} file */
  const replace = (file) => edit("replace_named_art", { name: source }, { file });
  const zone = dropZone(`art ${source}`, (files) =>
    isSingleFile(files) ? replace(files[0]) : replaceByName(files),
  );
  const name = fileName(source);
  const count = cardCount(cards);
  return button(
    [
      artThumbnail(source),
      h("span", null, name),
      h("small", null, count),
      zone.isOver &&
        dropLabel(
          zone.isBatch ? "Each by its name" : `${name}, ${cards ? `on ${count}` : "everywhere"}`,
        ),
    ],
    () => withChosenFile(PICTURES, replace),
    { id: `art-${source}`, class: "bare", title: `Replace ${name}`, ...zone.props },
  );
}
