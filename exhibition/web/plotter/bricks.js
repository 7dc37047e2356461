// LEGO parts seen from above, in millimetres.

import { mark, svg } from '../dom.js';

/** @import { Point } from './types.js' */

export const STUD = 8;

/** @param {Point} point */
export const at = ({ x, y }) => `translate(${x} ${y})`;

/** Draws one stud, in light and shade only, so that it suits any colour. */
export const studPattern = () =>
  svg(
    'pattern',
    { id: 'studs', width: STUD, height: STUD, patternUnits: 'userSpaceOnUse' },
    svg('path', { class: 'stud-shade', d: 'M6.2 3.1A2.4 2.4 0 013.1 6.2 2.3 2.3 0 106.2 3.1' }),
    svg('circle', { class: 'stud-top', cx: 4, cy: 4, r: 2.4 }),
  );

/**
 * Draws a smooth LEGO part.
 * @param {string} colour
 * @param {[x: number, y: number, width: number, height: number]} box
 * @param {number} lift How far its shadow falls.
 */
export const tile = (colour, [x, y, width, height], lift = 1) =>
  svg(
    'g',
    { transform: at({ x, y }) },
    lift > 0 && svg('rect', { class: 'shadow', x: 0.6 * lift, y: lift, width, height, rx: 1.2 }),
    svg('rect', { class: `plastic ${colour}`, width, height, rx: 0.9 }),
    svg('path', { class: 'shine', d: `M.7 ${height - 1}V.7H${width - 1}` }),
  );

/**
 * Draws a LEGO part with studs.
 * @type {typeof tile}
 */
export function brick(colour, box, lift) {
  const part = tile(colour, box, lift);
  part.append(svg('rect', { width: box[2], height: box[3], fill: 'url(#studs)' }));
  return part;
}

/**
 * Draws a playing piece centred on the origin. It bears its letter, so that nobody needs to tell the colours apart.
 * @param {string} piece
 * @param {number} [lift]
 */
export const playingPiece = (piece, lift = 2) =>
  svg('g', { class: 'piece' }, tile(piece === 'O' ? 'white' : 'blue', [-16, -16, 32, 32], lift), mark(piece, 8.5));

/**
 * Draws a toothed wheel centred on the origin, to be turned by its `transform`.
 * @param {number} radius
 */
export const gear = (radius) =>
  svg(
    'g',
    { class: 'gear' },
    svg('circle', { class: 'teeth', r: radius, pathLength: 24 }),
    svg('circle', { class: 'wheel', r: radius - 0.6 }),
    svg('path', { class: 'axle', d: 'M-2.2 0h4.4M0-2.2v4.4' }),
  );

/**
 * Draws words on a printed tile, centred on a point.
 * @param {string} words
 * @param {Point} point
 */
export function label(words, { x, y }) {
  const width = 3.7 * words.length + 6;
  return svg(
    'g',
    { class: 'label' },
    tile('sand', [x - width / 2, y - 4.5, width, 9], 0.6),
    svg('text', { x, y }, words),
  );
}
