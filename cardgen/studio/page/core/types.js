// The shapes of what the server sends. They are made in cardgen/editor.

/**
 * @typedef {object} Setup
 * @property {boolean} editable
 * @property {boolean} given Whether the command named a game.
 * @property {string} home The folder that new games go into.
 * @property {string[]} games
 * @property {string} paper
 * @property {Record<string, string>} papers
 * @property {Record<string, string>} sizes
 * @property {Size[]} namedSizes
 * @property {Design[]} designs
 * @property {Record<string, number>} capacities How many columns each place of a design holds.
 * @property {Record<string, {shop: string, options: string[]}>} targets
 * @property {Record<string, any>} elements The JSON Schema of each type of element.
 * @property {string[]} newElements The types that have a button to add one.
 */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning" | "note"} severity
 * @property {string} [code]
 * @property {string} text The cause and the remedy.
 * @property {string} [cause]
 * @property {string} [card] The name of the first card that has it.
 * @property {string} [place]
 * @property {Record<string, string> | null} [target] The address at which it can be mended.
 * @property {string[] | null} [words] The keys of cardgen's own words that print in English.
 * @property {[string, number][]} [lines] The files and lines of text, such as the rules, that have it.
 * @property {string[]} cards The ids of all that have it.
 * @property {[string, number][]} [rows] The files and rows that could not be made into cards.
 */

/**
 * @typedef {object} Card
 * @property {string} key Stays with the card whatever else changes. Requests name the card by it.
 * @property {string} id Readable, for the address. It changes with the cards' names.
 * @property {string} name
 * @property {number} count
 * @property {string} deck
 * @property {boolean} [isReference]
 * @property {Record<string, string>} [colors] The shade in each column that holds colours, or blank.
 * @property {Record<string, string>} [colorOwners] For those columns, the value of a list, such as
 *   a suit, that gives it the colour.
 * @property {{pictures?: string[], cells?: string[]}} [lacks] The columns that it has yet to fill.
 */

/**
 * @typedef {object} Deck
 * @property {boolean} hasPlaces Whether its columns have places in the game's design.
 * @property {string} name
 * @property {string} title
 * @property {string} size
 * @property {string} noun What one of its pieces is called.
 * @property {boolean} isBackBorrowed Whether it is a mat with the cards' back, which is not tiled.
 * @property {boolean} isOwnSize
 * @property {number} width
 * @property {number} height
 * @property {number} bleed
 * @property {number} safeMargin
 * @property {number} ratio
 * @property {number[][]} cut
 * @property {number[][]} safe
 * @property {string[]} columns
 * @property {Record<string, string>} headings As the user wrote them, by the columns' names.
 * @property {string[]} backDiffersBy The columns that its common back gives away.
 * @property {string} withCommonBack The key of a card that has its common back, if any has.
 */

/** @typedef {{typed: string, description: string, shape: string, width: number, height: number}} Size */
/** @typedef {{name: string, title: string, summary: string}} Design */
/** @typedef {{column: string, items: Record<string, string>[]}} ValueList */
/** @typedef {{row: string, lists: ValueList[]}} Combination */

/**
 * @typedef {object} DeckSettings A deck's settings, with those that it inherits.
 * @property {string} name
 * @property {string[]} path The keys that lead to them in the game file.
 * @property {Size[]} sizes
 * @property {Size[]} drawnFor
 * @property {string} layout
 * @property {string} back
 * @property {string} safeMargin
 * @property {string} paper
 * @property {Table["kind"]} kind
 * @property {string} file Blank if its cards are in the game file.
 * @property {string} sheet
 * @property {string[]} sheets
 * @property {string} encoding
 * @property {Combination[]} combinations
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} subtitle
 * @property {string} folder
 * @property {string} bundled Its name, if it comes with cardgen.
 * @property {number} total
 * @property {string} size
 * @property {string[]} ownSizes
 * @property {Record<string, string>} sizes
 * @property {string} theme
 * @property {string[]} themes
 * @property {string} language
 * @property {string} ownLanguage
 * @property {string[]} languages
 * @property {boolean} hasRules
 * @property {Deck[]} decks
 * @property {Card[]} cards
 * @property {{name: string, definition: string, shades: string[]}[]} colors
 * @property {Record<string, string>} fonts
 * @property {string[]} families
 * @property {string[]} art
 * @property {string[]} layouts
 * @property {any} settings What the game file sets, apart from layouts, themes and rows of cards.
 * @property {Diagnostic[]} diagnostics
 */

/**
 * @typedef {object} ColorUse What a theme's colour paints.
 * @property {string} name
 * @property {Record<string, {roles: string[], cards: string[]}>} places `cards` is empty for all.
 */

/**
 * @typedef {object} ColorUses
 * @property {ColorUse[]} colors Only those that paint something.
 * @property {Record<string, string[]>} columns For a card's id, those that choose a colour on it.
 */

/**
 * @typedef {object} Snapshot
 * @property {string} run
 * @property {number} version
 * @property {string} stamp That of the latest news of changed files which it takes in.
 * @property {boolean} isSavedOver Whether another app has saved changes that the design must follow.
 * @property {Diagnostic[] | null} loadErrors Why the game cannot be read. `game` is then an older one.
 * @property {Game | null} game
 * @property {string} undo The edit that Undo would reverse, or blank.
 * @property {string} redo
 * @property {{undo: string, redo: string}} stepIds The ids of those two steps.
 * @property {string} historyWarning Not blank if the history will not outlast this run.
 * @property {Record<string, {paper: string, duplex: string, correction: string}>} printers
 */

/**
 * @typedef {object} Copy One place where an element is drawn.
 * @property {number[]} box
 * @property {number} angle
 * @property {number[]} matrix From the space of its box to the card's millimetres.
 */

/**
 * @typedef {object} Picture
 * @property {number[]} copies The indices of its layer's copies that show it.
 * @property {string} [source]
 * @property {string} [file]
 * @property {string} [colorSetting] The setting that colours it, if it may be an icon.
 * @property {number} [dpi]
 * @property {number} [lowestDpi] Under this, preflight warns that it will look blurred.
 * @property {{isExtended: boolean, bleed: number}} [onCard] How it lies, if it is a finished card.
 * @property {number[]} [area]
 * @property {number} [zoom]
 */

/**
 * @typedef {object} Layer
 * @property {string} id
 * @property {string} key It tells the element from another layout's of the same id.
 * @property {string} parent
 * @property {string} name
 * @property {string} type
 * @property {Record<string, any>} settings
 * @property {Record<string, "card" | "kind" | "variant">} settingScopes For those not all share.
 * @property {(Kind & {settings: Record<string, any>, holds: boolean})[]} [cases] What some kinds of
 *   card have of their own. Of those that hold for this card, the last wins.
 * @property {Record<string, any>} [sharedSettings] What the other kinds have, if it has cases.
 * @property {string[]} [extraColumns] What a repeat or a group's parameters add to the card's.
 * @property {"card" | "variant" | ""} scope Not blank if other cards lack the element.
 * @property {number} sharedBy
 * @property {boolean} hiddenByTheme
 * @property {boolean} solid
 * @property {boolean} fixed
 * @property {boolean} [stacked]
 * @property {Record<string, string>} [shades] The values of its colour settings on this card.
 * @property {Copy[]} copies
 * @property {Picture[]} pictures Several, where it repeats over the cards.
 */

/** @typedef {{column: string, value: string}} Kind The cards with one value in a column. */

/** @typedef {Layer & {picture: Picture}} Image A layer with only the copies that show one picture. */

/**
 * @typedef {object} Side
 * @property {string} card
 * @property {string} side
 * @property {boolean} [isFace] True for a face of the box, a part of the rules or a single layout.
 * @property {number} sharedBy
 * @property {string | null} variant
 * @property {Kind[]} kinds Those that the card is of, the likeliest to be wanted first.
 * @property {boolean} hasOtherShapes
 * @property {string} longest
 * @property {Record<string, string>} cells
 * @property {Layer[]} elements
 * @property {{element: string, place: Copy | null, isRemovable?: boolean} | null} illustration The card's own picture.
 * @property {number} commonBacks The number of cards with the common back, if this side is that.
 * @property {Record<string, string>} translations Of fixed texts, into the language in view.
 * @property {string[]} colors The theme's colours that it is drawn with.
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"text" | "workbook" | "list" | "inline"} kind
 * @property {string} file
 * @property {Column[]} columns
 * @property {string[][]} tallied The name and heading of each column that its cards have.
 * @property {string} sheetLink The Google sheet that the user last fetched it from.
 * @property {Row[]} rows
 */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} heading
 * @property {string} meaning "name", "count", "layout", "back" or blank.
 * @property {string} blank What a blank cell stands for.
 * @property {boolean} isFixed It belongs to a combination, and so keeps its place.
 * @property {boolean} hasCells False if only a combination gives it.
 * @property {boolean} holdsPictures
 */

/**
 * @typedef {object} Row
 * @property {string} key Stays with the row whatever else changes. Edits name the row by it.
 * @property {number} number
 * @property {string} card The id of the first card that it makes.
 * @property {boolean} makesManyCards
 * @property {{cards: number, lists: string[], cells: Record<string, string>}} [combination]
 *   How many cards it makes, and a summary of each column that its lists fill.
 * @property {Record<string, string>} cells
 */

/** @typedef {{file: string, index: number, name: string, ratio: number}} Page */
/** @typedef {Record<string, string | number | undefined>} Query */

export {};
