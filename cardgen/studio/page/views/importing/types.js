// The shapes of what an import sends and receives. They are in cardgen/editor/importing too.

/** @import { Diagnostic } from "../../core/types.js" */
/** @import { Column, ColumnUses } from "../../parts/column_chooser.js" */

/**
 * @typedef {object} Choices What the user has chosen. The server guesses all else.
 * @property {string} [title]
 * @property {string} [design]
 * @property {string} [size]
 * @property {Record<string, Partial<ColumnUses & {isUsed: boolean}>>} sheets
 * @property {Record<string, string>} pictures By a card's key: a file, or blank for none.
 * @property {Record<string, string>} icons By a card's key: an icon's id, or blank for none.
 */

/** @typedef {ColumnUses & {name: string, isUsed: boolean, rows: number, problem: string, columns: Column[]}} Sheet */

/**
 * @typedef {object} TableCard
 * @property {string} key
 * @property {string} name
 * @property {string} sheet
 * @property {number} row
 * @property {string} cell What its picture column says.
 * @property {string} picture The name of its file, or blank.
 * @property {string} icon The id of its icon, or blank.
 * @property {string} offer The id of an icon that would suit it, or blank.
 */

/**
 * @typedef {object} Summary What the choices and the guesses give together.
 * @property {string} plan Names them in requests for previews.
 * @property {string} filesStamp Changes whenever a file is added or replaced.
 * @property {string} title
 * @property {string} design
 * @property {Omit<import("../../core/types.js").Size, "description">} size
 * @property {Sheet[]} sheets
 * @property {TableCard[]} cards
 * @property {string[]} files
 * @property {string[]} spareFiles The pictures that no card has.
 */

export {};
