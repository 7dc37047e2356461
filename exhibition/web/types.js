// The shapes of the server's replies, which docs/api.md describes, and of the page's own parts.

/**
 * The state that every kind of table has. Each kind adds fields of its own.
 * @typedef {object} State
 * @property {string} kind
 * @property {boolean} busy
 * @property {string | null} activity
 * @property {string} strategy
 * @property {string | null} draft
 * @property {{day: string, robot: number, visitor: number, draw: number}} score
 * @property {{x: number, o: number, draw: number}} two_people_score
 * @property {boolean} saving
 * @property {string} situation
 * @property {boolean} idle
 */

/**
 * The fields that every table but the plotter has.
 * @typedef {object} TableFields
 * @property {{code: string, message: string} | null} fault
 * @property {{code: string, message: string, unix_s: number} | null} last_fault
 * @property {number} games_ended
 */

/** @typedef {State & TableFields} TableState */

/** @typedef {'viewer' | 'pupil' | 'operator'} Role */

/** @typedef {{name: string, built_in: boolean}} StrategyEntry */

/** @typedef {{name: string, notes: [hertz: number, lengthMs: number][]}} Sound */

/**
 * One screen of the page. It is made when it is opened, and dropped when another is.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(state: any) => void} [onState]
 * @property {(motion: any) => void} [onMotion]
 * @property {(key: string) => void} [onKey] Gets keys that no control has a use for.
 * @property {() => void} [onClose]
 */

/** @typedef {(state: any, role: Role) => View} ViewMaker */

/**
 * A game in the Replay view's list. It also has the fields that `ttt replay --json` prints for it.
 * @typedef {{id: string, at: string, words: string, difference: string | null} & Record<string, any>} ListedGame
 */

/**
 * How the general Replay view shows one table's games. Without it, a game is shown in words and as its records.
 * @typedef {object} GameStyle
 * @property {(game: ListedGame) => string} headline
 * @property {string} [agrees] The key of the text that says what was found in order, if that is less than the whole game.
 * @property {(game: ListedGame) => Element} [thumbnail]
 * @property {(game: ListedGame, records: any[]) => {caption: string, draw: () => Element}[]} [frames]
 * @property {(game: ListedGame) => Promise<{element: HTMLElement, step: (by: number) => void}>} [player] Stands in for
 *   the frames.
 */

/**
 * What the visitor's card says.
 * @typedef {object} Card
 * @property {string} title
 * @property {{picture?: Element, heading: string, detail: string}[]} steps A step without a picture shows its number.
 * @property {Element[]} [more] These come between the steps and the footer.
 * @property {string} footer
 */

/**
 * What a kind of table brings to the page. Only `play` is needed.
 * @typedef {object} Table
 * @property {ViewMaker} play
 * @property {ViewMaker} [operator]
 * @property {ViewMaker} [replay]
 * @property {ViewMaker} [workshop] Stands in for the Workshop of strategies, and for their Class view.
 * @property {(state: any) => Card} [card]
 * @property {(first: any) => Omit<View, 'element'> & {element: Element}} [picture] Shows the table as it
 *   is now, in the general Operator view.
 * @property {GameStyle} [games]
 * @property {Partial<import('./day/figures.js').FigureWords>} [figures]
 */

export {};
