// What the lists of pictures, keywords and styles share: a sample, a colour, and a question.

import { getJson, urlOf } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { allSaved, edit } from "../../core/edits.js";
import { shownView } from "../../core/state.js";
import { labelled, menu, pickerField } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";

/** @import { Game } from "../../core/types.js" */
/** @import { Props } from "../../parts/controls.js" */

/** Shows some markup as a card would print it.
 * @param {string} text @param {string} [language] It is the one in view by default. */
export function sample(text, language) {
  const query = { ...shownView(), ...(language && { language }), text, pixels: 480 };
  const picture = h("live-picture", { src: urlOf("/api/sample", query) });
  return h("div.markup-sample", { role: "img", "aria-label": "How it prints" }, picture);
}

/** Returns a menu of the theme's colours, with a picker for any other.
 * @param {Game} game @param {string} value @param {string[][]} plain The options that are no colour.
 * @param {(value: string) => unknown} save @param {Props} props */
export function colorField(game, value, plain, save, props) {
  const themed = game.colors.filter(({ shades }) => shades.length === 1);
  const options = [...plain, ...themed.map(({ name }) => [name])];
  const isPlain = plain.some(([key]) => key === value);
  const shade = isPlain ? "" : (themed.find(({ name }) => name === value)?.shades[0] ?? value);
  if (!options.some(([key]) => key === value)) options.push([value]);
  const picker = pickerField("color", /^#[0-9a-f]{6}$/i.test(shade) ? shade : "#808080", save, {
    id: `${props.id}-picker`,
    style: { background: CSS.supports("color", shade) ? shade : "" },
    "aria-label": "Pick any colour",
  });
  return h("div.color-field", null, labelled("Colour", menu(options, value, save, props)), picker);
}

/** Says what uses a picture or a style. @param {string[]} uses */
export function usedBy(uses) {
  return uses.length ? `It is used by ${uses.join("; ")}.` : "Nothing uses it yet.";
}

/** Puts a picture or a style in the bin. If anything uses it, that is said first.
 * @param {string} read The request that lists its uses. @param {string} editName
 * @param {string} name @param {string} outcome What becomes of the things that use it. */
export async function removeNamed(read, editName, name, outcome) {
  await allSaved();
  // If the server has gone, the edit says so.
  const { uses } = await getJson(read, { ...shownView(), name }).catch(() => ({ uses: [] }));
  if (!uses.length) return edit(editName, { name });
  if (document.querySelector("dialog[open]")) return null;
  return openDialog({
    title: `Remove “${name}”?`,
    verb: "Remove",
    body: () => [h("p", null, usedBy(uses)), h("p", null, outcome)],
    accept: () => edit(editName, { name }, { throws: true }),
  });
}
