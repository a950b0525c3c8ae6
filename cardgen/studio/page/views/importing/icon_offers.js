// Offers an icon for each card that has no picture, to be accepted all at once.

import { h } from "../../core/dom.js";
import { button, plural } from "../../parts/controls.js";
import { choose } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @import { Summary } from "./types.js" */

/** @param {Draft} draft @param {Summary} summary */
export function iconOffer(draft, { cards }) {
  const offered = cards.filter(({ picture, icon, offer }) => offer && !picture && !icon);
  const { icons } = draft.choices;
  const accepted = cards.filter(({ key, icon, offer }) => icon === offer && icon === icons[key]);
  const acceptAll = () => {
    const more = Object.fromEntries(offered.map(({ key, offer }) => [key, offer]));
    choose(draft, { icons: { ...icons, ...more } });
  };
  const takeBack = () => {
    const keys = new Set(accepted.filter(({ icon }) => icon).map(({ key }) => key));
    const rest = Object.entries(icons).filter(([key]) => !keys.has(key));
    choose(draft, { icons: Object.fromEntries(rest) });
  };
  const taken = accepted.filter(({ icon }) => icon).length;
  const [text, label, act] = offered.length
    ? [`There is an icon for ${plural(offered.length, "card")} with no picture.`, "Use", acceptAll]
    : [`The suggested icon is on ${plural(taken, "card")}.`, "Remove", takeBack];
  const count = offered.length || taken;
  return (
    count > 0 &&
    h(
      "div.offer-bar",
      null,
      h("p", null, text),
      button(`${label} ${count > 1 ? "them all" : "it"}`, (event) => event.detail < 2 && act(), {
        id: "import-offers",
      }),
    )
  );
}
