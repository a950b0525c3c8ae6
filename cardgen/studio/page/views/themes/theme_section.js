// Lists the themes, with the commands for the one in view, and edits what that one leaves out.

import { h } from "../../core/dom.js";
import { edit } from "../../core/edits.js";
import { setParams } from "../../core/router.js";
import {
  actionMenu,
  button,
  checkbox,
  firstClickOnly,
  hint,
  section,
} from "../../parts/controls.js";
import { askForName } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { popupMenu } from "../../parts/popup_menu.js";
import { openDetails } from "./theme_details.js";

/** @import { Game } from "../../core/types.js" */
/** @import { MenuItem } from "../../parts/popup_menu.js" */
/** @import { Theme } from "./theme_details.js" */

/** @param {Game} game */
export function themeSection(game) {
  const add = async () => {
    const label = `Its name. It starts out like “${game.theme}”.`;
    const question = { title: "A new theme", label, verb: "Add the theme" };
    show(await askForName(question, "add_theme", (name) => ({ name })));
  };
  const chips = game.themes.map((theme) =>
    button(theme, () => setParams({ theme }), {
      id: `theme-${theme}`,
      "aria-pressed": theme === game.theme,
      ondblclick: () => void (theme !== "default" && rename(theme)),
    }),
  );
  return section(
    "Theme",
    h(
      "div.chips",
      null,
      chips,
      button([icon("add"), "New"], add, { id: "new-theme", "data-setting": "themes" }),
      popupMenu("more-of-theme", `More for the theme ${game.theme}`, () => commands(game.theme)),
    ),
  );
}

/** @param {{element?: string | null} | null} result */
function show(result) {
  if (result) setParams({ theme: result.element ?? "" });
}

/** @param {string} theme */
async function rename(theme) {
  const question = { title: "Rename the theme", label: "Its name", verb: "Rename", value: theme };
  show(await askForName(question, "rename_theme", (name) => ({ theme, name })));
}

/** @param {string} theme @returns {MenuItem[]} */
function commands(theme) {
  const makeDefault = async () => {
    const question = {
      title: `Make “${theme}” the default`,
      label: `“${theme}” will be called “default” from now on. The present default stays as a theme, under this name:`,
      verb: "Make it the default",
      value: "original",
    };
    show(await askForName(question, "make_default_theme", (name) => ({ theme, old_name: name })));
  };
  /** @type {MenuItem[]} */
  const ofOthers = [
    "-",
    { label: "Rename…", run: () => rename(theme) },
    { label: "Make it the default…", run: makeDefault },
    { label: "Delete", run: () => edit("delete_theme", { theme }) },
  ];
  return [
    { label: "Fonts: bold, italic and more", run: () => openDetails("fonts", "more-of-theme") },
    { label: "Colours: names and gradients", run: () => openDetails("colors", "more-of-theme") },
    { label: "Hidden layers and grey pictures", run: () => openDetails("layers", "more-of-theme") },
    ...(theme === "default" ? [] : ofOthers),
  ];
}

/** @param {Game} game @param {Theme} theme */
export function layerDetails(game, theme) {
  /** @param {boolean} isGrey */
  const setGrey = (isGrey) => edit("set_theme_grey", { is_grey: isGrey });
  const props = { id: "grey-pictures", "data-setting": "themes.x.grey_pictures" };
  return [
    section(
      "Pictures",
      checkbox("Print them all in grey", Boolean(theme.grey_pictures), setGrey, props),
    ),
    section(
      "Layers that it leaves out",
      layerList(theme, "hide", "Leave out a layer…"),
      game.theme === "default" &&
        hint("The other themes leave them out too, unless they show them."),
    ),
    section(
      "Hidden layers that it shows",
      layerList(theme, "show", "Show a hidden layer…"),
      hint(
        "A plain name means every layer so called. One after a layout’s name means just that one.",
      ),
    ),
  ];
}

/** @param {Theme} theme @param {"hide" | "show"} list @param {string} invitation */
function layerList(theme, list, invitation) {
  const [toWords, toName] = [
    (/** @type {string} */ name) => name.replaceAll(".", " › "),
    (/** @type {string} */ words) => words.replaceAll(" › ", "."),
  ];
  const chips = theme[list].map((name) =>
    button(
      [toWords(name), icon("close")],
      firstClickOnly(() => edit("set_theme_layer", { name, listed: null })),
      { key: name, "aria-label": `Take ${toWords(name)} off this list` },
    ),
  );
  const offered = theme.layers.filter(([, each]) => each === list).map(([name]) => toWords(name));
  /** @param {string} words */
  const add = (words) => words && edit("set_theme_layer", { name: toName(words), listed: list });
  const props = {
    id: `${list}-layer`,
    "aria-label": invitation,
    "data-setting": `themes.x.${list}`,
  };
  return [
    chips.length > 0 && h("div.chips.wrapping", { id: `layers-${list}` }, chips),
    offered.length
      ? actionMenu(invitation, offered, add, props)
      : hint("There are no more to choose from."),
  ];
}
