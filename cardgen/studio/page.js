// Users' text only ever reaches the page through textContent and attributes.
const $ = (selector, within = document) => within.querySelector(selector);
const tabs = [...document.querySelectorAll("[role=tab]")];
let state = { cards: [] };
let zoomed = 0;
let latest = 0;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function listProblems(list, lines) {
  const items = lines.map((line) => element("li", { textContent: line, className: line.split(":")[0] }));
  list.replaceChildren(...items);
}

function problemLines(card) {
  return card.problems.map((problem) => {
    const row = problem.row && `${problem.card_file} row ${problem.row}`;
    const file = problem.file !== problem.card_file && [problem.file, problem.line].filter(Boolean).join(":");
    const place = [row, file, problem.key].filter(Boolean).join(", ");
    return `${problem.severity}: ${place}: ${problem.cause}. ${problem.remedy}`;
  });
}

// Figures are reused, so that an old picture stays until the new one has loaded.
function fill(parent, template, items, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) {
    parent.append($(template).content.firstElementChild.cloneNode(true));
  }
  items.forEach((item, index) => update(parent.children[index], item, index));
}

function shownCards() {
  return state.cards.filter((card) => !$("#faulty").checked || card.problems.length);
}

function showCards() {
  fill($("#cards"), "#tile", shownCards(), (tile, card, index) => {
    $("img", tile).src = card[$("#backs").checked ? "back" : "front"].small;
    showShape($("button", tile), card);
    $("button", tile).ariaLabel = card.name;
    $("button", tile).onclick = () => zoom(index);
    $("b", tile).textContent = card.name;
    $("figcaption span", tile).textContent = card.count > 1 ? `× ${card.count}` : "";
    listProblems($(".problems", tile), problemLines(card));
  });
}

function showPages(panel, pages) {
  fill(panel, "#page", pages, (figure, page) => {
    Object.assign($("img", figure), { src: page.src, alt: page.name }).style.aspectRatio = page.ratio;
    $("figcaption", figure).textContent = page.name;
  });
}

function showShape(button, card) {
  const { ratio, cut, safe } = state.shapes[card.deck];
  button.style.setProperty("--ratio", ratio);
  button.style.setProperty("--cut", `polygon(${cut.map(([x, y]) => `${x}% ${y}%`).join()})`);
  for (const line of button.querySelectorAll(".cut-line")) line.setAttribute("points", cut.join(" "));
  for (const line of button.querySelectorAll(".safe-line")) line.setAttribute("points", safe.join(" "));
}

function showChoices(select, names, chosen) {
  if (names.join() !== [...select.options].map((option) => option.value).join()) {
    select.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  select.value = chosen;
}

function showStatus() {
  const faulty = state.cards.filter((card) => card.problems.length).length;
  const faults = faulty ? `${faulty} with faults` : state.problems.length ? "see below" : "no faults";
  $("#status").textContent = `${state.total} card${state.total === 1 ? "" : "s"} · ${faults}`;
}

function show() {
  document.title = `${state.title} · cardgen preview`;
  $("#title").textContent = state.title;
  showStatus();
  showChoices($("#size"), state.sizes, state.card.name);
  showChoices($("#theme"), state.themes, state.theme);
  listProblems($("#problems"), state.problems);
  showCards();
  showPages($("#sheets"), state.sheets);
  showPages($("#rules"), state.rules);
  const links = state.downloads.map(({ name, label, href }) =>
    element("a", { href, download: name, textContent: `↓ ${label}` }));
  $("#downloads").replaceChildren(...links);
  if ($("#zoom").open) zoom(zoomed, $("#turn").ariaPressed === "true");
}

async function refresh() {
  const request = ++latest;
  const query = new URLSearchParams({ size: $("#size").value, theme: $("#theme").value });
  const fresh = await fetch(`/state?${query}`).then((response) => response.json(), stopped);
  if (!fresh || request !== latest) return;
  $("#broken").hidden = !fresh.broken;
  document.body.classList.toggle("is-broken", Boolean(fresh.broken));
  listProblems($("#broken .problems"), fresh.broken ?? []);
  if (fresh.broken) $("#zoom").close();
  if (!fresh.cards) return;
  state = fresh;
  show();
}

function stopped() {
  $("#status").textContent = "cardgen preview has stopped";
}

function zoom(index, turned = $("#backs").checked) {
  const cards = shownCards();
  if (!cards.length) return $("#zoom").close();
  zoomed = (index + cards.length) % cards.length;
  const card = cards[zoomed];
  for (const side of ["front", "back"]) $(`#turn .${side} img`).src = card[side].large;
  showShape($("#turn"), card);
  $("#turn").ariaPressed = turned;
  $("#zoom-name").textContent = card.name;
  listProblems($("#zoom .problems"), problemLines(card));
  if (!$("#zoom").open) $("#zoom").showModal();
}

function chooseTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
}

const step = (event) => ({ ArrowLeft: -1, ArrowRight: 1 })[event.key] ?? 0;

tabs.forEach((tab, index) => {
  tab.onclick = () => chooseTab(tab);
  tab.onkeydown = (event) => {
    const next = tabs.at((index + step(event)) % tabs.length);
    if (next !== tab) next.focus(), chooseTab(next);
  };
});
for (const guide of ["trim", "safe", "bleed"]) {
  const apply = () => document.body.classList.toggle(`show-${guide}`, $(`#${guide}`).checked);
  $(`#${guide}`).onchange = apply;
  apply();
}
$("#size").onchange = $("#theme").onchange = refresh;
$("#backs").onchange = $("#faulty").onchange = showCards;
$("#turn").onclick = () => ($("#turn").ariaPressed = $("#turn").ariaPressed !== "true");
$("#previous").onclick = () => zoom(zoomed - 1);
$("#next").onclick = () => zoom(zoomed + 1);
$("#close").onclick = () => $("#zoom").close();
$("#zoom").onkeydown = (event) => step(event) && zoom(zoomed + step(event));
$("#zoom").addEventListener("click", (event) => event.target === $("#zoom") && $("#zoom").close());
$("#zoom").onclose = () => $("#cards").children[zoomed]?.firstElementChild.focus();
chooseTab(tabs[0]);
Object.assign(new EventSource("/changes"), { onmessage: refresh, onerror: stopped });
