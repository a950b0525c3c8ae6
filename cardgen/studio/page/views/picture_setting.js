// Builds the button that shows an element's picture, and the dialog in which another is chosen.

import { getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { searchFor } from "../core/search.js";
import { shownView } from "../core/state.js";
import { button, hint } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { PICTURES, chooseFiles, fileName } from "../parts/file_picker.js";
import { pickIcon } from "../parts/icon_picker.js";
import { icon } from "../parts/icons.js";
import { artThumbnail } from "./picture_list.js";

/** @import { Props } from "../parts/controls.js" */
/** @import { LibraryIcon } from "../parts/icon_image.js" */
/** @import { Field } from "./setting_fields.js" */

const MOST_SHOWN = 200;
const SEARCH_FROM = 12;

/** @param {Field} field @param {Props} props */
export function pictureButton({ value, path, label, context }, props) {
  const isFixed = value && !String(value).includes("{");
  const choose = async () => {
    const chosen = await askForPicture(value);
    if (chosen instanceof File) await context.savePicture(chosen);
    else if (typeof chosen === "string") await context.save(path, chosen);
    else if (chosen) await context.saveIcon(chosen.id);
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

/** Asks for one of the game's pictures, a new file, or an icon from the library.
 * @param {string} [current] @returns {Promise<string | File | LibraryIcon | null>} */
export async function askForPicture(current = "") {
  /** @type {{pictures: string[]}} */
  const { pictures } = await getJson("/api/picture-choices", shownView());
  if (document.querySelector("dialog[open]")) return null;
  const status = {
    search: "",
    picked: current,
    added: /** @type {File | LibraryIcon | null} */ (null),
  };
  /** @param {MouseEvent} event */
  const submit = ({ target }) => /** @type {Element} */ (target).closest("form")?.requestSubmit();
  /** @param {MouseEvent} event */
  const upload = async (event) => {
    [status.added] = await chooseFiles(PICTURES);
    if (status.added) submit(event);
  };
  /** @param {MouseEvent} event */
  const findIcon = async (event) => {
    status.added = await pickIcon({ words: status.search });
    if (status.added) submit(event);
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
        "div.row.wraps",
        null,
        button("Add a picture from a file…", upload, { id: "upload-picture" }),
        button([icon("smile"), "Find an icon…"], findIcon, { id: "find-icon" }),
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
  const accept = () => status.added ?? (status.picked === current ? null : status.picked);
  return openDialog({ title: "Choose a picture", verb: "Use it", body, accept });
}
