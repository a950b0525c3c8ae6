// Shows the Game tab: what a game is made of, one topic at a time.

import { h } from "../core/dom.js";
import { navigate, params } from "../core/router.js";
import { button, hint } from "../parts/controls.js";
import { textSetting } from "../parts/game_settings.js";
import { languagesTopic } from "./languages/languages_topic.js";
import { decksTopic } from "./decks/decks_topic.js";
import { designTopic } from "./design/design_topic.js";
import { keywordsTopic } from "./markup/keywords_topic.js";
import { picturesTopic } from "./markup/pictures_topic.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Game } from "../core/types.js" */

/** @type {{key: string, label: string, view: (game: Game) => Content}[]} */
const TOPICS = [
  { key: "decks", label: "Decks", view: decksTopic },

  { key: "design", label: "Design", view: designTopic },

  { key: "pictures", label: "Pictures and icons", view: picturesTopic },

  { key: "keywords", label: "Keywords and styles", view: keywordsTopic },

  { key: "languages", label: "Languages", view: languagesTopic },

  { key: "about", label: "About the game", view: about },
];

/** @param {Game} game */
export function gameTab(game) {
  const topic = TOPICS.find(({ key }) => key === params.topic) ?? TOPICS[0];
  const links = TOPICS.map(({ key, label }) =>
    button(label, () => navigate({ topic: key }), {
      id: `topic-${key}`,
      "aria-current": key === topic.key ? "page" : undefined,
    }),
  );
  return [
    h("nav.topics", { "aria-label": "Topics" }, links),
    h(
      "div.scroll.topic",
      { key: topic.key, "data-scroll": `topic ${params.game} ${topic.key}` },
      h("div.sheet-of-settings", null, h("h2", null, topic.label), topic.view(game)),
    ),
  ];
}

/** @param {Game} game */
function about(game) {
  return h(
    "section",
    null,
    textSetting(game, ["note"], "A note for whoever prints it", { rows: 2 }),
    hint("It goes with the printed files. The title is under Art & colours."),
    hint(`The game is kept in ${game.folder}`),
  );
}
