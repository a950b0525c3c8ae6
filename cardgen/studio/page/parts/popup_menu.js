// A button that opens a menu of commands, which keeps the less common ones out of sight.

import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Props } from "./controls.js" */

/** A command, a line between commands, or nothing.
 * @typedef {{label: Content, run: () => unknown, props?: Props} | "-" | false} MenuItem */

const MARGIN = 6;
let openId = "";

addEventListener("resize", () => {
  const menu = document.getElementById(`${openId}-menu`);
  if (openId && menu) showBy(menu, openId);
});

/** @param {string} id @param {string} label The button's name.
 * @param {() => MenuItem[]} items @param {Content} [face] It shows in place of three dots.
 * @param {Props} [buttonProps] */
export function popupMenu(id, label, items, face, buttonProps) {
  const opener = h(
    face ? "button" : "button.plain.more",
    {
      id,
      type: "button",
      popovertarget: `${id}-menu`,
      "aria-haspopup": "menu",
      ...(!face && { title: label, "aria-label": label }),
      ...buttonProps,
    },
    face ?? icon("more"),
  );
  /** @param {ToggleEvent & {target: HTMLElement}} event */
  const onbeforetoggle = ({ newState, target }) => {
    if (newState === "open") requestAnimationFrame(() => showBy(target, id));
    openId = newState === "open" ? id : openId === id ? "" : openId;
    redraw();
  };
  const props = { id: `${id}-menu`, popover: true, role: "menu", "aria-label": label };
  const content = openId === id && items().map((item) => item && menuItem(item, id));
  return [opener, h("div.menu", { ...props, onbeforetoggle, onkeydown }, content)];
}

/** @param {Exclude<MenuItem, false>} item @param {string} id */
function menuItem(item, id) {
  if (item === "-") return h("hr");
  const run = () => {
    // A dialog gives the focus back to whatever had it, which must still be there.
    document.getElementById(`${id}-menu`)?.hidePopover();
    document.getElementById(id)?.focus();
    item.run();
  };
  return button(item.label, run, { role: "menuitem", tabindex: -1, ...item.props });
}

/** Puts a menu below its button, within the window. @param {HTMLElement} menu @param {string} id */
function showBy(menu, id) {
  const { left = 0, bottom = 0 } = document.getElementById(id)?.getBoundingClientRect() ?? {};
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  menu.style.top = `${Math.max(MARGIN, Math.min(bottom, innerHeight - menu.offsetHeight - MARGIN))}px`;
  if (!menu.contains(document.activeElement)) menu.querySelector("button")?.focus();
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function onkeydown(event) {
  // The page's own keys, such as Escape and the arrows, rest while a menu is open.
  event.stopPropagation();
  if (event.key === "Tab") event.currentTarget.hidePopover();
  const items = [...event.currentTarget.querySelectorAll("button")];
  const at = items.findIndex((item) => item === document.activeElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}
