// Asks the questions that make a new game folder.

import { post, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/router.js";
import { showCopy, showMessage, state } from "../core/state.js";
import { button, hint, labelled, plural } from "../parts/controls.js";
import { designChooser, sampleCards } from "../parts/design_chooser.js";
import { openDialog } from "../parts/dialog.js";
import { PICTURES, TABLES, asPictureBatch, chooseFiles, hasEnding } from "../parts/file_picker.js";
import { startImport } from "./importing/draft.js";

/** @import { Diagnostic, Game, Query } from "../core/types.js" */

/** @typedef {{game: string, diagnostics: Diagnostic[]}} Created */

const BLANK = { name: "blank", title: "Basic", summary: "Few layers, to build your own on" };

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

/** Asks for a name and a design, and makes a game of a few sample cards.
 * @param {string} [design] The one that is chosen at first. */
export async function startFromDesign(design = state.setup.designs[0].name) {
  const field = { name: "name", required: true, maxlength: 60, autocomplete: "off" };
  /** @param {() => void} redraw */
  const body = (redraw) => {
    /** @param {string} name */
    const choose = (name) => {
      design = name;
      redraw();
    };
    return [
      labelled("Name of the game", h("input", { ...field, defaultValue: "My game" })),
      hint(`It gets a folder in ${state.setup.home}. Every change is saved there at once.`),
      designChooser(design, choose, (name) => sampleCards(name, redraw), [
        ...state.setup.designs,
        BLANK,
      ]),
    ];
  };
  /** @param {Record<string, string>} answers */
  const accept = ({ name }) =>
    create({ start: design === BLANK.name ? "copy" : "design", source: design, title: name });
  openCreated(await openDialog({ title: "A new game", verb: "Make the game", body, accept }));
}

/** @param {File[]} [dropped] */
export async function startFromTable(dropped) {
  const given = withoutTopFolder(dropped ?? (await chooseFiles(`${TABLES},${PICTURES}`, true)));
  if (given.length) startImport(given);
}

/** @param {File[]} [dropped] */
export async function startFromPictures(dropped) {
  let pictures = withoutTopFolder(dropped ?? (await chooseFiles(PICTURES, true)));
  if (!pictures.length) return;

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
    const options = [["", "Tell by the pictures"], ...sizes];
    const count = pictures.filter((file) => hasEnding(file, PICTURES)).length;
    return [
      h(
        "p",
        null,
        "Each picture or PDF page becomes a card. One called back.png is the back of them all.",
      ),
      folderField("my-deck"),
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
        button("Choose others…", pick),
        hint(`${plural(count, "picture")} chosen`),
      ),
    ];
  };

  /** @param {Record<string, string>} answers */
  const accept = async ({ name, cardSize }) =>
    create({ start: "pictures", name, cardSize, batch: await upload(asPictureBatch(pictures)) });
  const title = "A deck of finished pictures";
  openCreated(await openDialog({ title, verb: "Make the game", body, accept }));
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
