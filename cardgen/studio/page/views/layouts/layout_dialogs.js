// Asks about a new layout, a new name, what a layout is made from, and files of layouts.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { params, setParams } from "../../core/router.js";
import { state } from "../../core/state.js";
import { hint, labelled } from "../../parts/controls.js";
import { askForName, openDialog } from "../../parts/dialog.js";
import { designLayout } from "../faces.js";
import { gameLayouts } from "./design.js";

/** @import { LayoutSummary } from "./design.js" */

/** @param {string} name @param {string} value @param {string} label @param {boolean} isFirst */
function radio(name, value, label, isFirst) {
  // This is the attribute. The property would be set at each redraw, and undo the user's choice.
  const props = { type: "radio", name, value, id: `${name}-${value}`, CHECKED: isFirst };
  return h("label.checkbox", null, h("input", props), label);
}

/** @param {string} [source] The layout in view, which the new one may start from.
 * @param {string} [face] The face of the box or the rules that it is for. */
export async function askForNewLayout(source, face) {
  const starts = [
    ["based", `Based on “${source}”: it follows that one, except where you change it`],
    ["copy", `A copy of “${source}”, which goes its own way`],
    ["blank", "Blank"],
  ];
  const result = await openDialog({
    title: face ? "New layout for this design" : "New layout",
    verb: "Add the layout",
    body: () => [
      labelled("Name", h("input", { name: "name", required: true, autocomplete: "off" })),
      source && starts.map(([value, label], index) => radio("start", value, label, index === 0)),
    ],
    accept: ({ name, start = "blank" }) =>
      edit(
        face ? "add_face_layout" : "add_layout",
        { name, start, source, face },
        { throws: true },
      ),
  });
  if (result?.element && !face) designLayout(result.element);
}

/** @param {string} layout */
export async function askToRename(layout) {
  const question = { title: "Rename the layout", label: "Name", verb: "Rename", value: layout };
  const result = await askForName(question, "rename_layout", (name) => ({ layout, name }));
  if (result && params.design === `layout:${layout}`)
    setParams({ design: `layout:${result.element}` });
}

/** @param {LayoutSummary} layout */
export function askForLinks(layout) {
  const others = gameLayouts().layouts.filter(({ name }) => name !== layout.name);
  const links = { ...layout.links };
  /** @param {string} key */
  const field = (key) =>
    labelled(
      key === "extends" ? "It is based on" : `On ${key} cards, draw`,
      h(
        "select",
        {
          id: `link-${key}`,
          value: links[key],
          onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) =>
            void (links[key] = target.value),
        },
        h("option", { value: "" }, key === "extends" ? "Nothing" : "This layout"),
        others.map(({ name }) => h("option", { key: name, value: name }, name)),
      ),
    );
  const [base, ...shapes] = Object.keys(links);
  return openDialog({
    title: `The layout “${layout.name}”`,
    verb: "Save",
    body: () => [
      field(base),
      hint("It has all the layers of that one, under its own."),
      shapes.map(field),
    ],
    accept: () => {
      const changed = Object.entries(links).filter(([key, name]) => name !== layout.links[key]);
      const values = { layout: layout.name, links: Object.fromEntries(changed) };
      return changed.length ? edit("link_layout", values, { throws: true }) : null;
    },
  });
}

/** Offers to add a file of layouts and themes, or to take one out. */
export function showIncluded() {
  /** @type {string[]} */
  const files = state.snapshot?.game?.settings.include ?? [];
  const { layouts } = gameLayouts();
  /** @param {string} file */
  const dropLabel = (file) => {
    const names = layouts.filter((each) => each.file === file).map(({ name }) => name);
    return `Take out ${file}${names.length ? ` (${names.join(", ")})` : ""}`;
  };
  const chooser = { type: "file", name: "upload", accept: ".toml", "data-setting": "include" };
  return openDialog({
    title: "Layouts from another game",
    verb: files.length ? "Apply" : "Add the file",
    body: () => [
      hint(
        "A game’s folder may have files of just layouts and themes, such as Shelldry’s parts.toml. Pictures and fonts do not come with them.",
      ),
      files.length > 0 && radio("drop", "", "Add a file", true),
      h("input", { ...chooser, id: "include-file", "aria-label": "The file to add" }),
      files.map((file) => radio("drop", file, dropLabel(file), false)),
    ],
    accept: ({ drop, upload }) => {
      if (drop) return edit("drop_included", { file: drop }, { throws: true });
      const file = /** @type {File} */ (/** @type {unknown} */ (upload));
      return file.name ? edit("include_file", {}, { file, throws: true }) : null;
    },
  });
}
