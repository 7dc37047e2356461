// The state of the servo tiles, Ovid's Game and Tic-Tac-Mole, which docs/tables.md describes.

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
 * @property {{side: string, from: number | null, to: number, reason: string | null, reaction_ms?: number} | null} last
 * @property {{code: string, message: string} | null} fault
 */

/** @typedef {import('../types.js').State & BoardFields} BoardState */

export {};
