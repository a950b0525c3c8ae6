// Lists the game's pictures, and replaces one wherever it is shown.

import { urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { edit } from "../core/edits.js";
import { shownView } from "../core/state.js";
import { button, hint, section } from "../parts/controls.js";
import { PICTURES, dropTarget, withChosenFile } from "../parts/file_picker.js";

/** @import { Game } from "../core/types.js" */

/** @param {Game} game */
export function pictureList(game) {
  return (
    game.art.length > 0 &&
    section(
      "Named pictures",
      hint("Click one, or drop a file on it, to replace it wherever it is shown."),
      h("div.named-art", null, game.art.map(namedPicture)),
    )
  );
}

/** @param {string | undefined} source */
export function artThumbnail(source) {
  return h("live-picture.thumbnail", {
    subject: source,
    src: urlOf("/api/art", { ...shownView(), source, pixels: 120 }),
  });
}

/** @param {string} name */
function namedPicture(name) {
  /** @param {File} file */
  const replace = (file) => edit("replace_named_art", { name }, { file });
  const props = {
    id: `art-${name}`,
    class: "bare",
    title: `Replace ${name}`,
    ...dropTarget(([file]) => replace(file)),
  };
  return button(
    [artThumbnail(name), h("span", null, name)],
    () => withChosenFile(PICTURES, replace),
    props,
  );
}
