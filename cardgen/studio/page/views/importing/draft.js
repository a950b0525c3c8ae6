// Holds the import that is under way. The server has its files, and the browser stores the user's
// choices, so that neither a reload nor a restart of cardgen loses those.

import { RequestError, errorMessage, post, upload } from "../../core/api.js";
import { navigate, params, setParams } from "../../core/router.js";
import { redraw, showMessage, state } from "../../core/state.js";
import {
  PICTURES,
  SPREADSHEETS,
  TABLES,
  asPictureBatch,
  fileName,
  hasEnding,
} from "../../parts/file_picker.js";

/** @import { Message } from "../../core/state.js" */
/** @import { Choices, Summary, TableCard } from "./types.js" */

/**
 * @typedef {object} StoredDraft
 * @property {string} id
 * @property {string} table The name of its spreadsheet.
 * @property {number} tableId Each upload of one has its own, so that a bad one replaces nothing.
 * @property {Choices} choices
 * @property {TableCard[]} given The cards that were given a picture or an icon.
 */
/**
 * @typedef {object} Progress
 * @property {Summary | null} summary What the server last made of the choices.
 * @property {Choices} accepted The choices that gave the summary.
 * @property {Message | null} error Why there is no summary.
 * @property {boolean} isLost Whether the server no longer has the files.
 * @property {string} doing Words for slow work that is under way.
 * @property {number} waiting How many requests have no answer yet.
 * @property {Map<string, Blob>} sent The files that this page has uploaded, by name.
 * @property {Promise<unknown>} queue
 */
/** @typedef {StoredDraft & Progress} Draft */

const STORAGE_KEY = "imports";
const MOST_STORED = 4;

/** @type {Draft | null} */
let current = null;
let wasOffline = false;

/** Lists the imports that were left unfinished, the latest first. @returns {StoredDraft[]} */
export function storedDrafts() {
  return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
}

/** @param {string} id @param {StoredDraft[]} instead */
function replaceStored(id, ...instead) {
  const all = [...instead, ...storedDrafts().filter((each) => each.id !== id)];
  localStorage.setItem(STORAGE_KEY, JSON.stringify(all.slice(0, MOST_STORED)));
}

/** @param {Draft} draft */
function store(draft) {
  const { id, table, tableId, choices, summary } = draft;
  const isGiven = (/** @type {TableCard} */ { key }) =>
    key in choices.pictures || key in choices.icons;
  draft.given = summary?.cards.filter(isGiven) ?? draft.given;
  replaceStored(id, { id, table, tableId, choices, given: draft.given });
}

/** @param {string} id */
export function discardDraft(id) {
  replaceStored(id);
  if (current?.id === id) current = null;
  post("/edit/import-discard", { draft: id }).catch(() => {});
  redraw();
}

/** @param {StoredDraft} stored @returns {Draft} */
function opened(stored) {
  const idle = { summary: null, error: null, isLost: false, doing: "", waiting: 0 };
  return {
    ...stored,
    ...idle,
    accepted: stored.choices,
    sent: new Map(),
    queue: Promise.resolve(),
  };
}

/** Returns the import that the address names, if there is one. */
export function currentDraft() {
  if (!params.import) return null;
  wasOffline ||= state.isOffline;
  if (current?.id !== params.import) {
    const stored = storedDrafts().find(({ id }) => id === params.import);
    const draft = (current = stored ? opened(stored) : null);
    if (draft) inTurn(draft, () => summarise(draft));
  }
  return current;
}

/** Starts an import of a spreadsheet, and of any pictures that come with it. @param {File[]} files */
export function startImport(files) {
  const choices = { sheets: {}, pictures: {}, icons: {} };
  current = opened({ id: crypto.randomUUID(), table: "", tableId: 0, choices, given: [] });
  navigate({ import: current.id, step: "" });
  addDropped(current, files);
}

/** @param {File[]} files */
function tableAmong(files) {
  // A folder's text file is likelier to be notes than its cards.
  const [table] = [SPREADSHEETS, TABLES].flatMap((endings) =>
    files.filter((file) => hasEnding(file, endings)),
  );
  return /** @type {File | undefined} */ (table);
}

/** Takes dropped files: pictures, or a newer save of the spreadsheet.
 * @param {Draft} draft @param {File[]} files */
export function addDropped(draft, files) {
  const needsTable = !draft.summary;
  // With no table yet, the server says what is wrong with a file of another kind.
  const other = needsTable ? files.find((file) => !hasEnding(file, PICTURES)) : undefined;
  const table = tableAmong(files) ?? (files.length === 1 ? other : undefined);
  // A table that lies in a folder of pictures is not meant to replace the cards.
  const isMeant = table && hasEnding(table, SPREADSHEETS) && !table.name.includes("/");
  if (!needsTable && files.some((file) => hasEnding(file, PICTURES)))
    setParams({ step: "pictures" });
  return addFiles(draft, files, isMeant || needsTable ? table : undefined);
}

/** Uploads pictures, and perhaps a table in place of the last. Resolves to whether that worked.
 * @param {Draft} draft @param {File[]} files @param {File} [table] */
export function addFiles(draft, files, table) {
  const pictures = files.filter((file) => file !== table && hasEnding(file, PICTURES));
  const named = asPictureBatch(pictures);
  const tableId = Math.floor(Math.random() * 1e9);
  if (table) named.unshift([`table/${tableId}/${fileName(table.name)}`, table]);
  return inTurn(draft, async () => {
    const wanted = draft.summary ? "picture" : "spreadsheet";
    if (!named.length) throw new RequestError(`There is no ${wanted} among those files.`, 0);
    const refusals = await send(draft, named, table);
    if (!table && !draft.summary) {
      const kept =
        pictures.length > 1
          ? "The pictures are here."
          : `${fileName(pictures[0].name)} is kept as a picture.`;
      throw new RequestError(`${kept} Now choose the spreadsheet: a CSV, XLSX or ODS file.`, 0);
    }
    await (table ? useTable(draft, fileName(table.name), tableId) : summarise(draft));
    if (refusals.length) throw new RequestError(refusals.slice(0, 3).join(" "), 0);
    if (table && files.some((file) => file !== table && hasEnding(file, SPREADSHEETS))) {
      const text = `The cards come from ${draft.table}. To use another spreadsheet, drop it alone.`;
      showMessage({ text, isSticky: true });
    }
  });
}

/** Uploads files, and returns why any picture was refused. That does not stop the others.
 * @param {Draft} draft @param {[string, Blob][]} named @param {File} [table] */
async function send(draft, named, table) {
  const refusals = [];
  for (const [index, [name, file]] of named.entries()) {
    draft.doing = `Reading file ${index + 1} of ${named.length}…`;
    redraw();
    try {
      await upload([[name, file]], draft.id);
      draft.sent.set(name, file);
    } catch (error) {
      if (file === table) throw error;
      refusals.push(errorMessage(error).text);
    }
  }
  return refusals;
}

/** Changes the user's choices, and asks what they give.
 * @param {Draft} draft @param {Partial<Choices>} changes */
export function choose(draft, changes) {
  const choices = (draft.choices = { ...draft.choices, ...changes });
  store(draft);
  // Of a run of quick changes, only the last is sent.
  return inTurn(draft, async () => {
    if (draft.choices !== choices) return;
    await summarise(draft).catch((error) => {
      // One that is refused must not be in the way of the next.
      if (!error.isStale && draft.choices === choices)
        store(Object.assign(draft, { choices: draft.accepted }));
      throw error;
    });
  });
}

/** @param {Draft} draft */
async function summarise(draft) {
  const accepted = draft.choices;
  const summary = await ask(draft, "/edit/import", { table: draft.tableId });
  Object.assign(draft, { summary, accepted, error: null, isLost: false });
  store(draft);
}

/** Reads a spreadsheet in place of the last. Its rows may have moved, so a picture or an icon
 * follows its card's name, and is dropped if that is in doubt.
 * @param {Draft} draft @param {string} table @param {number} tableId */
async function useTable(draft, table, tableId) {
  /** @type {Summary} */
  const summary = await ask(draft, "/edit/import", { table: tableId });
  const named = Map.groupBy(summary.cards, ({ name }) => name);
  const moves = draft.given.flatMap(({ key, name, sheet }) => {
    const alike = named.get(name) ?? [];
    const inSheet = alike.filter((card) => card.sheet === sheet);
    const [found] = [alike, inSheet, alike.filter((card) => card.key === key)].filter(
      (cards) => cards.length === 1,
    );
    return found ? [[key, found[0].key]] : [];
  });
  const [pictures, icons] = [draft.choices.pictures, draft.choices.icons].map((byKey) =>
    Object.fromEntries(
      moves.filter(([from]) => from in byKey).map(([from, to]) => [to, byKey[from]]),
    ),
  );
  Object.assign(draft, { table, tableId, choices: { ...draft.choices, pictures, icons } });
  await summarise(draft);
}

/** Sends the choices. If the server has lost the files, this page sends those that it still has.
 * @param {Draft} draft @param {string} path @param {{table: number, id?: string}} query */
async function ask(draft, path, query) {
  const attempt = () => post(path, { draft: draft.id, ...query }, draft.choices);
  try {
    return await attempt();
  } catch (error) {
    const isLost = error instanceof RequestError && error.isStale;
    const hasTable = [...draft.sent.keys()].some((name) =>
      name.startsWith(`table/${query.table}/`),
    );
    if (!isLost || !hasTable) throw error;
    await send(draft, [...draft.sent]);
    return attempt();
  }
}

/** Makes the game, and opens it. However often it is asked for, one game is made.
 * @param {Draft} draft */
export function createGame(draft) {
  return inTurn(draft, async () => {
    if (current !== draft) return;
    draft.doing = "Making the game…";
    redraw();
    const query = { table: draft.tableId, id: draft.id };
    const { game } = await ask(draft, "/edit/import-create", query);
    state.setup.games.push(game);
    if (params.import === draft.id) setParams({ game });
    discardDraft(draft.id);
  });
}

/** Runs work after all that was asked before it, shows any failure, and resolves to its success.
 * @param {Draft} draft @param {() => Promise<unknown>} work @returns {Promise<boolean>} */
function inTurn(draft, work) {
  draft.waiting++;
  showMessage(null);
  const done = draft.queue
    .then(work)
    .then(() => true)
    .catch((error) => showFailure(draft, error))
    .finally(() => {
      Object.assign(draft, { doing: "", waiting: draft.waiting - 1 });
      redraw();
    });
  draft.queue = done.catch(() => {});
  return done;
}

/** @param {Draft} draft @param {any} error */
function showFailure(draft, error) {
  const message = errorMessage(error);
  if (error.isStale) Object.assign(draft, { summary: null, isLost: true });
  if (draft.summary) showMessage(message);
  else draft.error = message;
  return false;
}

// A restart opens another tab, and this one can send its files again once the user is back.
addEventListener("focus", () => {
  if (!wasOffline || state.isOffline || !current?.summary) return;
  wasOffline = false;
  choose(current, {});
});
// A page that closes cannot finish an upload, so the browser asks whether to stay.
addEventListener("beforeunload", (event) => {
  if (current?.doing) event.preventDefault();
});
