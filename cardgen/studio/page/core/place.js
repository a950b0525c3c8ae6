// Where the user is, and what they have chosen. Both live in the address, so a reload keeps them.

// Going back changes the place, and leaves these as they are.
const CHOICES = `size theme language scope guides paper duplex printer changed backs_reversed bleed
  gap format stock sleeves target exportBleed dpi url`.split(/\s+/);

/** Blank for whatever is not set. @type {Record<string, string>} */
export const place = new Proxy({}, { get: (_, key) => current().get(String(key)) ?? "" });

let parsed = { search: "", query: new URLSearchParams() };
let last = current();
let listener = () => {};

function current() {
  const { search } = location;
  if (search !== parsed.search) parsed = { search, query: new URLSearchParams(search) };
  return parsed.query;
}

/** @param {Record<string, string>} changes */
function addressOf(changes) {
  const isOtherGame = "game" in changes && changes.game !== place.game;
  const all = { ...(isOtherGame ? {} : Object.fromEntries(current())), ...changes };
  return `?${new URLSearchParams(Object.entries(all).filter(([key, value]) => value || key === "game"))}`;
}

/** To somewhere that Back returns from. @param {Record<string, string>} changes */
export function go(changes) {
  history.pushState(null, "", addressOf(changes));
  moved();
}

/** With no step in the history. @param {Record<string, string>} changes */
export function choose(changes) {
  history.replaceState(null, "", addressOf(changes));
  moved();
}

/** The same place in another game, as in a copy of this one. @param {string} game */
export function carryOver(game) {
  choose({ ...Object.fromEntries(current()), game });
}

/** @param {() => void} callback */
export function onPlaceChange(callback) {
  listener = callback;
}

function moved() {
  last = current();
  listener();
}

addEventListener("popstate", () => {
  const isSameGame = last.get("game") === current().get("game");
  choose(isSameGame ? Object.fromEntries(CHOICES.map((key) => [key, last.get(key) ?? ""])) : {});
});
