// These are drawn over the camera's picture, in its pixels.

import { svg } from '../dom.js';
import { textOr } from '../texts.js';

/**
 * A cell or a fixture, where a calibration takes it to be.
 * @typedef {object} Place
 * @property {string} name
 * @property {string} outline Four corners.
 * @property {string} holds
 */

/**
 * Reads the points of a text such as "x y x y".
 * @param {string} corners
 */
export function pointsOf(corners) {
  const numbers = (corners.match(/-?[\d.]+/g) ?? []).map(Number);
  return Array.from({ length: numbers.length >> 1 }, (_, index) => numbers.slice(2 * index, 2 * index + 2));
}

/**
 * Draws the corners that have been clicked so far.
 * @param {number[][]} points
 * @param {number} pictureWidth
 */
export function cornerMarks(points, pictureWidth) {
  const radius = pictureWidth / 45;
  const pin = (/** @type {number[]} */ [x, y], /** @type {number} */ index) =>
    svg(
      'g',
      {},
      svg('circle', { cx: x, cy: y, r: radius }),
      svg('text', { x, y, 'font-size': 1.3 * radius }, index + 1),
    );
  return [svg(points.length === 4 ? 'polygon' : 'polyline', { points: points.join(' ') }), ...points.map(pin)];
}

/**
 * Outlines a place, and labels it with its name and with what was recognised there.
 * @param {Place} place
 */
export function placeMark({ name, outline, holds }) {
  const points = pointsOf(outline);
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const size = Math.hypot(xs[0] - xs[2], ys[0] - ys[2]) / 4.5;
  const at = { x: (Math.min(...xs) + Math.max(...xs)) / 2, y: Math.max(...ys) - size / 2, 'font-size': size };
  const label = textOr(`camera.place.${name}`, holds === '.' ? name : `${name} ${holds}`);
  return svg(
    'g',
    { class: 'place', 'data-place': name, 'data-seen': holds },
    svg('polygon', { points: points.join(' ') }),
    svg('text', at, holds === '?' ? `${label}?` : label),
  );
}
