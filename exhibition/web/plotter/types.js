// The plotter's part of the server's replies. Lengths are in millimetres from the home end stops.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {piece: string}} Piece */
/** @typedef {Point & {jaws: number, lamp: boolean, holding: boolean, looked: number[], parking?: boolean}} Pose */
/** @typedef {{length_mm: number, marks_mm: number[], step_mm?: number}} Axis */

/**
 * @typedef {object} Geometry
 * @property {Axis} x_axis
 * @property {Axis} y_axis
 * @property {Point[]} cells
 * @property {Point} neutral
 * @property {Point} platform
 * @property {Point} sensor_offset
 * @property {Point} robot_reference
 * @property {Point} visitor_reference
 * @property {Point} empty_reference
 * @property {Point[]} [guide_tiles]
 * @property {Point} [pivot] Only a polar arm has one. Its `sensor_offset` holds while it points along X.
 * @property {boolean} [pneumatic]
 */

/** @typedef {{value: number, low: number, high: number}} Band */
/** @typedef {{robot: Band, visitor: Band, empty: Band, cells: number[], headroom: number}} Scan */

/** @typedef {{place: string, ms: number, value: number, piece: string, superseded?: boolean, failed?: boolean}} Reading */

/**
 * The readings that a recorded turn held against one set of references.
 * @typedef {object} Pass
 * @property {'board' | 'platform' | 'drop'} question
 * @property {Band} robot
 * @property {Band} visitor
 * @property {Band} empty
 * @property {number} gap
 * @property {number} needed_gap
 * @property {Reading[]} readings
 */

/**
 * @typedef {object} Light
 * @property {Pass[]} passes
 * @property {number | null} headroom
 * @property {number | null} platform
 * @property {number | null} drop
 * @property {'references' | 'cells' | 'platform' | 'drop' | null} trouble
 */

/** @typedef {Omit<Result, 'number' | 'cells'> & {id: string, at: string}} ListedTurn */
/** @typedef {Point & {ms: number, event: 'look' | 'open' | 'close' | null}} Waypoint */

/**
 * @typedef {object} RecordedFields
 * @property {string} strategy
 * @property {Waypoint[]} path
 * @property {{name: string, start_ms: number, end_ms: number}[]} phases
 * @property {Geometry} geometry
 * @property {Light} light
 * @property {number | null} chosen
 * @property {number | null} battery_volts
 * @property {boolean} has_picture
 */

/** @typedef {Omit<ListedTurn, 'id'> & RecordedFields} RecordedTurn */

/** @typedef {'robot' | 'visitor' | 'draw'} Outcome */
/** @typedef {{code: string | null, message: string | null, cells: number[], outcome: Outcome | null}} SituationDetails */
/** @typedef {{code: string, message: string, unix_s: number}} Fault */

/**
 * @typedef {object} Result
 * @property {number} number
 * @property {'moved' | 'over' | 'refused' | 'fault'} status
 * @property {string | null} board
 * @property {number | null} move
 * @property {string | null} rule
 * @property {Outcome | null} outcome
 * @property {string} [code]
 * @property {string} [message]
 * @property {number} robot_s
 * @property {number[]} cells
 * @property {number[]} [confidence]
 * @property {Scan} [scan]
 * @property {import('../types.js').Sound} [sound]
 */

/**
 * @typedef {object} PlotterFields
 * @property {boolean} simulated
 * @property {string} sensor
 * @property {{up: boolean, device: string, battery_volts: number | null, code?: string, message?: string}} link
 * @property {number} turns
 * @property {{phase: string, board: string | null, move: number | null, rule: string} | null} turn
 * @property {Result | null} last
 * @property {SituationDetails} situation_details
 * @property {boolean} may_accept
 * @property {(Fault & {part: 'link' | 'head' | 'strategy' | 'pliers'}) | null} last_fault
 * @property {Fault | null} mended_fault
 * @property {string} board
 * @property {string | null} expected
 * @property {boolean} robot_to_move
 * @property {[number, number] | null} head_pegs
 * @property {Geometry} geometry
 * @property {string} [table] This and the rest are the simulator's.
 * @property {Piece[]} [pieces]
 * @property {string[]} [faults]
 * @property {string | null} [fault]
 * @property {'not_struck' | 'coped' | 'caught' | 'missed' | null} [fault_result]
 */

/** @typedef {import('../day/types.js').DayState & PlotterFields} PlotterState */

export {};
