// Gives cards icons as their pictures: one card or cell at a time, or all that lack one at once.

import { errorMessage, getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { allSaved, edit } from "../core/edits.js";
import { chosenView, state } from "../core/state.js";
import { button, hint, iconButton, plural } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { iconImage, shareImage } from "../parts/icon_image.js";
import { managePacks } from "../parts/icon_packs.js";
import { pickIcon } from "../parts/icon_picker.js";
import { icon } from "../parts/icons.js";

/** @import { Card, Column, Row } from "../core/types.js" */
/** @import { LibraryIcon } from "../parts/icon_image.js" */

/** @typedef {{card: string, name: string, icon: LibraryIcon | null}} Offer */

/** @param {Card} card */
export function cardIconButton({ key, name }) {
  const choose = async () => {
    const chosen = await pickIcon({ title: `An icon for ${name}`, words: name });
    if (chosen) await edit("place_icons", { icons: { [key]: chosen.id } });
  };
  return button([icon("smile"), "Choose an icon…"], choose, { id: "card-icon", class: "wide" });
}

/** Returns the button for a cell of the grid, if its column holds pictures.
 * @param {Row} row @param {Column} column */
export function cellIconButton(row, { name: column, heading, holdsPictures }) {
  if (!holdsPictures || !row.card || row.makesManyCards) return null;
  const choose = async () => {
    const card = state.snapshot?.game?.cards.find(({ id }) => id === row.card);
    const chosen =
      card && (await pickIcon({ title: `An icon for ${card.name}`, words: card.name }));
    if (chosen) await edit("set_cell_icon", { card: card.key, column, icon: chosen.id });
  };
  // Tab passes over it, so that typing along a row goes from cell to cell.
  const props = { id: `icon-${row.number}-${column}`, class: "plain cell-icon", tabindex: -1 };
  return iconButton(
    "smile",
    `Choose an icon as the ${heading} of row ${row.number}`,
    choose,
    props,
  );
}

export function iconsForCardsButton() {
  return button([icon("smile"), "Icons for cards…"], offerIcons, {
    id: "icons-for-cards",
    title: "Suggest an icon for each card that has no picture",
  });
}

/** The cards that lack a picture, and what the user has made of each suggestion. */
class Offers {
  /** It is null while they are being found. @type {Offer[] | null} */
  all = null;
  hasPlaces = true;
  error = "";
  /** The user's own choices, which outlast a new pack. @type {Map<string, LibraryIcon>} */
  picked = new Map();
  /** @type {Set<string>} */
  unticked = new Set();
  onChange = () => {};

  async load() {
    await allSaved();
    try {
      /** @type {{offers: Offer[], hasPlaces: boolean}} */
      const { offers, hasPlaces } = await getJson("/api/icon-offers", chosenView());
      shareImage(offers.flatMap((offer) => offer.icon ?? []));
      Object.assign(this, { all: offers, hasPlaces, error: "" });
    } catch (error) {
      Object.assign(this, { all: [], error: errorMessage(error).text });
    }
    this.onChange();
  }

  /** @param {Offer} offer */
  iconOf(offer) {
    return this.picked.get(offer.card) ?? offer.icon;
  }

  get withIcons() {
    return (this.all ?? []).filter((offer) => this.iconOf(offer));
  }

  get accepted() {
    return this.withIcons.filter(({ card }) => !this.unticked.has(card));
  }

  /** @param {Offer[]} offers @param {boolean} isTicked */
  tick(offers, isTicked) {
    for (const { card } of offers) this.unticked[isTicked ? "delete" : "add"](card);
    this.onChange();
  }
}

/** Shows an icon for each card that has no picture, and gives them all in one step. */
export function offerIcons() {
  if (document.querySelector("dialog[open]")) return null;
  const offers = new Offers();
  offers.load();
  /** @param {() => void} redraw */
  const body = (redraw) => {
    offers.onChange = () => redraw();
    return h("div.card-icons", null, offers.all?.length ? offerList(offers) : noOffers(offers));
  };
  const accept = () => {
    const pairs = offers.accepted.map((offer) => [offer.card, offers.iconOf(offer)?.id]);
    return edit("place_icons", { icons: Object.fromEntries(pairs) }, { throws: true });
  };
  const canAccept = () => offers.accepted.length > 0;
  const verb = () => `Use ${canAccept() ? plural(offers.accepted.length, "icon") : "the icons"}`;
  return openDialog({ title: "Icons for cards", verb, body, accept, canAccept });
}

/** @param {Offers} offers */
function noOffers({ all, error, hasPlaces }) {
  if (!all) return h("div.empty", { "aria-busy": true }, "Finding icons…");
  if (error) return h("p.form-error", { role: "alert" }, error);
  const oneByOne = "click a card under “Art & colours”, and then “Choose an icon…”.";
  return hasPlaces
    ? [h("p", null, "Every card has a picture already."), hint(`To change one, ${oneByOne}`)]
    : [
        h("p", null, "These cards have no place for a picture of their own."),
        hint(`To put an icon on one all the same, ${oneByOne}`),
      ];
}

/** @param {Offers} offers */
function offerList(offers) {
  const { withIcons, accepted } = offers;
  const all = offers.all ?? [];
  const isAll = accepted.length === withIcons.length;
  const addPack = () => managePacks().then(() => offers.load());
  const lacking = `${plural(all.length, "card")} ${all.length > 1 ? "have" : "has"} no picture`;
  return [
    hint(`${lacking}. Click an icon to change it, or untick a card to leave it as it is.`),
    h(
      "div.icon-offers",
      null,
      all.map((offer) => offerTile(offers, offer)),
    ),
    h(
      "div.row.wraps",
      null,
      withIcons.length > 1 &&
        button(isAll ? "Untick all" : "Tick all", () => offers.tick(withIcons, !isAll), {
          id: "tick-all",
          class: "link",
        }),
      button("Icon packs…", addPack, { id: "offer-packs", class: "link at-end" }),
    ),
  ];
}

/** @param {Offers} offers @param {Offer} offer */
function offerTile(offers, offer) {
  const [shown, { card, name }] = [offers.iconOf(offer), offer];
  const isTicked = shown !== null && !offers.unticked.has(card);
  const change = async () => {
    const chosen = await pickIcon({ title: `An icon for ${name}`, words: name });
    if (!chosen) return;
    offers.picked.set(card, chosen);
    offers.tick([offer], true);
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => offers.tick([offer], target.checked);
  return h(
    "div.icon-offer",
    { key: card, class: isTicked && "ticked" },
    button(
      [shown ? iconImage(shown) : icon("add"), h("small", null, shown?.name ?? "Choose…")],
      change,
      {
        class: "bare",
        "aria-label": shown ? `${name}: ${shown.name}. Change it` : `Choose an icon for ${name}`,
      },
    ),
    h(
      "label",
      { title: name },
      shown && h("input", { type: "checkbox", checked: isTicked, onchange }),
      name,
    ),
  );
}
