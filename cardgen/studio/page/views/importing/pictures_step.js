// Shows which picture each card has, and lets the user give the others a picture or an icon.

import { urlOf } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { resource } from "../../core/fetch_cache.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { redraw } from "../../core/state.js";
import { button, firstClickOnly, hint, plural, segments } from "../../parts/controls.js";
import { PICTURES, chooseFiles, chooseFolder, fileName } from "../../parts/file_picker.js";
import { iconImage, shareImage } from "../../parts/icon_image.js";
import { managePacks } from "../../parts/icon_packs.js";
import { pickIcon } from "../../parts/icon_picker.js";
import { icon } from "../../parts/icons.js";
import { addFiles, choose } from "./draft.js";
import { draggable, dropTarget, give, giveFile } from "./giving.js";
import { showCard } from "./preview_pane.js";

/** @import { LibraryIcon } from "../../parts/icon_image.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Summary, TableCard } from "./types.js" */

const CARDS_AT_A_TIME = 120;
const THUMBNAIL_PIXELS = 128;

/** The picture that was clicked, and waits for a click on its card. */
let held = "";
let filter = "all";
let mostCards = CARDS_AT_A_TIME;

/** @param {Draft} draft @param {Summary} summary */
export function picturesStep(draft, summary) {
  if (!summary.spareFiles.includes(held)) held = "";
  const query = { draft: draft.id, plan: summary.plan };
  const icons = resource("/api/import-icons", query, { subject: draft.id }).value ?? {};
  const vacant = summary.cards.filter(({ picture, icon }) => !picture && !icon);
  const listed = filter === "all" ? summary.cards : vacant;
  const showMore = () => {
    mostCards += CARDS_AT_A_TIME;
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => void (key === "Escape" && hold(""));
  const shown = listed.slice(0, mostCards);
  shareImage(shown.flatMap((card) => icons[card.icon || card.offer] ?? []));
  const slots = shown.map((card) => cardSlot(draft, summary, card, icons));
  return [
    toolbar(draft, summary.cards.length, vacant.length),
    h(
      "div.scroll",
      { "data-scroll": "import-pictures", onkeydown },
      h("ul.card-slots", { class: held && "receiving" }, slots),
      listed.length > mostCards && button("Show more cards", showMore, { class: "wide" }),
      hint(
        listed.length ? "" : "Every card has a picture. ",
        "Drop pictures or a folder here. One that is named like a card, or like its picture cell, finds that card.",
      ),
    ),
    // Above the cards, it would move another one under the pointer as it empties or fills.
    summary.spareFiles.length > 0 && sparePictures(draft, summary, onkeydown),
  ];
}

/** @param {string} file */
function hold(file) {
  held = file;
  redraw();
}

/** @param {Draft} draft @param {number} all @param {number} vacant */
function toolbar(draft, all, vacant) {
  /** @param {File[]} files */
  const add = (files) => files.length && addFiles(draft, files);
  const filters = [
    ["all", `All ${all}`],
    ["vacant", `${vacant} without`],
  ];
  /** @param {string} chosen */
  const setFilter = (chosen) => {
    filter = chosen;
    redraw();
  };
  const addPacks = () => managePacks().then(() => choose(draft, {}));
  return h(
    "div.toolbar",
    null,
    h(
      "div.row.wraps",
      null,
      button([icon("add"), "Add pictures…"], async () => add(await chooseFiles(PICTURES, true)), {
        id: "import-pictures",
      }),
      button("Add a folder…", async () => add(await chooseFolder()), { id: "import-folder" }),
      button("Icon packs…", addPacks, { id: "import-packs" }),
    ),
    h("div.at-end", null, segments("Cards", filters, filter, setFilter)),
  );
}

/** @param {Draft} draft @param {Summary} summary @param {(event: KeyboardEvent) => void} onkeydown */
function sparePictures(draft, summary, onkeydown) {
  const { spareFiles, cards } = summary;
  /** @param {string} file */
  const tile = (file) => {
    /** @param {MouseEvent} event */
    const take = ({ detail }) => {
      hold(held === file ? "" : file);
      // From the keyboard, the cards would be many steps away.
      const next = cards.find(({ picture }) => !picture);
      if (held && !detail && next) focusSoon(slotId(next));
    };
    const picture = h("span.thumbnail", null, thumbnail(draft, summary, file));
    return button([picture, h("small", null, fileName(file))], take, {
      key: file,
      title: file,
      "aria-pressed": file === held,
      ...draggable(file),
    });
  };
  const words = held
    ? ["Now click the card for ", h("b", null, fileName(held)), "."]
    : [
        h("b", null, `${plural(spareFiles.length, "picture")} found no card.`),
        " Drag one to its card, or click it and then the card.",
      ];
  return h(
    "div.spare-pictures",
    { onkeydown },
    h("p", { role: "status" }, words),
    h("div", null, spareFiles.map(tile)),
  );
}

/** @param {Draft} draft @param {Summary} summary @param {string} file */
function thumbnail({ id }, { filesStamp }, file) {
  const query = { draft: id, file, pixels: THUMBNAIL_PIXELS, version: filesStamp };
  return h("live-picture", {
    first: true,
    subject: file,
    src: urlOf("/api/import-picture", query),
  });
}

/** @param {TableCard} card */
function slotId({ sheet, row }) {
  return `slot-${encodeURIComponent(sheet)}-${row}`;
}

/** @param {Draft} draft @param {Summary} summary @param {TableCard} card
 * @param {Record<string, LibraryIcon>} icons */
function cardSlot(draft, summary, card, icons) {
  const name = card.name || `Row ${card.row}`;
  const drawing = icons[card.icon || card.offer];
  const isVacant = !card.picture && !card.icon;
  const shown = card.picture
    ? thumbnail(draft, summary, card.picture)
    : drawing
      ? iconImage(drawing)
      : icon("image");
  const receive = async () => {
    const picture = held;
    hold("");
    if (picture) return give(draft, card.key, { picture });
    const [file] = await chooseFiles(PICTURES);
    if (file) giveFile(draft, card.key, file);
  };
  const chooseIcon = async () => {
    const words = drawing?.name ?? (card.cell || card.name);
    const chosen = await pickIcon({ title: `An icon for ${name}`, words });
    // A pack may have been added there, even if no icon was taken.
    await (chosen ? give(draft, card.key, { icon: chosen.id }) : choose(draft, {}));
  };
  /** @param {string} label @param {string} about @param {() => unknown} act */
  const link = (label, about, act) =>
    button(label, firstClickOnly(act), { key: label, class: "link", "aria-label": about });
  /** @param {{icon?: string}} what */
  const giveAndStay = (what) => {
    focusSoon(slotId(card));
    give(draft, card.key, what);
  };
  /** With a picture in hand, the whole row is the target. @param {{target: Element}} event */
  const onclick = ({ target }) => {
    showCard(card.key);
    if (held && !target.closest("button")) receive();
  };
  return h(
    "li.card-slot",
    {
      key: card.key,
      class: isVacant && "vacant",
      onclick,
      ...dropTarget(draft, slotId(card), card.key, showCard),
    },
    button(h("span.thumbnail", null, shown), firstClickOnly(receive), {
      id: slotId(card),
      class: "bare",
      title: held ? "Put it here" : "Choose a picture",
      "aria-label": held ? `Put ${fileName(held)} on ${name}` : `Choose a picture for ${name}`,
      ...(card.picture && draggable(card.picture)),
    }),
    h("b", { dir: "auto", title: name }, name),
    h("small", null, caption(card, draft.accepted.pictures[card.key], drawing)),
    h(
      "div.row",
      null,
      card.offer && link("Use it", `Use it for ${name}`, () => giveAndStay({ icon: card.offer })),
      link("Icon…", `Choose an icon for ${name}`, chooseIcon),
      !isVacant && link("Remove", `Remove the picture of ${name}`, () => giveAndStay({})),
    ),
  );
}

/** @param {TableCard} card @param {string} [given] The picture that the user gave it.
 * @param {LibraryIcon} [drawing] */
function caption({ picture, icon, offer, cell }, given, drawing) {
  if (picture) return fileName(picture);
  // A restart loses the files, and one that came by itself is easily forgotten.
  if (given && !icon) return `Add ${fileName(given)} again`;
  if (icon || offer) return `${icon ? "Icon" : "Suggested"}: ${drawing?.name ?? "…"}`;
  return cell ? `No picture for “${cell}”` : "No picture";
}
