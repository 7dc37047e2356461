// These types serve the tables of nine cells, whose state docs/tables.md describes.

/**
 * @typedef {object} BoardFields
 * @property {boolean} simulated
 * @property {string} rules
 * @property {boolean} two_people
 * @property {boolean} uses_strategy
 * @property {string} board
 * @property {string | null} table
 * @property {string | null} mover
 * @property {'robot' | 'visitor' | 'draw' | null} outcome
 * @property {{code: string, cells: number[], from: number | null, to: number | null, message: string}} prompt
 * @property {BoardMove | null} last
 */

/** @typedef {import('../types.js').TableState & BoardFields} BoardState */

/**
 * @typedef {object} BoardMove
 * @property {string} side
 * @property {number | null} from
 * @property {number} to
 * @property {string | null} reason
 * @property {number} [reaction_ms]
 * @property {string} board
 */

/** @typedef {Pick<BoardState, 'board' | 'table' | 'prompt' | 'outcome'>} BoardPicture */

/**
 * A style holds what one table's view has of its own.
 *
 * @typedef {object} BoardStyle
 * @property {() => SVGElement} socket Draws an empty cell.
 * @property {number} markSize An X or an O is drawn at this size.
 * @property {Record<string, string>} [grooves] These paths, by the name of the rules, are drawn under the cells.
 * @property {boolean} [drawsGameBoard] If set, the game's board is drawn even where a simulated table shows another.
 * @property {{prompt: string, face: () => SVGElement, textKey: string}} [target] That prompt's cells show this face.
 * @property {string} [tapRestartsAt] While the prompt has this code, a tap begins a new game.
 * @property {string} [opponentKey] This text names the table's own side, unless that is the robot.
 * @property {(state: BoardState) => string} rules Returns how the game is played, in a sentence or two.
 * @property {(move: BoardMove) => string} [remark] Returns what is said about a move, in place of a strategy's reason.
 * @property {(state: BoardState, card: import('../types.js').Card) => void} [fitCard] Fits the card to the config.
 * @property {(state: BoardState, words: string, values: Record<string, string | number>) =>
 *   import('../panels.js').Speech | undefined} [speech] Returns the table's own speech for a prompt, if it has one.
 */

export {};
