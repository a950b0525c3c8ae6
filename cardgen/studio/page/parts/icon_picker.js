// Asks for one icon of the library, in a dialog that searches as the user types. It needs no game.

import { errorMessage, request, urlOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, hint, menu, plural } from "./controls.js";
import { openDialog } from "./dialog.js";
import { dropLabel } from "./drop_zone.js";
import { iconImage, shareImage } from "./icon_image.js";
import { listPacks, managePacks, packAdder } from "./icon_packs.js";
import { icon } from "./icons.js";

/** @import { LibraryIcon } from "./icon_image.js" */
/** @import { Pack } from "./icon_packs.js" */

const IDEAS = ["sword", "heart", "star", "money", "face", "tree", "moon", "arrow", "dice"];
// More icons are fetched when the end of the list is this near.
const PIXELS_AHEAD = 500;

/** The icons that match the words and the pack, as far as they have been fetched. */
class IconSearch {
  words = "";
  pack = "";
  /** @type {Pack[]} */
  packs = [];
  /** @type {LibraryIcon[]} */
  icons = [];
  /** It is null until the first answer. @type {number | null} */
  total = null;
  active = 0;
  error = "";
  onChange = () => {};
  /** The latest request, until it is answered. @type {Promise<void> | null} */
  pending = null;
  #stop = new AbortController();

  /** @param {{words?: string, pack?: string}} changes */
  find(changes) {
    Object.assign(this, changes);
    return this.#fetch([]);
  }

  fetchMore() {
    if (!this.pending && this.icons.length < (this.total ?? 0)) this.#fetch(this.icons);
  }

  /** Starts again after the packs have changed. @param {string} pack The one to show. */
  async reload(pack = this.pack) {
    this.packs = await listPacks().catch(() => this.packs);
    await this.find({ pack: this.packs.some(({ name }) => name === pack) ? pack : "" });
  }

  /** @param {LibraryIcon[]} earlier */
  #fetch(earlier) {
    const query = { words: this.words, pack: this.pack, from: earlier.length };
    // The server drops a search that a later letter has overtaken.
    this.#stop.abort();
    const { signal } = (this.#stop = new AbortController());
    const answer = request(urlOf("/api/icons", query), { signal })
      .then((response) => response.json())
      .then(({ icons, total }) => {
        shareImage(icons);
        return { icons: [...earlier, ...icons], total, error: "" };
      })
      .catch((error) => signal.aborted || { icons: [], total: 0, error: errorMessage(error).text })
      .then((found) => {
        if (signal.aborted) return;
        Object.assign(this, found, { pending: null, active: earlier.length ? this.active : 0 });
        this.onChange();
        if (!earlier.length) document.getElementById("icon-list")?.scrollTo(0, 0);
      });
    return (this.pending = answer);
  }
}

/**
 * @param {object} [question]
 * @param {string} [question.title]
 * @param {string} [question.words] What to search for at first, such as a card's name. If no icon
 *   matches, the search starts blank.
 * @returns {Promise<LibraryIcon | null>} Null if the user cancels.
 */
export function pickIcon({ title = "Choose an icon", words = "" } = {}) {
  if (document.getElementById("icon-search")) return Promise.resolve(null);
  const search = Object.assign(new IconSearch(), { words });
  const adder = packAdder(
    () => search.onChange(),
    ({ name }) => Object.assign(search, { words: "" }).reload(name),
  );
  search.reload().then(() => {
    if (words && !search.total && search.words === words) search.find({ words: "" });
  });

  /** @param {() => void} redraw */
  const body = (redraw) => {
    search.onChange = () => redraw();
    const zone = adder.zone();
    return h(
      "div.icon-picker",
      zone.props,
      searchBar(search),
      adder.status(),
      h("div.icon-results", null, search.total === 0 ? nothingFound(search) : iconList(search)),
      details(search),
      zone.isOver && dropLabel("Add as an icon pack"),
    );
  };
  // Enter may come hard on the last letter.
  const accept = async () => {
    while (search.pending) await search.pending;
    return search.icons[search.active] ?? null;
  };
  const canAccept = () => search.icons.length > 0 || search.pending !== null;
  return openDialog({ title, verb: "Use this icon", body, accept, canAccept });
}

/** @param {IconSearch} search */
function searchBar(search) {
  const count = search.packs.reduce((sum, pack) => sum + pack.count, 0);
  const packs = search.packs.map(({ name, title }) => [name, title]);
  const field = h("input", {
    id: "icon-search",
    type: "search",
    placeholder: count ? `Search ${plural(count, "icon")}` : "Search",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Search the icons, in English",
    value: search.words,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      void search.find({ words: target.value }),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
      void (key === "ArrowDown" && document.getElementById("icon-list")?.focus()),
  });
  const ideas = IDEAS.map((words) => button(words, () => tryWords(search, words), { key: words }));
  return [
    h(
      "div.icon-search",
      null,
      h("label", null, icon("find"), field),
      packs.length > 1 &&
        menu([["", "All packs"], ...packs], search.pack, (pack) => search.find({ pack }), {
          id: "icon-pack",
          "aria-label": "Pack",
        }),
      packsButton(search, packs.length > 1 ? "Packs…" : "More icons…", "icon-packs"),
    ),
    !search.words && h("div.icon-ideas", null, hint("Try"), ideas),
  ];
}

/** @param {IconSearch} search @param {string} words */
function tryWords(search, words) {
  search.find({ words });
  document.getElementById("icon-search")?.focus();
}

/** @param {IconSearch} search @param {string} label @param {string} id */
function packsButton(search, label, id) {
  const manage = async () => {
    await managePacks();
    document.getElementById("icon-search")?.focus();
    await search.reload();
  };
  return button(label, manage, { id });
}

/** @param {IconSearch} search */
function iconList(search) {
  const tiles = search.icons.map((each, index) =>
    h(
      "div",
      {
        key: each.id,
        id: `icon-${index}`,
        role: "option",
        title: each.name,
        "aria-selected": index === search.active,
        onclick: () => activate(search, index),
        ondblclick: submit,
      },
      iconImage(each),
      h("span", null, each.name),
    ),
  );
  /** @param {{target: HTMLElement}} event */
  const onscroll = ({ target: { scrollHeight, scrollTop, clientHeight } }) =>
    void (scrollHeight - scrollTop - clientHeight < PIXELS_AHEAD && search.fetchMore());
  const props = {
    id: "icon-list",
    role: "listbox",
    tabindex: 0,
    "aria-label": "Icons",
    "aria-busy": search.total === null,
    "aria-activedescendant": tiles.length ? `icon-${search.active}` : undefined,
    onscroll,
    onkeydown: (/** @type {KeyboardEvent} */ event) => onListKey(event, search),
  };
  return h("div.icon-list", props, tiles);
}

/** @param {Event} event */
function submit({ target }) {
  /** @type {Element} */ (target).closest("form")?.requestSubmit();
}

/** @param {IconSearch} search @param {number} index */
function activate(search, index) {
  search.active = Math.max(0, Math.min(index, search.icons.length - 1));
  search.onChange();
  document.getElementById(`icon-${search.active}`)?.scrollIntoView({ block: "nearest" });
}

/** The arrows move through the grid, Enter chooses, and any typing goes on with the search.
 * @param {KeyboardEvent} event @param {IconSearch} search */
function onListKey(event, search) {
  const { key } = event;
  const list = /** @type {HTMLElement} */ (event.currentTarget);
  const row = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  const step = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -row,
    ArrowDown: row,
    PageUp: -4 * row,
    PageDown: 4 * row,
    Home: -Infinity,
    End: Infinity,
  }[key];
  const leavesTop = key === "ArrowUp" && search.active < row;
  if (leavesTop || /^(\S|Backspace)$/u.test(key))
    return document.getElementById("icon-search")?.focus();
  if (step) activate(search, search.active + step);
  else if (key === "Enter" || key === " ") submit(event);
  else return;
  event.preventDefault();
}

/** @param {IconSearch} search */
function nothingFound(search) {
  if (search.error) return h("p.form-error", { role: "alert" }, search.error);
  const widen = () => search.find({ pack: "" });
  return h(
    "div.no-icons",
    { role: "status" },
    h("strong", null, `No icon is called “${search.words.trim().slice(0, 40)}”`),
    hint("Icons have English names. Try one plain word, or another for the same thing."),
    search.pack
      ? button("Search all packs", widen, { id: "all-packs" })
      : packsButton(search, "Add an icon pack…", "more-icons"),
  );
}

/** Shows the icon that Enter would take. @param {IconSearch} search */
function details({ icons, active, total }) {
  const chosen = icons[active];
  return h(
    "div.icon-details",
    { id: "icon-details" },
    chosen && [
      iconImage(chosen),
      h(
        "div",
        null,
        h("strong", null, chosen.name),
        hint(chosen.credit || "Its pack has no credit."),
      ),
      h("p.hint.at-end", { role: "status" }, plural(total ?? 0, "icon")),
    ],
  );
}
