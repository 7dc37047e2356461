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
 * @property {boolean} saving
 */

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

export {};
