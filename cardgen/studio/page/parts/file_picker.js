// Takes the files that the user chooses or drops on the page, and splits their names.

export const PICTURES =
  ".png,.apng,.webp,.avif,.gif,.bmp,.tif,.tiff,.jpg,.jpeg,.jpe,.jfif,.svg,.pdf,.ai";
export const TABLES = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.json,.jsonl,.ndjson";
export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";

/** @param {string} accept @returns {Promise<File[]>} Empty if the user cancels. */
export function chooseFiles(accept, multiple = false) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** @param {string} accept @param {(file: File) => unknown} use */
export async function withChosenFile(accept, use) {
  const [file] = await chooseFiles(accept);
  if (file) await use(file);
}

/** Returns the event handlers for an element that takes dropped files.
 * @param {(files: File[], event: DragEvent) => unknown} take
 * @param {(event: DragEvent | null) => void} [hover] */
export function dropTarget(take, hover) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const mark = (event, isOver) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    /** @type {Element} */ (event.currentTarget).toggleAttribute("data-over", isOver);
    hover?.(isOver ? event : null);
  };
  return {
    /** @param {DragEvent} event */
    ondragover: (event) => mark(event, true),
    /** @param {DragEvent} event */
    ondragleave: (event) => mark(event, false),
    /** @param {DragEvent} event */
    ondrop: (event) => {
      mark(event, false);
      if (event.dataTransfer?.files.length) take([...event.dataTransfer.files], event);
    },
  };
}

/** @param {string} path A path in the game folder. */
export function fileName(path) {
  return path.replace(/.*\//, "");
}

/** @param {string} path A path on the computer, which may have backslashes. */
export function folderName(path) {
  return path.replace(/.*[\\/]/, "");
}

/** Returns a file's name without its ending. @param {File} file */
export function stemOf({ name }) {
  return name.replace(/\.[^.]*$/, "");
}
