// Shows what surrounds a face or a single layout in the Layout tab, in place of a card's controls.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { cardSide, cardStepper } from "../../parts/card.js";
import { button, hint, labelled, menu, plural, section, textField } from "../../parts/controls.js";
import { settingAt, settingProps } from "../../parts/game_settings.js";
import { BOX_FACES } from "../faces.js";
import { askWhichCards } from "./card_assignment.js";
import { facesOf, gameLayouts } from "./design.js";
import { designChooser } from "./design_chooser.js";

/** @import { Game } from "../../core/types.js" */
/** @import { Design } from "./design.js" */

// No layout that the studio names has a space in front.
const NO_COVER = " none";
const FROM_THE_GAME = "cardgen draws this from the game’s title, colours and cards.";
const UNDER_THE_WALLS =
  "This lies under the front, right side, rear and left side. To see it on the front, design that too and delete the card back.";
/** What there is to know of an automatic face. @type {Record<string, string>} */
const ABOUT = {
  front: "It shows the back of your cards.",
  wrap: "One design can run round all four walls, under whatever each of them has.",
  background: "The pages are plain. A design can lie under every one of them.",
  symbol: "Examples show small cards. A design can stand for them, with each card’s cells.",
};

/** Shows a design that has no layout to edit: it is automatic, still loading, or cannot be drawn.
 * @param {Game} game @param {Design} design */
export function withoutLayout(game, design) {
  const start = async () => {
    if (await edit("design_face", { face: design.name })) focusSoon("stage");
  };
  const [verb, about] = invitation(game, design.name);
  return [
    h(
      "aside.panel.left",
      { key: "layers", "aria-label": "Design" },
      designChooser(game, design),
      design.game &&
        section(
          "Automatic",
          hint(about),
          button(verb, start, { id: "design-face", class: "primary wide" }),
          hint("You start from what you see, and can go back to automatic at any time."),
        ),
    ),
    h(
      "div.work",
      null,
      h("div.toolbar", null, designTools(game, design)),
      design.game
        ? picture(design.game, design.title)
        : h("div.empty", { "aria-busy": !design.error }, design.error ?? "Drawing…"),
    ),
  ];
}

/** @param {Game} game One whose only card is a face. @param {string} title */
function picture(game, title) {
  const style = { "--ratio": game.decks[0].ratio };
  const face = cardSide(game, game.cards[0], "front", { large: true, guides: "" });
  const props = { id: "automatic", role: "img", "aria-label": title, style };
  return h("div.automatic", null, h("div", props, face));
}

/** @param {Game} game @param {string} face */
function invitation(game, face) {
  const hasCover = Boolean(settingAt(game, ["rulesheet", "cover"]));
  if (face === "cover" && !hasCover)
    return ["Add this cover", "The rules have no cover. This is the one that cardgen would draw."];
  if (face === "masthead" && hasCover)
    return ["Add this banner", "The rules have a cover, so they leave this banner out."];
  return ["Change this design", ABOUT[face] ?? FROM_THE_GAME];
}

/** @param {Game} game @param {Design} design */
export function designTools(game, design) {
  const samples = new Set(design.samples);
  const cards = game.cards.filter(({ id }) => samples.has(id));
  const { width = 0, height = 0 } = design.game?.decks[0] ?? {};
  return [
    design.name in facesOf(game) && faceSettings(game, design),
    cards.length > 0 && cardStepper({ ...game, cards })[0],
    width > 0 && h("span.hint.at-end", null, `${+width.toFixed(1)} × ${+height.toFixed(1)} mm`),
  ];
}

/** @param {Game} game @param {Design} design */
function faceSettings(game, { name: face, layout }) {
  const path = [face in BOX_FACES ? "box" : "rulesheet", face];
  const options = [
    ...(face === "cover" ? [[NO_COVER, "No cover"]] : []),
    ["", "Automatic"],
    ...gameLayouts().layouts.map(({ name }) => [name]),
  ];
  const value = face === "cover" && !settingAt(game, path) ? NO_COVER : layout;
  /** @param {string} chosen */
  const pick = (chosen) => edit("set_face_layout", { face, layout: chosen !== NO_COVER && chosen });
  const heightPath = ["rulesheet", "masthead_height"];
  const height = textField(
    settingAt(game, heightPath) ?? "",
    (height, seen) => edit("set_masthead_height", { height }, { seen }),
    { ...settingProps(heightPath), placeholder: "36mm", size: 6 },
  );
  return [
    labelled("Layout", menu(options, value, pick, settingProps(path))),
    face === "masthead" && layout && labelled("Height", height),
  ];
}

/** Says what else a change reaches, where the cards have "Changes apply to".
 * @param {Game} game @param {Design} design */
export function reachStrip(game, design) {
  const [{ layouts, faces }, titles] = [gameLayouts(), facesOf(game)];
  const layout = layouts.find(({ name }) => name === design.layout);
  /** @param {string} text @param {string | false} label @param {() => unknown} act */
  const strip = (text, label, act) =>
    h(
      "div.reach",
      null,
      h("span", null, text),
      label && button(label, act, { id: "reach", class: "link" }),
    );
  if (!layout) return null;
  if (design.name === "wrap") return strip(UNDER_THE_WALLS, false, () => {});
  if (design.name in titles) {
    const heirs = layouts.filter(({ links }) => links.extends === layout.name).map((l) => l.name);
    const others = Object.keys(titles).filter(
      (face) => face !== design.name && [layout.name, ...heirs].includes(faces[face]),
    );
    const text = `Changes also show on: ${others.map((face) => titles[face]).join(", ")}.`;
    const label = others.some((face) => faces[face] === layout.name) && "Design this one apart";
    return (
      others.length > 0 && strip(text, label, () => edit("design_face", { face: design.name }))
    );
  }
  const cards = new Set([...layout.front, ...layout.back]).size;
  const base = layout.links.extends && `, and leave “${layout.links.extends}” as it is`;
  const text = cards
    ? `Changes apply to the ${plural(cards, "card")} with “${layout.name}”${base}.`
    : `Changes apply wherever “${layout.name}” is drawn. No card has it as its layout.`;
  return strip(text, "Choose cards…", () => askWhichCards(game, layout));
}
