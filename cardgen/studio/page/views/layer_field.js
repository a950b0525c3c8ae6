// Connects a setting of a layer to the edits that save it.

import { currentCard, deckOf, state } from "../core/state.js";
import { editElement, latestLayer } from "../stage/selection.js";
import { withPart } from "./setting_schema.js";

/** @import { Game, Layer, Side } from "../core/types.js" */
/** @import { Field, SaveSetting } from "./setting_fields.js" */

/** Describes the field of one setting.
 * @param {Game} game @param {Side} side @param {Layer} layer @param {string} key
 * @param {{read?: (layer: Layer) => any, at?: object}} [other] For cards other than those of the
 *   chosen scope: how their value is found, and what their edits' selection has instead.
 * @returns {Field} */
export function layerField(game, side, layer, key, other = {}) {
  const { read = (/** @type {Layer} */ each) => each.settings[key], at } = other;
  const { properties, $defs } = state.setup.elements[layer.type];
  const schema = properties[key];
  /** The value is computed when its turn comes, since the edit before may change another part.
   * @type {SaveSetting} */
  const save = ([, ...path], part, seen) => {
    const values = () => {
      const whole = translated(side, key, read(latestLayer(side, layer)));
      return { values: { [key]: withPart(whole, path, part, schema, $defs) ?? null } };
    };
    return editElement("set_settings", side, layer.id, values, { seen, at });
  };
  /** @type {Field["context"]} */
  const context = {
    game,
    side,
    layer,
    columns: [...deckOf(game, currentCard(game)).columns, ...(layer.extraColumns ?? [])],
    definitions: $defs,
    save,
    savePicture: (file) => editElement("set_uploaded_picture", side, layer.id, {}, { file, at }),
    saveIcon: (icon) => editElement("set_layer_icon", side, layer.id, { icon }, { at }),
    setBoxForm: (form) => editElement("set_box_form", side, layer.id, { form }, { at }),
  };
  const value = translated(side, key, read(layer));
  const shade = value === layer.settings[key] ? layer.shades?.[key] : undefined;
  return { schema, value, path: [key], key, setting: schema, id: `setting-${key}`, shade, context };
}

/** Returns a setting with its words in the language that is in view.
 * @param {Side} side @param {string} key @param {any} value @returns {any} */
function translated(side, key, value) {
  if (key === "parameters" && value) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, translated(side, "text", text)]),
    );
  }
  return key === "text" && Object.hasOwn(side.translations, value)
    ? side.translations[value]
    : value;
}
