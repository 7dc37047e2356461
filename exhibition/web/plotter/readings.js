// A turn's readings: the light values against the references' margins, or the camera's confidence.

import { finding, hint } from '../desk.js';
import { CELLS, html, mark, svg } from '../dom.js';
import { text } from '../texts.js';

/** @import { Band, Pass, Reading, Result } from './types.js' */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 210, 34, 56, 12, 30];
const SIDES = /** @type {const} */ (['robot', 'empty', 'visitor']);
/** With less headroom than this, the next scan may well be refused. */
const TIGHT = 0.25;
const LINE_HEIGHT = 14;

/** @typedef {{label: string, width: number, places: string[]}} Column */

/** @returns {Column[]} */
const cellColumns = () => CELLS.map((cell) => ({ label: String(cell), width: 1, places: [`c${cell}`] }));

/** @type {(name: string, places?: string[]) => Column} */
const namedColumn = (name, places = [name]) => ({ label: text(`replay.place.${name}`), width: 1.9, places });

/**
 * Returns the heights of labels that belong at `rows`, each moved up as far as it takes to clear the one below.
 * @param {number[]} rows
 */
function spreadOut(rows) {
  const spread = [...rows];
  let lowest = Infinity;
  for (const index of [...rows.keys()].sort((one, other) => rows[other] - rows[one])) {
    spread[index] = lowest = Math.min(rows[index], lowest - LINE_HEIGHT);
  }
  const overflow = Math.max(0, LINE_HEIGHT / 2 - lowest);
  return spread.map((row) => row + overflow);
}

/**
 * @param {Record<(typeof SIDES)[number], Band> & {readings: Reading[]}} pass
 * @param {Column[]} columns
 * @param {number} ms Readings that were taken after this time are left out.
 */
function plot(pass, columns, ms) {
  const bounds = SIDES.flatMap((side) => [pass[side].low, pass[side].high]);
  const values = [...pass.readings.map(({ value }) => value), ...bounds];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const row = (/** @type {number} */ value) => TOP + ((HEIGHT - TOP - BOTTOM) * (most - value)) / (most - least || 1);
  const widthOf = (/** @type {Column[]} */ some) => some.reduce((sum, { width }) => sum + width, 0);
  /** @type {(index: number, share: number) => number} */
  const across = (index, share) =>
    LEFT +
    ((WIDTH - LEFT - RIGHT) * (widthOf(columns.slice(0, index)) + share * columns[index].width)) / widthOf(columns);

  const labelRows = spreadOut(SIDES.map((side) => row(pass[side].value)));
  const bands = SIDES.map((side, index) => {
    const { value, low, high } = pass[side];
    return svg(
      'g',
      { class: `band band-${side}` },
      svg('rect', { x: LEFT, y: row(high), width: WIDTH - LEFT - RIGHT, height: row(low) - row(high), rx: 4 }),
      svg('path', { d: `M${LEFT} ${row(value)}H${WIDTH - RIGHT}` }),
      svg('text', { x: LEFT - 5, y: labelRows[index], 'text-anchor': 'end' }, Math.round(value)),
      svg('text', { x: WIDTH - RIGHT + 6, y: labelRows[index] }, text(`readings.${side}`)),
    );
  });
  const point = (/** @type {Reading} */ { place, value, piece, superseded, failed }) => {
    // A reference that is read again as a landmark is drawn where its first reading is, and the guide by its colours.
    const slot = { tile: 'robot', gap: 'patch' }[place] ?? place.replace(/_again$/, '');
    const index = columns.findIndex(({ places }) => places.includes(slot));
    const { places, label } = columns[index];
    const glyph = piece === '?' ? svg('text', { 'text-anchor': 'middle' }, '?') : svg('circle', { r: 4 });
    return svg(
      'g',
      {
        class: 'point',
        transform: `translate(${across(index, (places.indexOf(slot) + 0.5) / places.length)} ${row(value)})`,
        'data-place': place,
        'data-superseded': superseded,
        'data-failed': failed,
      },
      svg('title', {}, `${label}: ${value}`),
      failed && svg('circle', { class: 'ring', r: 11 }),
      'XO'.includes(piece) ? mark(piece, 5.5) : glyph,
    );
  };
  const labels = columns.map(({ label }, index) =>
    svg('text', { x: across(index, 0.5), y: HEIGHT - 9, 'text-anchor': 'middle' }, label),
  );
  const frame = { class: 'chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': text('readings') };
  return svg('svg', frame, bands, labels, pass.readings.filter((reading) => reading.ms <= ms).map(point));
}

/**
 * Draws all that a recorded turn read against one set of references, up to a time in the turn.
 * @param {Pass} pass
 * @param {number} ms
 */
export function passPlot(pass, ms) {
  const others = ['patch', 'platform', 'drop'].map((name) => namedColumn(name));
  return plot(pass, [{ ...namedColumn('references', [...SIDES]), width: 2.8 }, ...cellColumns(), ...others], ms);
}

/**
 * Says how much of its margin the worst square had left. Only a scan that was read whole is good news.
 * @param {number} headroom
 * @param {string | null} board
 */
export function headroomFinding(headroom, board) {
  const percent = Math.round(100 * headroom);
  const whole = board !== null && !board.includes('?');
  if (!whole && headroom >= 0) return finding(false, text('replay.trouble.unsteady', { percent }));
  return finding(headroom >= TIGHT, text(headroom >= TIGHT ? 'readings.roomy' : 'readings.tight', { percent }));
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

/** @param {Pick<Result, 'scan' | 'confidence' | 'board'> | null} result */
export function readings(result) {
  if (!result?.scan || !result.board) {
    return result?.confidence
      ? [meters(result.confidence), hint(text('readings.confidence'))]
      : [hint(text('readings.none'))];
  }
  const { scan, board } = result;
  const cells = scan.cells.map((value, index) => ({ place: `c${index + 1}`, ms: 0, value, piece: board[index] }));
  return [plot({ ...scan, readings: cells }, cellColumns(), 0), headroomFinding(scan.headroom, board)];
}
