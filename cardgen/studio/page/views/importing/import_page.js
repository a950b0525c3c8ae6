// Guides a spreadsheet to a game: its design, its columns and its pictures, beside the cards.

import { h } from "../../core/dom.js";
import { navigate, params, setParams } from "../../core/router.js";
import { focusSoon } from "../../core/scroll_and_focus.js";
import { state } from "../../core/state.js";
import { button, hint, labelled, plural, textField } from "../../parts/controls.js";
import { diagnosticList } from "../../parts/diagnostics.js";
import { dropLabel, dropZone } from "../../parts/drop_zone.js";
import { PICTURES, TABLES, chooseFiles } from "../../parts/file_picker.js";
import { columnsStep } from "./columns_step.js";
import { designStep } from "./design_step.js";
import { addDropped, choose, createGame } from "./draft.js";
import { picturesStep } from "./pictures_step.js";
import { faultsBar, previewPane } from "./preview_pane.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Summary } from "./types.js" */

const STEPS = [
  { key: "", label: "Design", view: designStep, about: aboutDesign },
  { key: "columns", label: "Columns", view: columnsStep, about: aboutColumns },
  { key: "pictures", label: "Pictures", view: picturesStep, about: aboutPictures },
];

/** @param {Draft} draft @param {Content} messages */
export function importPage(draft, messages) {
  const { summary } = draft;
  const step = STEPS.find(({ key }) => key === params.step) ?? STEPS[0];
  const zone = dropZone("import", (files) => addDropped(draft, files));
  const panes = summary && [
    h(
      "div.import-steps",
      null,
      stepList(summary, step.key),
      h(
        "div.import-step",
        { key: step.key, role: "tabpanel", "aria-label": step.label },
        step.view(draft, summary),
      ),
    ),
    previewPane(draft, summary),
  ];
  return [
    h("header.bar.import-bar", null, heading(draft), summary && finish(draft, summary)),
    h(
      "main.import",
      { id: "import", ...zone.props },
      zone.isOver && dropLabel("Add pictures, or a newer save of the spreadsheet"),
      panes ?? notReady(draft),
    ),
    messages,
    summary && faultsBar(draft, summary),
  ];
}

/** @param {Draft} draft */
function heading({ table, doing }) {
  const logo = h("img.logo", { src: "icon.svg", alt: "" });
  return h(
    "div.heading",
    null,
    button([logo, "Games"], () => navigate({ import: "", step: "" }), {
      id: "games",
      class: "home",
    }),
    h(
      "div",
      null,
      h("h1", null, "A new game"),
      h("p", { role: "status" }, doing || (table && `from ${table}`)),
    ),
  );
}

/** @param {Draft} draft @param {Summary} summary */
function finish(draft, summary) {
  /** @param {string} title */
  const rename = (title) => void choose(draft, { title: title.trim() });
  const create = async () => {
    if (!(await createGame(draft))) document.getElementById("import-title")?.focus();
  };
  return h(
    "div.import-finish",
    null,
    labelled(
      "Title",
      textField(draft.choices.title || summary.title, rename, {
        id: "import-title",
        maxlength: 60,
        "data-saved": false,
      }),
    ),
    button("Create the game", create, {
      id: "import-create",
      class: "primary",
      title: `It gets a folder in ${state.setup.home}. You can change everything later.`,
      "aria-busy": Boolean(draft.doing),
    }),
  );
}

/** @param {Summary} summary @param {string} current */
function stepList(summary, current) {
  /** @param {string} step */
  const open = (step) => {
    focusSoon(`step-${step || "design"}`);
    setParams({ step });
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const by = { ArrowLeft: STEPS.length - 1, ArrowRight: 1 }[key];
    if (by) open(STEPS[(STEPS.findIndex((each) => each.key === current) + by) % STEPS.length].key);
  };
  const tabs = STEPS.map(({ key, label, about }) =>
    button([h("strong", null, label), h("small", null, about(summary))], () => open(key), {
      id: `step-${key || "design"}`,
      role: "tab",
      "aria-selected": key === current,
      tabindex: key === current ? 0 : -1,
    }),
  );
  return h("nav", { role: "tablist", onkeydown }, tabs);
}

/** @param {Summary} summary */
function aboutDesign({ design }) {
  return state.setup.designs.find(({ name }) => name === design)?.title;
}

/** @param {Summary} summary */
function aboutColumns({ sheets }) {
  const used = sheets.filter(({ isUsed }) => isUsed);
  const uses = used.flatMap(({ columns, uses, color }) =>
    columns.map(({ heading }) => uses[heading] || heading === color),
  );
  const ofColumns = `${uses.filter(Boolean).length} of ${uses.length} used`;
  return sheets.length > 1 ? `${plural(used.length, "deck")} · ${ofColumns}` : ofColumns;
}

/** @param {Summary} summary */
function aboutPictures({ cards, spareFiles }) {
  const count = cards.filter(({ picture, icon }) => picture || icon).length;
  const onCards = count ? `on ${count} of ${plural(cards.length, "card")}` : "none yet";
  return spareFiles.length ? `${onCards} · ${spareFiles.length} left over` : onCards;
}

/** Shows that the spreadsheet is being read, or why it cannot be. @param {Draft} draft */
function notReady(draft) {
  const { error, isLost, waiting, doing, table } = draft;
  if (waiting || !error) return h("div.empty", { "aria-busy": true }, doing || "Reading…");
  const chooseAgain = async () => {
    const files = await chooseFiles(`${TABLES},${PICTURES}`, true);
    if (files.length) addDropped(draft, files);
  };
  return h(
    "div.import-failure",
    { role: "alert" },
    h("h2", null, isLost ? `Choose ${table} again` : "There are no cards yet"),
    error.diagnostics ? diagnosticList(error.diagnostics) : h("p", null, error.text),
    button("Choose a spreadsheet…", chooseAgain, { id: "import-again", class: "primary" }),
    hint("Or drop it here, with any pictures."),
  );
}
