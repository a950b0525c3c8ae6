// Shows the first page: ways to start, the user's own games, and those that come with cardgen.

import { getJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/router.js";
import { redraw, state } from "../core/state.js";
import { cardSide } from "../parts/card.js";
import { button, firstClickOnly, plural } from "../parts/controls.js";
import { designTile, sampleCards } from "../parts/design_chooser.js";
import { dropZone } from "../parts/drop_zone.js";
import { folderName } from "../parts/file_picker.js";
import { icon } from "../parts/icons.js";
import { discardDraft, storedDrafts } from "./importing/draft.js";
import { startFromDesign, startFromPictures, startFromTable } from "./new_game.js";

/** @import { Snapshot } from "../core/types.js" */

const FEATURED = ["bundled:shelldry", "bundled:adventure", "bundled:duel"];
/** The games that have been loaded on this visit to the gallery. @type {Map<string, Snapshot>} */
let snapshots = new Map();

async function loadGames() {
  const own = (snapshots = new Map());
  state.setup = await getJson("/api/setup");
  redraw();
  for (const game of gameKeys()) {
    if (own !== snapshots || !document.getElementById("gallery")) return;
    own.set(game, await getJson("/api/game", { game }));
    redraw();
  }
}

function gameKeys() {
  const games = state.setup.games.filter((key) => key !== "bundled:blank");
  const mine = games.filter((key) => key.startsWith("mine:"));
  return [...new Set([...(state.setup.given ? ["given"] : []), ...mine, ...FEATURED, ...games])];
}

export function gallery() {
  if (!document.getElementById("gallery")) loadGames().catch(() => {});
  const given = snapshots.get("given")?.game;
  const isListed =
    !given ||
    [...snapshots].some(([key, { game }]) => key !== "given" && game?.folder === given.folder);
  const keys = gameKeys().filter((key) => key !== "given" || !(isListed || given?.bundled));
  const [mine, bundled] = [false, true].map((wanted) =>
    keys.filter((key) => key.startsWith("bundled:") === wanted),
  );
  return h(
    "main.gallery",
    { id: "gallery", "data-scroll": "gallery" },
    h(
      "header",
      null,
      h("h1", null, h("img.logo", { src: "icon.svg", alt: "" }), "cardgen studio"),
      h("p", null, "Make a deck of cards, and print it at home. What you see here is what prints."),
    ),
    h("h2", null, "Start a new game"),
    h(
      "div.starts",
      null,
      start(
        "add",
        "From a starter",
        "A few cards in a design of your choice, all yours to change.",
        () => startFromDesign(),
      ),
      start(
        "table",
        "From a spreadsheet",
        "One row for each card. Drop it here with any pictures, and see it in every design.",
        startFromTable,
      ),
      start(
        "image",
        "From finished pictures",
        "Cards that you have drawn elsewhere, set out on sheets to print.",
        startFromPictures,
      ),
    ),
    storedDrafts().map(unfinishedImport),
    mine.length > 0 && [
      h("h2", null, "Your games"),
      h("div.games", { key: "mine" }, mine.map(tile)),
    ],
    h("h2", null, "Start from a design"),
    h("div.design-tiles", null, state.setup.designs.map(designOffer)),
    h("h2", null, "Print one of these, or make it your own"),
    h("div.games", null, bundled.map(tile)),
  );
}

/** @param {string} name @param {string} title @param {string} about
 * @param {(files?: File[]) => unknown} begin */
function start(name, title, about, begin) {
  const words = h("span", null, h("strong", null, title), about);
  return button([icon(name), words], () => begin(), {
    id: `start-${name}`,
    class: "start",
    ...(name === "add" ? {} : dropZone(name, begin).props),
  });
}

/** @param {import("./importing/draft.js").StoredDraft} draft */
function unfinishedImport({ id, table }) {
  return h(
    "div.unfinished",
    { key: id },
    h("p", null, "You have not yet made a game of ", h("b", null, table), "."),
    button("Go on", () => navigate({ import: id })),
    button(
      "Discard",
      firstClickOnly(() => discardDraft(id)),
    ),
  );
}

/** @param {import("../core/types.js").Design} design */
function designOffer(design) {
  // The user's own games come first.
  const isDue = gameKeys().every((key) => key.startsWith("bundled:") || snapshots.has(key));
  const cards = isDue && sampleCards(design.name, redraw);
  return designTile(design, cards, () => startFromDesign(design.name), {
    id: `start-design-${design.name}`,
  });
}

/** @param {string} key */
function tile(key) {
  const snapshot = snapshots.get(key);
  const game = snapshot?.game;
  const view = { game: key, version: snapshot?.version };
  const cards = game?.cards.filter(({ deck }) => deck === game.cards[0].deck) ?? [];
  const fan = game && [
    cardSide(game, cards[0], "back", { view }),
    cardSide(game, cards[Math.floor(cards.length / 2)], "front", { view }),
    cardSide(game, cards[0], "front", { view }),
  ];
  const folder = key.startsWith("mine:") && game ? `in ${folderName(game.folder)}` : game?.subtitle;
  const about = game
    ? [plural(game.total, "card"), folder].filter(Boolean).join(" · ")
    : snapshot && "It has a fault to mend";
  const words = h(
    "span.words",
    null,
    h("strong", null, game?.title ?? key.split(":").at(-1)),
    about,
  );
  return button([h("span.fan", null, fan), words], () => navigate({ game: key }), {
    id: `open-${key}`,
    class: "game",
  });
}
