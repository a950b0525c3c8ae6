// Lists the theme's colours by name, to add, rename and delete them, and to make gradients.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import {
  button,
  firstClickOnly,
  hint,
  iconButton,
  labelled,
  menu,
  pickerField,
  section,
  textField,
} from "../../parts/controls.js";
import { askForName, openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { themeColorPicker } from "../../parts/swatch.js";

/** @import { Game } from "../../core/types.js" */
/** @import { Gradient, Theme } from "./theme_details.js" */

const SETTING = "themes.x.colors.x";
const SHAPES = [
  ["linear", "In a line"],
  ["radial", "From a centre"],
];

/** @param {Game} game @param {Theme} theme */
export function colorDetails(game, theme) {
  const rows = Object.entries(theme.colors).map(([name, value]) => {
    const isOpen = params.color === name;
    const toggle = button(
      [h("span", null, name), icon(isOpen ? "up" : "down")],
      () => setParams({ color: isOpen ? "" : name }),
      { id: `open-color-${name}`, class: "plain", "aria-expanded": isOpen },
    );
    return h(
      "div.named-color",
      { key: name },
      h(
        "div.row",
        null,
        h("label", { "aria-label": `Pick ${name}` }, themeColorPicker(game, name)),
        toggle,
      ),
      isOpen && colorEditor(game, name, value, theme.builtInColors.includes(name)),
    );
  });
  const names = Object.keys(theme.colors).map((value) => h("option", { value }));
  return section(
    "Colours by name",
    button([icon("add"), "New colour"], addColor, { id: "add-color", "data-setting": SETTING }),
    h("div.swatches", null, rows),
    h("datalist", { id: "color-names" }, names),
  );
}

async function addColor() {
  const color = "#2f7050";
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => void (target.style.background = target.value);
  const body = () => [
    labelled("Its name", h("input", { name: "name", required: true, autocomplete: "off" })),
    labelled(
      "Its colour",
      h("input", {
        name: "value",
        type: "color",
        defaultValue: color,
        style: { background: color },
        oninput,
      }),
    ),
  ];
  /** @param {Record<string, string>} answers */
  const accept = (answers) => edit("add_color", answers, { throws: true });
  open(await openDialog({ title: "A new colour", verb: "Add the colour", body, accept }));
}

/** @param {{element?: string | null} | null} result */
function open(result) {
  if (!result?.element) return;
  focusSoon(`open-color-${result.element}`);
  setParams({ color: result.element });
}

/** @param {Game} game @param {string} name @param {string | Gradient} value @param {boolean} isBuiltIn */
function colorEditor(game, name, value, isBuiltIn) {
  /** @param {string} color @param {number} [seen] */
  const setPlain = (color, seen) => edit("set_color", { name, value: color.trim() }, { seen });
  const rename = async () => {
    const question = { title: "Rename the colour", label: "Its name", verb: "Rename", value: name };
    open(await askForName(question, "rename_color", (to) => ({ name, to })));
  };
  const remove = async () => (await edit("delete_color", { name })) && focusSoon("add-color");
  const change = () =>
    typeof value === "string"
      ? edit("set_gradient", { name, changes: { stops: [value, `mix(${value}, black, 50%)`] } })
      : setPlain(colorOf(value.stops[0]));
  const props = { id: "color-value", list: "color-names", "data-setting": SETTING };
  const link = (/** @type {string} */ id) => ({ id, class: "link" });
  const commands = [
    button(
      typeof value === "string" ? "Make it a gradient" : "Make it plain",
      firstClickOnly(change),
      link("color-form"),
    ),
    button("Rename", rename, link("rename-color")),
    button("Delete", firstClickOnly(remove), link("delete-color")),
  ];
  return h(
    "div.nested",
    null,
    typeof value === "string"
      ? labelled("A code, or another colour’s name", textField(value, setPlain, props))
      : gradientFields(game, name, value),
    isBuiltIn
      ? hint("The rules and the box find this colour by its name.")
      : h("div.links", null, commands),
  );
}

/** @param {string | string[]} stop */
function colorOf(stop) {
  return typeof stop === "string" ? stop : stop[1];
}

/** @param {Game} game @param {string} name @param {Gradient} gradient */
function gradientFields(game, name, gradient) {
  const {
    stops,
    type = "linear",
    angle = "90",
    center = ["50%", "50%"],
    radius = "50%",
  } = gradient;
  /** @param {Partial<Gradient>} changes @param {number} [seen] */
  const save = (changes, seen) => edit("set_gradient", { name, changes }, { seen });
  /** @param {string} key @param {string} [part] */
  const propsOf = (key, part = "") => ({
    id: `gradient-${key}${part}`,
    "data-setting": `${SETTING}.${key}`,
  });
  /** @param {0 | 1} axis @param {string} label */
  const centreField = (axis, label) =>
    labelled(
      label,
      textField(
        center[axis],
        (typed, seen) => save({ center: center.with(axis, inPercent(typed) || "50%") }, seen),
        propsOf("center", `-${axis}`),
      ),
    );
  const linear = labelled(
    "Direction: 0 is right, 90 down",
    textField(
      angle,
      (typed, seen) => save({ angle: typed.trim() || "90" }, seen),
      propsOf("angle"),
    ),
  );
  const radial = h(
    "div.row",
    null,
    centreField(0, "Across"),
    centreField(1, "Down"),
    labelled(
      "Radius",
      textField(
        radius,
        (typed, seen) => save({ radius: inPercent(typed) || "50%" }, seen),
        propsOf("radius"),
      ),
    ),
  );
  // The others are spaced anew, so that the new one has room.
  const addStop = () => save({ stops: [...stops.map(colorOf), "white"] });
  /** @param {any} chosen */
  const setShape = (chosen) => save({ type: chosen });
  return [
    stops.map((_, index) =>
      stopRow(game, stops, index, (each, seen) => save({ stops: each }, seen)),
    ),
    button("Add a colour to it", firstClickOnly(addStop), { ...propsOf("stops"), class: "link" }),
    labelled("It runs", menu(SHAPES, type, setShape, propsOf("type"))),
    type === "linear" ? linear : radial,
  ];
}

/** @param {Game} game @param {Gradient["stops"]} stops @param {number} index
 * @param {(stops: Gradient["stops"], seen?: number) => unknown} save */
function stopRow(game, stops, index, save) {
  const [stop, number] = [stops[index], index + 1];
  const [at, color] = typeof stop === "string" ? ["", stop] : stop;
  /** @param {string} place @param {string} paint @param {number} seen */
  const set = (place, paint, seen) => save(stops.with(index, place ? [place, paint] : paint), seen);
  /** @param {string} typed @param {number} seen */
  const setColor = (typed, seen) => set(at, typed.trim(), seen);
  const shade = game.colors.find(({ name }) => name === color)?.shades[0] ?? color;
  const remove = firstClickOnly(() => save(stops.toSpliced(index, 1)));
  return h(
    "div.row.stop",
    { key: index },
    pickerField("color", /^#[0-9a-f]{6}$/i.test(shade) ? shade : "#808080", setColor, {
      id: `stop-${number}`,
      style: { background: CSS.supports("color", shade) ? shade : "" },
      "aria-label": `Pick colour ${number}`,
    }),
    textField(color, setColor, {
      id: `stop-${number}-color`,
      list: "color-names",
      "aria-label": `Colour ${number}`,
    }),
    textField(at, (typed, seen) => set(inPercent(typed), color, seen), {
      id: `stop-${number}-at`,
      placeholder: `${Math.round((100 * index) / (stops.length - 1))}%`,
      "aria-label": `Where colour ${number} lies`,
    }),
    stops.length > 2 && iconButton("close", `Remove colour ${number}`, remove),
  );
}

/** Takes a bare number for a percentage. @param {string} typed */
function inPercent(typed) {
  return typed.trim().replace(",", ".").replace(/\d$/, "$&%");
}
