// This says where the 24 places lie, in the net and on a solid that reaches from -1 to 1 each way.

/** @import { Twist } from './types.js' */

/** @typedef {number[]} Vector The axes point to the right, upwards and to the front. */
/** @typedef {{centre: Vector, right: Vector, up: Vector}} Square */
/** @typedef {Square & {x: number, y: number, degrees: number}} Place */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const plus = (a, b, times = 1) => a.map((value, axis) => value + times * b[axis]);
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(axis: number, length?: number) => Vector} */
export const along = (axis, length = 1) => [0, 1, 2].map((each) => (each === axis ? length : 0));

/**
 * Each twist has its axis, its angle (anticlockwise, as seen from the half that turns) and the original's key.
 * @type {Record<Twist, {axis: number, degrees: number, key: string}>}
 */
export const TURNS = {
  'x+': { axis: 0, degrees: -90, key: 'w' },
  'x-': { axis: 0, degrees: 90, key: 's' },
  'y-': { axis: 1, degrees: -90, key: 'e' },
  'y+': { axis: 1, degrees: 90, key: 'q' },
  'z+': { axis: 2, degrees: -90, key: 'd' },
  'z-': { axis: 2, degrees: 90, key: 'a' },
};
export const TWISTS = /** @type {Twist[]} */ (Object.keys(TURNS));
export const AXIS_COLOURS = ['#c24e00', '#178540', '#1463c8'];

/** @type {(x: number, y: number) => Place} */
function fold(x, y) {
  const round = [along(2), along(0), along(2, -1), along(0, -1)];
  const right = round[x >> 1];
  const up = [along(2), along(1), along(2, -1)][y >> 1];
  const centre = plus(plus(cross(right, up), right, (x % 2) - 0.5), up, (y % 2) - 0.5);
  return { x, y, degrees: 90 * (x % 2 === 0 ? 1 + (y % 2) : 3 * (y % 2)), centre, right, up };
}

export const PLACES = Array.from({ length: 48 }, (_, square) => [Math.floor(square / 6), square % 6])
  .filter(([x, y]) => x >> 1 === 1 || y >> 1 === 1)
  .map(([x, y]) => fold(x, y));

/**
 * Returns the number of the display that an ATTACH packet, in hex, puts at a place.
 * @param {string} attach
 * @param {Place} place
 */
export function displayAt(attach, { x, y }) {
  const at = 2 * (1 + 12 * x + 2 * y);
  return 3 * Number(attach.slice(at, at + 2)) + Number(attach.slice(at + 2, at + 4));
}

/**
 * Returns the twist that pushes a place in a direction. The half that holds module 6 never turns, so for a place on
 * it, the other half turns the opposite way and `opposite` is true.
 * @param {Place} place
 * @param {Vector} direction
 */
export function twistPushing(place, direction) {
  const spin = cross(cross(place.right, place.up), direction);
  const axis = spin.findIndex((value) => value !== 0);
  const opposite = place.centre[axis] < 0;
  const degrees = 90 * spin[axis] * (opposite ? -1 : 1);
  const twist = TWISTS.filter((each) => TURNS[each].axis === axis && TURNS[each].degrees === degrees)[0];
  return { twist, opposite };
}
