// Renames layers, moves them among the groups, and copies and pastes them.

import { errorMessage, getJson } from "../core/api.js";
import { allSaved } from "../core/edits.js";
import { focusSoon } from "../core/scroll_and_focus.js";
import { showMessage, shownView, state } from "../core/state.js";
import { plural } from "../parts/controls.js";
import { askForName, askToChoose } from "../parts/dialog.js";
import { isWithin } from "./geometry.js";
import { sendChange } from "./overlay.js";
import { addressOf, editElements, select, selectedLayers } from "./selection.js";

/** @import { Layer, Side } from "../core/types.js" */

/** What was last copied. It names one game's pictures and colours, so it lasts for that visit.
 * @type {{visit: number, layers: Promise<object[] | null>} | null} */
let clipboard = null;

/** Applies an edit to some layers, after any run of nudges that has not been sent yet.
 * @param {string} name @param {Side} side @param {Layer[]} layers @param {object} [values] */
export function editLayers(name, side, layers, values) {
  sendChange();
  const [at, ...others] = layers.map(({ id }) => addressOf(side, id));
  return editElements(name, { at, others, ...values });
}

/** @param {Side} side @param {Layer} layer */
export async function renameLayer(side, layer) {
  const at = addressOf(side, layer.id);
  const question = { title: "Rename the layer", label: "Name", verb: "Rename", value: layer.name };
  const result = await askForName(question, "rename_layer", (name) => ({ at, name }));
  if (!result?.element) return;
  if (document.activeElement?.id !== "stage") focusSoon(`layer-${result.element}`);
  select(result.element);
}

/** Moves layers into a group, or for a blank one to the whole side.
 * @param {Side} side @param {Layer[]} layers @param {string} group
 * @param {{beside?: string, above?: boolean}} [place] By default they go on top. */
export function placeLayers(side, layers, group, place) {
  return editLayers("place_layers", side, layers, { group: addressOf(side, group), ...place });
}

/** Returns the groups that the selected layers could go into. @param {Side} side */
export function otherGroups(side) {
  const layers = selectedLayers(side);
  return side.elements.filter(
    (group) =>
      group.type === "group" &&
      group.copies.length > 0 &&
      !layers.some((layer) => isWithin(group, layer)) &&
      layers.some(({ parent }) => parent !== group.id),
  );
}

/** @param {Side} side */
export async function askForGroup(side) {
  const layers = selectedLayers(side);
  /** @type {[string, string][]} */
  const groups = otherGroups(side).map(({ id }) => [id, id.slice(1).replaceAll("/", " › ")]);
  const group = await askToChoose("Move into which group?", groups.toReversed(), "Move");
  if (group) placeLayers(side, layers, group);
}

/** Copies the selected layers as they are now, and tells whether that has worked.
 * @param {Side} side */
export async function copyLayers(side) {
  const ids = selectedLayers(side).map(({ id }) => id);
  const query = { card: side.card, side: side.side, elements: ids.join("\n") };
  sendChange();
  const layers = allSaved()
    .then(() => getJson("/api/copied", { ...shownView(), ...query }))
    .catch((error) => (showMessage(errorMessage(error)), null));
  clipboard = { visit: state.visit, layers };
  if (!(await layers)) return false;
  showMessage({ text: `Copied ${plural(ids.length, "layer")}, to paste on any card or back` });
  return true;
}

export function canPaste() {
  return clipboard?.visit === state.visit;
}

/** @param {Side} side */
export async function pasteLayers(side) {
  const at = addressOf(side, "");
  const layers = await clipboard?.layers;
  if (layers && (await editElements("paste_layers", { at, layers })))
    document.getElementById("stage")?.focus({ preventScroll: true });
}
