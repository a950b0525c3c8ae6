// cardgen's messages name flags and keys. Where this page has a control for one, they name that.

import { state } from "../core/state.js";

/** @type {[RegExp, string][]} */
const ANYWHERE = [
  [/build with --back-order \w+/, "change “Backs in reverse order”"],
  [/--stock gives another thickness/, "you can give another thickness above"],
  [/^--stock(.*)/, "The thickness of a card$1"],
  [/^--(gap|bleed)/, "The $1"],
  [/ or "100% - 4mm"\.$/, "."],
  [/run: cardgen build ([\w-]+)/, "print the game $1"],
  [/and export again with --url ADDRESS/, "give their address, and download again"],
];
/** @type {[RegExp, string][]} */
const IN_THE_STUDIO = [
  [/Run `cardgen printed`/, "Click “Mark the deck as printed”"],
  [/use --size (\S+?)\./, "choose the size $1 at the top."],
  [/^Changed color of/, "Changed the colour of"],
  [/^Changed (when|unless) of/, "Changed which cards show"],
  [/^Changed box of/, "Changed the position of"],
  [/^Changed v?align of/, "Changed the alignment of"],
  [/^Changed src of/, "Changed the picture of"],
  [/for a filled cell, or \{ column.*/, "for a filled cell, or choose “cells have values”."],
  [/^the stack is too full: it is/, "the words and pictures do not fit: they are"],
  [/`min_size`/, "“Smallest size” under More settings"],
  [/Use box = "bleed" \(.*\), or move it in/, "Stretch it past the pale border, or move it in"],
  [/^Name a file, or add when = .*/, "Drop a picture on the card."],
  [/^Call the common back back\.png.*/, "Drop a picture on the back, to give them one."],
  [/ Or add it to the theme's `colors`\./, ""],
];

/** @param {string} text */
export function inStudioWords(text) {
  const changes = [...ANYWHERE, ...(state.setup.editable ? IN_THE_STUDIO : [])];
  return changes.reduce((worded, [flag, control]) => worded.replace(flag, control), text);
}
