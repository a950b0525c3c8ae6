// Gives the cards of an import their pictures and icons, as they are chosen, dragged or dropped.

import { showMessage } from "../../core/state.js";
import { dropZone, isSingleFile } from "../../parts/drop_zone.js";
import { PICTURES, hasEnding } from "../../parts/file_picker.js";
import { addDropped, addFiles, choose } from "./draft.js";

/** @import { Draft } from "./draft.js" */

const DRAGGED = "application/x-cardgen-picture";

/** The names of files that are on their way to a card. @type {Set<string>} */
const reserved = new Set();

/** @param {string} file */
export function draggable(file) {
  /** @param {DragEvent} event */
  const ondragstart = ({ dataTransfer }) => void dataTransfer?.setData(DRAGGED, file);
  return { draggable: "true", ondragstart };
}

/** Lets a card take a picture that is dragged within the page, or a file from outside.
 * @param {Draft} draft @param {string} id @param {string} card Its key.
 * @param {(card: string) => void} onDrop */
export function dropTarget(draft, id, card, onDrop) {
  const { props } = dropZone(id, (files) => {
    if (!isSingleFile(files) || !hasEnding(files[0], PICTURES)) return addDropped(draft, files);
    onDrop(card);
    return giveFile(draft, card, files[0]);
  });
  /** @typedef {DragEvent & {currentTarget: HTMLElement, dataTransfer: DataTransfer}} Drag */
  /** @param {"ondragover" | "ondragleave" | "ondrop"} kind */
  const handler = (kind) => (/** @type {Drag} */ event) => {
    if (!event.dataTransfer.types.includes(DRAGGED)) return props[kind](event);
    event.preventDefault();
    event.currentTarget.toggleAttribute("data-over", kind === "ondragover");
    if (kind !== "ondrop") return;
    onDrop(card);
    give(draft, card, { picture: event.dataTransfer.getData(DRAGGED) });
  };
  return {
    ...props,
    ondragover: handler("ondragover"),
    ondragleave: handler("ondragleave"),
    ondrop: handler("ondrop"),
  };
}

/** Gives a card a picture or an icon, or neither.
 * @param {Draft} draft @param {string} key @param {{picture?: string, icon?: string}} what */
export function give(draft, key, { picture = "", icon = "" }) {
  const { pictures, icons } = draft.choices;
  return choose(draft, {
    pictures: { ...pictures, [key]: picture },
    icons: { ...icons, [key]: icon },
  });
}

/** Uploads a file for one card, under a name that takes no other card's picture away.
 * @param {Draft} draft @param {string} key @param {File} file */
export async function giveFile(draft, key, file) {
  const taken = [...(draft.summary?.files ?? []), ...reserved].map((each) => each.toLowerCase());
  const plain = file.name.replace(/[<>:"\\|?*]|^\./g, "-");
  let name = plain;
  for (let number = 2; taken.includes(name.toLowerCase()); number++)
    name = plain.replace(/(\.[^.]*)?$/, `-${number}$1`);
  reserved.add(name);
  const isSent = await addFiles(draft, [new File([file], name)]);
  if (draft.summary?.files.includes(name)) await give(draft, key, { picture: name });
  else if (isSent)
    showMessage({ text: `${file.name} cannot be read as a picture.`, isError: true });
  reserved.delete(name);
}
