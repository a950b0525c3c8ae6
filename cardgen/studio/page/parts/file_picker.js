// Takes the files that the user chooses, and splits their names.

export const PICTURES =
  ".png,.apng,.webp,.avif,.gif,.bmp,.tif,.tiff,.jpg,.jpeg,.jpe,.jfif,.svg,.pdf,.ai";
export const SPREADSHEETS = ".csv,.tsv,.xlsx,.xls,.ods";
export const TABLES = `${SPREADSHEETS},.txt,.json,.jsonl,.ndjson`;
export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";

/** @param {string} accept @returns {Promise<File[]>} Empty if the user cancels. */
export function chooseFiles(accept, multiple = false) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Asks for a folder. Its files have their paths for names, as those of a dropped one do.
 * @returns {Promise<File[]>} Empty if the user cancels. */
export function chooseFolder() {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    webkitdirectory: true,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve([...(input.files ?? [])].map((file) => new File([file], file.webkitRelativePath)));
    input.click();
  });
}

/** @param {string} accept @param {(file: File) => unknown} use */
export async function withChosenFile(accept, use) {
  const [file] = await chooseFiles(accept);
  if (file) await use(file);
}

/** Tells whether a file has one of some endings. @param {{name: string}} file @param {string} endings */
export function hasEnding({ name }, endings) {
  return endings.split(",").some((ending) => name.toLowerCase().endsWith(ending));
}

/** Names files for an upload of many pictures. Of any but a picture or a list of cards, only the
 * name is sent, so that the user can be told that it is left out.
 * @param {File[]} files @returns {[string, Blob][]} */
export function asPictureBatch(files, endings = `${PICTURES},.json`) {
  return files.map((file) => [
    `pictures/${file.name}`,
    hasEnding(file, endings) ? file : new Blob(),
  ]);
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
  return fileName(name).replace(/\.[^.]*$/, "");
}
