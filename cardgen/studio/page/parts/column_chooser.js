// Asks what each column of a table is for: its place in a design, the copies, or nothing.

import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { labelled, menu, openOnArrows } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {{heading: string, samples: string[]}} Column */
/**
 * @typedef {object} ColumnUses
 * @property {Record<string, string>} uses By heading: a place, "copies", or blank if not printed.
 * @property {string} color The heading of the column that the colour follows, or blank.
 */

/** The name of each use, and what it does. @type {Record<string, [string, string]>} */
const USES = {
  name: ["Name", "The card's title"],
  cost: ["Cost", "A badge by the name"],
  picture: ["Picture", "Names a picture or an icon"],
  symbol: ["Small icon", "Names an icon beside the picture"],
  type: ["Type line", "What kind of card it is"],
  tag: ["Tag", "A word or two, such as a rarity"],
  text: ["Rules text", "The main text"],
  flavour: ["Flavour text", "Small, in italics"],
  number: ["Number", "A badge, such as attack or points"],
  answer: ["Answer", "Printed on the back"],
  serial: ["Card number", "Small, at the foot"],
  note: ["Small print", "Such as the artist or the set"],
  copies: ["Number of copies", "How often the card is printed"],
  "": ["Not printed", "It stays in the table"],
};
/** A column that makes way never gets one of these, since few columns suit them. */
const NEVER_SWAPPED_INTO = ["copies", "picture", "symbol", "cost", "number"];

/** What the last choice did to another column. */
let swap = { chooser: "", heading: "", text: "" };

/**
 * @param {string} id Sets it apart from other choosers on the page.
 * @param {Column[]} columns @param {ColumnUses} chosen
 * @param {(changes: Partial<ColumnUses>) => unknown} change It gets only the uses that change.
 * @param {{setting?: string, afterColor?: import("../core/dom.js").Content}} [inGame] The path of
 *   the setting that it changes, and what to show below the choice of the colour's column.
 */
export function columnChooser(id, columns, { uses, color }, change, { setting, afterColor } = {}) {
  const headings = columns.map(({ heading }) => heading);
  const useOf = (/** @type {string} */ heading) => uses[heading] ?? "";

  /** @param {Column} column @param {number} index */
  const row = ({ heading, samples }, index) => {
    const own = useOf(heading);
    /** @param {string} use */
    const holders = (use) => headings.filter((each) => each !== heading && useOf(each) === use);
    /** @param {string} use */
    const pick = (use) => {
      const { changes, text } = placed(heading, own, use, holders(use));
      swap = { chooser: id, heading, text };
      return changes && change({ uses: changes });
    };
    const options = Object.keys(USES).map((use) => [use, optionLabel(use, holders(use))]);
    const note = swap.chooser === id && swap.heading === heading && swap.text;
    return h(
      "li.column-use",
      { key: heading, class: !own && heading !== color && "unused" },
      h("label", { for: `${id}-${index}`, dir: "auto" }, heading),
      h(
        "span.samples",
        null,
        samples.length ? samples.map((text) => h("span", { dir: "auto" }, text)) : "Empty",
      ),
      menu(options, own, pick, {
        id: `${id}-${index}`,
        onkeydown: openOnArrows,
        "data-setting": setting,
      }),
      h("small", null, !own && heading === color ? "It only chooses the colour" : USES[own][1]),
      h("p.swap", { role: "status" }, note && [icon("note"), note]),
    );
  };
  const colors = [["", "Nothing: one colour for all"], ...headings.map((each) => [each])];
  return h(
    "div.column-chooser",
    { key: id },
    labelled(
      "The colour of a card follows",
      menu(colors, color, (color) => change({ color }), { id: `${id}-color` }),
    ),
    afterColor,
    h("ul", null, columns.map(row)),
  );
}

/** @param {string} use */
function roomIn(use) {
  return use ? (state.setup.capacities[use] ?? 1) : Infinity;
}

/** @param {string} use @param {string[]} holders The other columns that have it. */
function optionLabel(use, holders) {
  const [label] = USES[use];
  if (holders.length < roomIn(use)) return label;
  return holders.length > 1 ? `${label} (full)` : `${label} (instead of ${holders[0]})`;
}

/** Returns the changes that give a column a use, and what to say if the place is full.
 * @param {string} heading @param {string} before @param {string} use @param {string[]} holders
 * @returns {{changes: Record<string, string> | null, text: string}} */
function placed(heading, before, use, holders) {
  if (holders.length < roomIn(use)) return { changes: { [heading]: use }, text: "" };
  if (holders.length > 1) {
    const full = `${USES[use][0]} has room for ${holders.length} columns: ${holders.join(", ")}.`;
    return { changes: null, text: `${full} Give one of them another use first.` };
  }
  const left = NEVER_SWAPPED_INTO.includes(before) ? "" : before;
  return {
    changes: { [holders[0]]: left, [heading]: use },
    text: `“${holders[0]}” made way, and is now: ${USES[left][0]}.`,
  };
}
