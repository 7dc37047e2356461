// What the server says of the day at any kind of table.

/** @typedef {{check: string, status: 'ok' | 'adjusted' | 'skipped' | 'fault', message: string}} Finding */

/**
 * @typedef {object} Check
 * @property {'running' | 'passed' | 'failed' | 'stopped'} status
 * @property {number} unix_s
 * @property {Finding[]} findings
 * @property {string | null} advice
 * @property {{number: number, text: string} | null} question
 */

/**
 * @typedef {object} DayFields
 * @property {{ok: boolean, code?: string, message?: string}} health
 * @property {Check | null} check
 * @property {number} figures_revision
 */

/** @typedef {import('../types.js').State & DayFields} DayState */

/** @typedef {{robot: number, visitor: number, draw: number}} Results */

/**
 * @typedef {object} DayCounts
 * @property {string} day
 * @property {number} games
 * @property {Record<string, Results>} levels
 * @property {{x: number, o: number, draw: number}} two_people
 * @property {number} abandoned
 * @property {Record<string, number>} refusals
 * @property {Record<string, number>} faults
 * @property {number[]} hours
 */

/** @typedef {Results & DayCounts} Day */

export {};
