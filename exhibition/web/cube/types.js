// These are the shapes of the cube's JSON, which docs/cube.md describes.

/** @typedef {'x+' | 'x-' | 'y+' | 'y-' | 'z+' | 'z-'} Twist */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {string} [png]
 * @property {string} [background]
 * @property {{colour: string, width: number, points: number[]}[]} [shapes]
 */

/** @typedef {{fill: string, under?: Picture, layers: [id: number, x: number, y: number][]}} Display */

/**
 * @typedef {object} GameFields
 * @property {string | null} game
 * @property {number} level
 * @property {number} twists
 * @property {Twist | null} turning
 * @property {string} attach
 * @property {boolean} scrambled
 * @property {Record<string, number>} counters
 * @property {'visitor' | 'draw' | 'robot' | null} outcome
 * @property {{code: string, message: string, line: number | null, modules: number[]}[]} problems
 */

/** @typedef {GameFields & {beat: number, printed: string[], displays: Record<number, Display>}} Frame */

/**
 * @typedef {object} Film
 * @property {number} beats
 * @property {boolean} cut
 * @property {number} twist_beats
 * @property {Record<string, Picture>} pictures
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} CubeFields
 * @property {string[]} games
 * @property {number} twist_ms
 * @property {Record<string, number>} [drops]
 * @property {{twist: Twist, distance: number} | null} hint
 */

/** @typedef {import('../types.js').TableState & import('../day/types.js').DayState & GameFields & CubeFields} CubeState */

export {};
