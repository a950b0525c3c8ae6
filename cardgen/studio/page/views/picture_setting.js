// Builds the button that shows an element's picture, and the dialog in which another is chosen.

import { getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { searchFor } from "../core/search.js";
import { shownView } from "../core/state.js";
import { button, hint } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { PICTURES, chooseFiles, fileName } from "../parts/file_picker.js";
import { artThumbnail } from "./picture_list.js";

/** @import { Props } from "../parts/controls.js" */
/** @import { Field } from "./setting_fields.js" */

const MOST_SHOWN = 200;
const SEARCH_FROM = 12;

/** @param {Field} field @param {Props} props */
export function pictureButton({ value, path, label, context }, props) {
  const isFixed = value && !String(value).includes("{");
  const choose = async () => {
    const chosen = await askForPicture(value);
    if (chosen instanceof File) await context.savePicture(chosen);
    else if (chosen) await context.save(path, chosen);
  };
  const face = isFixed
    ? [artThumbnail(value), h("span", null, pictureName(value))]
    : "Use one picture…";
  const name = label && `${label}: ${isFixed ? pictureName(value) : "choose a picture"}`;
  return button(face, choose, {
    ...props,
    class: "picture-choice",
    title: "Choose one of the game’s pictures, or add one",
    "aria-label": name,
  });
}

/** @param {string} source */
function pictureName(source) {
  return fileName(source).replace(/.*#/, "");
}

/** Asks for one of the game's pictures, or for a new file.
 * @param {string} [current] @returns {Promise<string | File | null>} */
export async function askForPicture(current = "") {
  /** @type {{pictures: string[]}} */
  const { pictures } = await getJson("/api/picture-choices", shownView());
  if (document.querySelector("dialog[open]")) return null;
  const status = { search: "", picked: current, file: /** @type {File | undefined} */ (undefined) };
  /** @param {MouseEvent} event */
  const submit = ({ target }) => /** @type {Element} */ (target).closest("form")?.requestSubmit();
  /** @param {MouseEvent} event */
  const upload = async (event) => {
    [status.file] = await chooseFiles(PICTURES);
    if (status.file) submit(event);
  };
  /** @param {string} source */
  const choice = (source) =>
    h(
      "label",
      { key: source, title: source, ondblclick: submit },
      h("input", {
        type: "radio",
        name: "picture",
        checked: source === status.picked,
        onchange: () => void (status.picked = source),
      }),
      artThumbnail(source),
      h("span", null, pictureName(source)),
    );
  /** @param {() => void} redraw */
  const body = (redraw) => {
    const matches = searchFor(status.search);
    const found = pictures.filter((source) => matches([source]));
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      status.search = target.value;
      redraw();
    };
    const search = { type: "search", placeholder: "Search", "aria-label": "Search", oninput };
    return [
      h(
        "div.row",
        null,
        button("Add a picture from a file…", upload, { id: "upload-picture" }),
        pictures.length > SEARCH_FROM && h("input", search),
      ),
      h(
        "div.picture-choices",
        { role: "radiogroup", "aria-label": "The game’s pictures" },
        found.slice(0, MOST_SHOWN).map(choice),
      ),
      found.length > MOST_SHOWN && hint("Search to find the others."),
    ];
  };
  const accept = () => status.file ?? (status.picked === current ? null : status.picked);
  return openDialog({ title: "Choose a picture", verb: "Use it", body, accept });
}
