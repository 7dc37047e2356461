// A turn's readings: the light values against the references' margins, or the camera's confidence.

import { finding, hint } from '../desk.js';
import { CELLS, html, mark, svg } from '../dom.js';
import { text } from '../texts.js';

/** @import { Result, Scan } from './types.js' */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 210, 34, 70, 10, 26];
const SIDES = /** @type {const} */ (['robot', 'empty', 'visitor']);
/** With less headroom than this, the next scan may well be refused. */
const TIGHT = 0.25;

/** @param {number} cell */
const column = (cell) => LEFT + ((WIDTH - LEFT - RIGHT) * (cell - 0.5)) / CELLS.length;

/**
 * @param {Scan} scan
 * @param {string} board
 * @param {number[]} shown The cells that have been read so far.
 */
function plot(scan, board, shown) {
  const values = [...scan.cells, ...SIDES.flatMap((side) => [scan[side].low, scan[side].high])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const row = (/** @type {number} */ value) => TOP + ((HEIGHT - TOP - BOTTOM) * (most - value)) / (most - least || 1);

  const bands = SIDES.map((side) => {
    const { value, low, high } = scan[side];
    return svg(
      'g',
      { class: `band band-${side}` },
      svg('rect', { x: LEFT, y: row(high), width: WIDTH - LEFT - RIGHT, height: row(low) - row(high), rx: 4 }),
      svg('path', { d: `M${LEFT} ${row(value)}H${WIDTH - RIGHT}` }),
      svg('text', { x: LEFT - 5, y: row(value), 'text-anchor': 'end' }, Math.round(value)),
      svg('text', { x: WIDTH - RIGHT + 6, y: row(value) }, text(`readings.${side}`)),
    );
  });
  const point = (/** @type {number} */ cell) => {
    const piece = board[cell - 1];
    const value = scan.cells[cell - 1];
    const glyph = piece === '?' ? svg('text', { 'text-anchor': 'middle' }, '?') : svg('circle', { r: 4 });
    return svg(
      'g',
      { class: 'point', transform: `translate(${column(cell)} ${row(value)})` },
      svg('title', {}, text('cells.holds', { cell, piece: value })),
      'XO'.includes(piece) ? mark(piece, 5.5) : glyph,
    );
  };
  const numbers = CELLS.map((cell) => svg('text', { x: column(cell), y: HEIGHT - 9, 'text-anchor': 'middle' }, cell));
  const frame = { class: 'chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': text('readings') };
  return svg('svg', frame, bands, numbers, shown.map(point));
}

/** @param {number[]} confidence */
const meters = (confidence) =>
  html(
    'div',
    { class: 'meters' },
    confidence.map((value, index) =>
      html('label', {}, `${index + 1}: ${Math.round(100 * value)}%`, html('meter', { value, low: TIGHT, optimum: 1 })),
    ),
  );

/**
 * @param {Pick<Result, 'scan' | 'confidence' | 'board'> | null} result
 * @param {number[]} [shown]
 */
export function readings(result, shown = CELLS) {
  if (!result?.scan) {
    return result?.confidence
      ? [meters(result.confidence), hint(text('readings.confidence'))]
      : [hint(text('readings.none'))];
  }
  const { headroom } = result.scan;
  const percent = Math.round(100 * Math.max(headroom, 0));
  return [
    plot(result.scan, result.board ?? '?????????', shown),
    finding(headroom >= TIGHT, text(headroom >= TIGHT ? 'readings.roomy' : 'readings.tight', { percent })),
  ];
}
