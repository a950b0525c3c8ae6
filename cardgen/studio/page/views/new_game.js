// Asks the questions that make a new game folder.

import { RequestError, post, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/router.js";
import { showCopy, showMessage, state } from "../core/state.js";
import { button, hint, labelled, plural } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import {
  PICTURES,
  SPREADSHEETS,
  TABLES,
  asPictureBatch,
  chooseFiles,
  fileName,
  hasEnding,
  stemOf,
} from "../parts/file_picker.js";

/** @import { Diagnostic, Game, Query } from "../core/types.js" */

/** @typedef {{game: string, diagnostics: Diagnostic[]}} Created */

/** @param {string} name */
function folderField(name) {
  const taken = state.setup.games.map((key) => key.replace("mine:", ""));
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}-${number}`;
  return [
    labelled(
      "Name of its folder",
      h("input", { name: "name", required: true, autocomplete: "off", defaultValue: free }),
    ),
    hint(`It is made in ${state.setup.home}. Every change is saved there at once.`),
  ];
}

/** @param {Query} query @returns {Promise<Created>} */
async function create(query) {
  const created = await post("/edit/create", query);
  state.setup.games.push(created.game);
  return created;
}

/** Copies the bundled game in view, goes on in the copy, and returns its key.
 * @param {string} source @param {Query} query Without a `name`, it gets a free one. */
export async function makeCopy(source, query) {
  const { visit } = state;
  const { game } = await create({ start: "copy", source, ...query });
  if (state.visit === visit && state.snapshot?.game?.bundled) await showCopy(game);
  return game;
}

/** Asks for a name, and copies a bundled game. @param {Game} game */
export function askToCopy({ title, bundled }) {
  return openDialog({
    title: `Make ${title} your own`,
    verb: "Copy and go on",
    body: () => [
      h(
        "p",
        null,
        "The games that come with cardgen stay as they are, so your changes go into a copy.",
      ),
      folderField(`my-${bundled}`),
    ],
    accept: ({ name }) => makeCopy(bundled, { name }),
  });
}

export async function startBlank() {
  const field = { name: "name", required: true, maxlength: 60, autocomplete: "off" };
  const created = await openDialog({
    title: "A new game",
    verb: "Make the game",
    body: () => [
      labelled("Name of the game", h("input", { ...field, defaultValue: "My game" })),
      hint(`It gets a folder in ${state.setup.home}. Every change is saved there at once.`),
    ],
    accept: ({ name }) => create({ start: "copy", source: "blank", title: name }),
  });
  openCreated(created);
}

/** @param {"table" | "pictures"} start @param {File[]} [dropped] */
export async function startFromFiles(start, dropped) {
  const isTable = start === "table";
  const given = withoutTopFolder(
    dropped ?? (await chooseFiles(isTable ? TABLES : PICTURES, !isTable)),
  );
  /** @param {string} endings */
  const among = (endings) => given.filter((file) => hasEnding(file, endings));
  // A folder's text file is likelier to be notes than its cards.
  const [table] = isTable ? [...among(SPREADSHEETS), ...among(TABLES), ...given] : [];
  let pictures = isTable ? among(PICTURES) : given;
  if (!given.length) return;

  /** @param {() => void} redraw */
  const body = (redraw) => {
    const pick = async () => {
      const chosen = await chooseFiles(PICTURES, true);
      if (chosen.length) pictures = chosen;
      redraw();
    };
    const sizes = Object.entries(state.setup.sizes).map(([name, measures]) => [
      name,
      `${name} · ${measures}`,
    ]);
    const options = [...(isTable ? [] : [["", "Tell by the pictures"]]), ...sizes];
    return [
      h(
        "p",
        null,
        isTable
          ? `The cards come from a copy of ${table.name}.`
          : "Each picture or PDF page becomes a card. One called back.png is the back of them all.",
      ),
      folderField(isTable ? stemOf(table) : "my-deck"),
      labelled(
        "Size of the cards",
        h(
          "select",
          { name: "cardSize" },
          options.map(([value, label]) => h("option", { value }, label)),
        ),
      ),
      h(
        "div.row",
        null,
        button(isTable ? "Add pictures…" : "Choose others…", pick),
        hint(
          pictures.length
            ? `${plural(pictures.filter((file) => hasEnding(file, PICTURES)).length, "picture")} chosen`
            : "If you have any, named like the cards.",
        ),
      ),
    ];
  };

  /** @param {Record<string, string>} answers */
  const accept = async ({ name, cardSize }) => {
    if (!table && !pictures.length) throw new RequestError("Choose the pictures first.", 0);
    const files = asPictureBatch(pictures);
    if (table) files.push([`table/${fileName(table.name)}`, table]);
    return create({ start, name, cardSize, batch: await upload(files) });
  };
  openCreated(
    await openDialog({
      title: isTable ? "A game from a spreadsheet" : "A deck of finished pictures",
      verb: "Make the game",
      body,
      accept,
    }),
  );
}

/** Names the files of one dropped folder by their paths within it, as its own lists do.
 * @param {File[]} files */
function withoutTopFolder(files) {
  const top = files[0]?.name.match(/^[^/]*\//)?.[0];
  if (!top || !files.every(({ name }) => name.startsWith(top))) return files;
  return files.map((file) => new File([file], file.name.slice(top.length)));
}

/** @param {Created | null} created */
function openCreated(created) {
  if (!created) return;
  navigate({ game: created.game });
  if (created.diagnostics.length)
    showMessage({
      text: "The game is made. This is worth knowing:",
      diagnostics: created.diagnostics,
    });
}
