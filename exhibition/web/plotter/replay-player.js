// This plays one recorded turn on the drawing of the plotter, with a timeline to scrub.

import { iconButton } from '../desk.js';
import { CELLS, EMPTY_BOARD, fill, html, icon, set, write } from '../dom.js';
import { text } from '../texts.js';
import { piecesOn, plotterDrawing } from './drawing.js';

/** @import { Piece, Point, Pose, RecordedTurn } from './types.js' */

const FLASH_MS = 120;
const NEAR_MM = 16;
/** After these faults nobody knows where the robot's piece lies. */
const PIECE_LOST = ['drop_failed', 'drop_unconfirmed', 'drop_unseen'];

/** @type {(one: Point, other: Point) => boolean} */
const near = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= NEAR_MM;

/**
 * Tells whether the turn saw a piece on the platform, or went on to fetch one.
 * @param {RecordedTurn} turn
 */
function hadPiece({ light, path, code }) {
  const seen = light.passes.flatMap(({ readings }) => readings).filter(({ place }) => place === 'platform');
  return code !== 'no_piece' && (seen.at(-1)?.piece === 'O' || path.some(({ event }) => event === 'close'));
}

/**
 * Returns the squares that the present scan has read by a time.
 * @param {RecordedTurn} turn
 * @param {number} ms
 */
function lookedAt({ light }, ms) {
  const readings = light.passes.filter((pass) => pass.readings[0].ms <= ms).at(-1)?.readings ?? [];
  return CELLS.filter((cell) => readings.some((reading) => reading.place === `c${cell}` && reading.ms <= ms));
}

/**
 * Returns the table at one moment, from the path that the controller believed in.
 * @param {RecordedTurn} turn
 * @param {number} ms
 */
function momentOf(turn, ms) {
  const { path, geometry, phases, board, code = '', chosen } = turn;
  const past = path.filter((point) => point.ms <= ms);
  const from = past.at(-1) ?? path[0];
  const to = path[past.length] ?? from;
  const share = to.ms > from.ms ? (ms - from.ms) / (to.ms - from.ms) : 0;
  const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
  /** @type {Pose} */
  const pose = { x, y, jaws: 1, lamp: false, holding: false, looked: [] };
  /** @type {Piece | null} */
  let robots = hadPiece(turn) ? { ...geometry.platform, piece: 'O' } : null;
  const questioned = CELLS.filter((cell) => (board?.[cell - 1] ?? '?') === '?');

  for (const point of past.filter(({ event }) => event)) {
    if (point.event === 'look') {
      pose.lamp = ms - point.ms < FLASH_MS;
      continue;
    }
    if (pose.holding) robots = PIECE_LOST.includes(code) ? null : { x: point.x, y: point.y, piece: 'O' };
    if (pose.holding && !robots && chosen) questioned.push(chosen);
    pose.jaws = point.event === 'open' ? 1 : 0;
    pose.holding = point.event === 'close' && robots !== null && near(point, robots);
  }
  const pieces = [...piecesOn(geometry, board ?? EMPTY_BOARD), ...(robots && !pose.holding ? [robots] : [])];
  return { pose, pieces, questioned, phase: phases.filter((phase) => phase.start_ms <= ms).at(-1)?.name };
}

/**
 * @param {RecordedTurn} turn
 * @param {(ms: number) => void} onTime This is told each time that is shown, and Infinity for the end of the turn.
 */
export function turnPlayer(turn, onTime) {
  const lengthMs = Math.round(1000 * turn.robot_s);
  const drawing = plotterDrawing(turn.geometry);
  const slider = html('input', { type: 'range', max: lengthMs, value: 0, 'aria-label': text('replay.timeline') });
  const toggle = iconButton('run', 'replay.play', () => (frame ? pause() : play()));
  const clock = html('output');
  const spans = turn.phases.map(({ name, start_ms, end_ms }) => {
    const span = html(
      'span',
      { title: text(`phase.${name}`) },
      end_ms - start_ms > lengthMs / 13 && text(`phase.${name}`),
    );
    span.style.flexGrow = String(end_ms - start_ms);
    return span;
  });
  let frame = 0;

  /** @param {number} ms */
  function show(ms) {
    const { pose, pieces, questioned, phase } = momentOf(turn, ms);
    const scanning = phase === 'scan' && ms < lengthMs;
    slider.value = String(ms);
    drawing.moveTo(pose);
    drawing.showPieces(pieces);
    drawing.showMarks({ looked: scanning ? lookedAt(turn, ms) : [], questioned, board: turn.board ?? '' });
    drawing.display((ms / 1000).toFixed(1));
    write(clock, text('replay.seconds', { seconds: (ms / 1000).toFixed(1) }));
    spans.forEach((span, index) => set(span, { 'data-now': turn.phases[index].name === phase }));
    onTime(ms < lengthMs ? ms : Infinity);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    fill(toggle, icon('run'));
  }

  function play() {
    const began = performance.now() - (slider.valueAsNumber % lengthMs || 0);
    const step = () => {
      const ms = Math.min(performance.now() - began, lengthMs);
      show(ms);
      if (ms < lengthMs) frame = requestAnimationFrame(step);
      else pause();
    };
    fill(toggle, icon('pause'));
    step();
  }

  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  slider.addEventListener('keydown', (event) => {
    // One millisecond a key press would never get anywhere.
    const by = { ArrowLeft: -100, ArrowRight: 100 }[event.key];
    if (!by) return;
    event.preventDefault();
    pause();
    show(Math.min(Math.max(slider.valueAsNumber + by, 0), lengthMs));
  });
  show(lengthMs);

  const timeline = html(
    'div',
    { class: 'timeline' },
    toggle,
    html('div', {}, slider, html('div', { class: 'phases' }, spans)),
    clock,
  );
  const element = html('section', { class: 'card' }, html('div', { class: 'table' }, drawing.element), timeline);
  return { pause, element };
}
