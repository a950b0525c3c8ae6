// Takes the files and folders that are dropped on the page, and names the target of a drag.

import { h } from "../core/dom.js";
import { redraw } from "../core/state.js";

/** The zone that files are being dragged over. @type {{id: string, isBatch: boolean} | null} */
let dragged = null;

/**
 * Describes an element that takes dropped files. One from a folder has its path for a name.
 * @param {string} id
 * @param {(files: File[], event: DragEvent) => unknown} take
 * @param {() => void} [drawSoon] For a zone in a dialog, which the page does not draw.
 * @returns {{props: Record<string, any>, isOver: boolean, isBatch: boolean}} `isBatch` tells
 *   whether the drag has several files, or a folder.
 */
export function dropZone(id, take, drawSoon = redraw) {
  /** @param {typeof dragged} now */
  const show = (now) => {
    if (now?.id !== dragged?.id) drawSoon();
    dragged = now;
  };
  /** @param {(transfer: DataTransfer, event: DragEvent) => unknown} handle */
  const withFiles = (handle) => (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event.dataTransfer, event);
  };
  const isOver = dragged?.id === id;
  const props = {
    "data-over": isOver ? "" : undefined,
    // Until the drop, a folder is known only by having no type, and a browser may list nothing.
    ondragover: withFiles(({ items }) =>
      show({ id, isBatch: items.length > 1 || items[0]?.type === "" }),
    ),
    ondragleave: withFiles((_, { currentTarget, relatedTarget }) => {
      const stays = /** @type {Node} */ (currentTarget).contains(
        /** @type {Node} */ (relatedTarget),
      );
      if (dragged?.id === id && !stays) show(null);
    }),
    ondrop: withFiles(async (transfer, event) => {
      show(null);
      take(await droppedFiles(transfer), event);
    }),
  };
  return { props, isOver, isBatch: isOver && Boolean(dragged?.isBatch) };
}

/** Names what a drop will do, over its target. @param {string} text */
export function dropLabel(text) {
  return h("span.drop-label", { role: "status" }, text);
}

/** Tells whether a drop was of just one file, and not of a folder. @param {File[]} files */
export function isSingleFile(files) {
  return files.length === 1 && !files[0].name.includes("/");
}

/** @param {DataTransfer} transfer */
async function droppedFiles({ items }) {
  // The items can be read only during the event itself.
  const lists = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry, entry.name) : (item.getAsFile() ?? []);
    });
  return (await Promise.all(lists)).flat();
}

/** Lists the files under an entry. One that cannot be read is empty, and is reported as damaged.
 * @param {FileSystemEntry} entry @param {string} path @returns {Promise<File[]>} */
async function filesIn(entry, path) {
  if (entry.isFile) {
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve("")),
    );
    return [new File([file], path)];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const readSome = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  const entries = [];
  for (let some; (some = await readSome()).length;) entries.push(...some);
  const visible = entries.filter(({ name }) => !name.startsWith("."));
  return (await Promise.all(visible.map((each) => filesIn(each, `${path}/${each.name}`)))).flat();
}
