// Adds, lists and removes the icon packs, which serve all of the user's games. It needs no game.

import { errorMessage, getJson, post, upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, hint, iconButton, labelled, plural } from "./controls.js";
import { diagnosticList } from "./diagnostics.js";
import { openDialog } from "./dialog.js";
import { dropLabel, dropZone } from "./drop_zone.js";
import { chooseFiles, chooseFolder, hasEnding } from "./file_picker.js";
import { iconImage } from "./icon_image.js";
import { icon } from "./icons.js";

/** @import { Message } from "../core/state.js" */
/** @import { LibraryIcon } from "./icon_image.js" */

/** @typedef {{name: string, title: string, count: number, credit: string, isBundled: boolean, statesCredit: boolean, samples: LibraryIcon[]}} Pack */

/** @returns {Promise<Pack[]>} */
export async function listPacks() {
  return (await getJson("/api/icon-packs")).packs;
}

/** Sends a pack's files joined into one, since a request for each of thousands would take minutes.
 * Of a folder, only the drawings and what may hold a licence are sent.
 * @param {File[]} files */
async function sendPack(files) {
  const isWanted = (/** @type {File} */ file) =>
    hasEnding(file, ".svg,.json,.txt,.md") || /(^|\/)[^./]+$/.test(file.name);
  const sent = files.length > 1 ? files.filter(isWanted) : files;
  const batch = await upload([[`icon-pack/${files[0].name.split("/")[0]}`, new Blob(sent)]]);
  const sizes = sent.map(({ name, size }) => [name, size]);
  return post("/edit/add-icon-pack", { batch }, { files: sizes });
}

/** Makes the parts that add a pack: its `control`, or else just a drop `zone` and its `status`.
 * Make them once, and call one at each render.
 * @param {() => void} redraw @param {(pack: Pack) => unknown} onAdded */
export function packAdder(redraw, onAdded) {
  let isBusy = false;
  /** @type {Message | null} */
  let outcome = null;

  /** @param {File[]} files */
  async function add(files) {
    if (isBusy || !files.length) return;
    [isBusy, outcome] = [true, { text: "Reading the icons…" }];
    redraw();
    try {
      const { pack, message, diagnostics } = await sendPack(files);
      outcome = { text: message, diagnostics };
      await onAdded(pack);
    } catch (error) {
      outcome = { text: errorMessage(error).text, isError: true };
    } finally {
      isBusy = false;
      redraw();
    }
  }

  const zone = () => dropZone("icon pack", add, () => queueMicrotask(redraw));
  const status = () =>
    outcome &&
    h(
      "div.pack-status",
      { class: outcome.isError && "form-error", role: outcome.isError ? "alert" : "status" },
      outcome.text,
      outcome.diagnostics?.length ? diagnosticList(outcome.diagnostics) : null,
    );

  function control() {
    const { props, isOver } = zone();
    const addFile = async () => add(await chooseFiles(".zip,.json", true));
    const addFolder = async () => add(await chooseFolder());
    return h(
      "div.pack-adder",
      props,
      h(
        "div.row.wraps",
        null,
        button([icon("add"), "Add a ZIP or JSON…"], addFile, {
          id: "add-pack",
          "aria-busy": isBusy,
        }),
        button("Add a folder…", addFolder, { id: "add-pack-folder" }),
      ),
      hint(
        "Or drop it here. A pack is a ZIP or a folder of SVG files, such as the download of game-icons.net, or an Iconify JSON file. If that has an info.json beside it, choose both: that one has the licence.",
      ),
      status(),
      isOver && dropLabel("Add as an icon pack"),
    );
  }

  return { control, zone, status };
}

/** Shows the packs in a dialog, and resolves once it is closed and its changes are saved. */
export async function managePacks() {
  /** @type {{packs: Pack[], damaged: {name: string, text: string}[]}} */
  let listed = { packs: [], damaged: [] };
  let [draw, error] = [() => {}, ""];
  let saved = Promise.resolve();

  /** Makes a change after the earlier ones, and lists the packs again. @type {ChangePack} */
  const change = (what, pack, values) =>
    (saved = saved.then(async () => {
      try {
        if (what) await post(`/edit/${what}`, { pack: pack?.name }, values);
        [listed, error] = [await getJson("/api/icon-packs"), ""];
      } catch (refusal) {
        error = errorMessage(refusal).text;
      }
      draw();
    }));
  const adder = packAdder(
    () => draw(),
    () => change(),
  );
  /** @param {() => void} redraw */
  const body = (redraw) => {
    draw = () => redraw();
    return h(
      "div.icon-packs",
      null,
      hint("Add a pack once, and its icons are there for all your games."),
      listed.packs.map((pack) => packRow(pack, change)),
      listed.damaged.map((pack) =>
        h(
          "div.row",
          { key: pack.name },
          h("p.form-error", null, pack.text),
          iconButton("trash", `Remove ${pack.name}`, () => change("remove-icon-pack", pack)),
        ),
      ),
      error && h("p.form-error", { role: "alert" }, error),
      adder.control(),
    );
  };
  change();
  await openDialog({ title: "Icon packs", verb: "Done", body, accept() {}, hasCancel: false });
  await saved;
}

/** @typedef {(what?: string, pack?: {name: string}, values?: object) => Promise<void>} ChangePack */

/** @param {Pack} pack @param {ChangePack} change */
function packRow(pack, change) {
  const remove = async () => (await askToRemove(pack)) && change("remove-icon-pack", pack);
  const creditField = h("input", {
    defaultValue: pack.credit,
    placeholder: "Who drew it, and its licence",
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      void change("credit-icon-pack", pack, { credit: target.value }),
  });
  return h(
    "div.pack",
    { key: pack.name, role: "group", "aria-label": pack.title },
    h("div.pack-samples", null, pack.samples.map(iconImage)),
    h(
      "div",
      null,
      h("strong", null, pack.title),
      h("small", null, plural(pack.count, "icon"), pack.isBundled && ", built in"),
      pack.statesCredit
        ? hint(pack.credit)
        : labelled("Its credit, to print with the icons that you choose", creditField),
    ),
    !pack.isBundled && iconButton("trash", `Remove ${pack.title}`, remove),
  );
}

/** @param {Pack} pack */
function askToRemove({ title }) {
  const outcome =
    "Your games keep the icons that they use. To choose others from it, you would add it again.";
  const body = () => h("p", null, outcome);
  return openDialog({ title: `Remove “${title}”?`, verb: "Remove", body, accept: () => true });
}
