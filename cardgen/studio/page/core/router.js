// Keeps where the user is, and what they have chosen, in the address, so that a reload keeps both.

// Back returns to an earlier tab or card, but leaves these parameters as they are.
const KEPT_ON_BACK =
  `size theme language scope guides paper duplex printer changed backs_reversed bleed
  gap right down left_out format stock sleeves target exportBleed dpi url nearest_sizes`.split(
    /\s+/,
  );

/** The address's parameters. One that is not set reads as blank. @type {Record<string, string>} */
export const params = new Proxy({}, { get: (_, key) => current.get(String(key)) ?? "" });

// A reload goes to the address as it was before the last field was saved.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const lastAddress = arrival?.type === "reload" && sessionStorage.getItem("address");
if (lastAddress) history.replaceState(null, "", lastAddress + location.hash);
addEventListener("pagehide", () => sessionStorage.setItem("address", `?${current}`));

// Asking the browser for its address is slow, and a render reads a parameter for every card.
let current = new URLSearchParams(location.search);
let listener = () => {};

/** @param {Record<string, string>} changes */
function addressOf(changes) {
  const isOtherGame = "game" in changes && changes.game !== params.game;
  const all = { ...(isOtherGame ? {} : Object.fromEntries(current)), ...changes };
  return `?${new URLSearchParams(Object.entries(all).filter(([key, value]) => value || key === "game"))}`;
}

/** Changes parameters, with a step in the browser's history.
 * @param {Record<string, string>} changes */
export function navigate(changes) {
  history.pushState(null, "", addressOf(changes));
  notify();
}

/** Changes parameters, with no step in the browser's history.
 * @param {Record<string, string>} changes */
export function setParams(changes) {
  history.replaceState(null, "", addressOf(changes));
  notify();
}

/** Goes to another game and keeps all other parameters, which suits a copy of this one.
 * @param {string} game */
export function switchGame(game) {
  setParams({ ...Object.fromEntries(current), game });
}

/** @param {() => void} callback */
export function onParamsChange(callback) {
  listener = callback;
}

function notify() {
  current = new URLSearchParams(location.search);
  listener();
}

addEventListener("popstate", () => {
  const last = current;
  current = new URLSearchParams(location.search);
  const isSameGame = last.get("game") === current.get("game");
  setParams(
    isSameGame ? Object.fromEntries(KEPT_ON_BACK.map((key) => [key, last.get(key) ?? ""])) : {},
  );
});
