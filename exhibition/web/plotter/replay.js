// The Replay view: recorded turns, with a timeline to scrub.

import { get } from '../api.js';
import { card, hint, iconButton, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { CELLS, EMPTY_BOARD, fill, html, icon, set, whenChanged, write } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';
import { piecesOn, plotterDrawing } from './drawing.js';
import { readings } from './readings.js';
import { verdict } from './speech.js';

/** @import { Geometry, Piece, PlotterState, Point, Pose, Result } from './types.js' */

/** @typedef {Omit<Result, 'number' | 'cells'> & {id: string, at: string}} Listed */
/** @typedef {Point & {ms: number, event: 'look' | 'open' | 'close' | null}} Waypoint */
/** @typedef {{name: string, start_ms: number, end_ms: number}} Phase */
/** @typedef {Listed & {strategy: string, path: Waypoint[], phases: Phase[], geometry: Geometry}} Turn */

const FLASH_MS = 120;
const NEAR_MM = 16;

/** @type {(one: Point, other: Point) => boolean} */
const near = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= NEAR_MM;

/**
 * The table at one moment, from the path that the controller believed in.
 * @param {Turn} turn
 * @param {number} ms
 */
function momentOf({ path, geometry, phases, board, code }, ms) {
  const past = path.filter((point) => point.ms <= ms);
  const from = past.at(-1) ?? path[0];
  const to = path[past.length] ?? from;
  const share = to.ms > from.ms ? (ms - from.ms) / (to.ms - from.ms) : 0;
  const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
  /** @type {Pose} */
  const pose = { x, y, jaws: 1, lamp: false, holding: false, looked: [] };
  /** @type {Piece | null} */
  let robots = code === 'no_piece' ? null : { ...geometry.platform, piece: 'O' };

  for (const point of past.filter(({ event }) => event)) {
    if (point.event === 'look') {
      const spot = { x: point.x + geometry.sensor_offset.x, y: point.y + geometry.sensor_offset.y };
      pose.looked.push(...CELLS.filter((cell) => near(spot, geometry.cells[cell - 1])));
      pose.lamp = ms - point.ms < FLASH_MS;
      continue;
    }
    if (pose.holding) robots = { x: point.x, y: point.y, piece: 'O' };
    pose.jaws = point.event === 'open' ? 1 : 0;
    pose.holding = point.event === 'close' && robots !== null && near(point, robots);
  }
  const pieces = [...piecesOn(geometry, board ?? EMPTY_BOARD), ...(robots && !pose.holding ? [robots] : [])];
  return { pose, pieces, phase: phases.filter((phase) => phase.start_ms <= ms).at(-1)?.name };
}

/** @param {Listed} turn */
const headline = (turn) =>
  turn.code
    ? text(`replay.${turn.status}`, { code: turn.code.replaceAll('_', ' ') })
    : verdict({ ...turn, cells: [] }).headline;

/** @param {Turn} turn */
function player(turn) {
  const lengthMs = Math.round(1000 * turn.robot_s);
  const drawing = plotterDrawing(turn.geometry);
  const slider = html('input', { type: 'range', max: lengthMs, value: 0, 'aria-label': text('replay.timeline') });
  const toggle = iconButton('run', 'replay.play', () => (frame ? pause() : play()));
  const [clock, chart] = [html('output'), html('div', { class: 'stack' })];
  const showReadings = whenChanged((/** @type {number[]} */ cells) => fill(chart, readings(turn, cells)));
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
    const { pose, pieces, phase } = momentOf(turn, ms);
    const scanning = ['connect', 'home', 'calibrate', 'scan'].includes(phase ?? '') && ms < lengthMs;
    slider.value = String(ms);
    drawing.moveTo(pose);
    drawing.showPieces(pieces);
    drawing.showMarks({ looked: scanning ? pose.looked : [], board: turn.board ?? '' });
    drawing.display((ms / 1000).toFixed(1));
    showReadings(scanning ? pose.looked : CELLS);
    write(clock, text('replay.seconds', { seconds: (ms / 1000).toFixed(1) }));
    spans.forEach((span, index) => set(span, { 'data-now': turn.phases[index].name === phase }));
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
  const facts = text('replay.facts', { at: new Date(turn.at).toLocaleString(), strategy: turn.strategy });
  return {
    pause,
    stage: html('section', { class: 'card' }, html('div', { class: 'table' }, drawing.element), timeline),
    details: [
      html(
        'section',
        { class: 'card' },
        html('h2', {}, headline(turn)),
        turn.message && html('p', {}, turn.message),
        hint(facts),
      ),
      card('readings', chart),
    ],
  };
}

/** @type {import('../types.js').ViewMaker} */
export function replayView() {
  const list = html('div', { class: 'turns' });
  const [stage, details] = [html('div', { class: 'stack' }), html('div', { class: 'stack' })];
  /** @type {Listed[]} */
  let turns = [];
  let picked = '';
  let turnsPlayed = -1;
  let pause = () => {};

  function showList() {
    const entry = (/** @type {Listed} */ turn) =>
      html(
        'button',
        {
          'aria-pressed': String(turn.id === picked),
          'data-status': turn.status,
          onclick: () => pick(turn.id).catch(complain),
        },
        smallBoard(turn.move && turn.board ? withPiece(turn.board, turn.move, 'O') : (turn.board ?? '?????????'), {
          latest: turn.move,
        }),
        html('span', {}, html('time', {}, new Date(turn.at).toLocaleTimeString()), headline(turn)),
      );
    keepingFocus(list, () => fill(list, turns.length > 0 ? turns.map(entry) : hint(text('replay.none'))));
  }

  /** @param {string} id */
  async function pick(id) {
    picked = id;
    showList();
    const turn = await get('turn', { id });
    if (picked !== id) return;
    pause();
    const shown = player(turn);
    pause = shown.pause;
    fill(stage, shown.stage);
    fill(details, shown.details);
  }

  async function refresh() {
    ({ turns } = await get('turns'));
    showList();
    if (!picked && turns.length > 0) await pick(turns[0].id);
  }

  return {
    element: html('div', { class: 'desk replay' }, card('replay.turns', list), stage, details),
    /** @param {PlotterState} state */
    onState(state) {
      if (state.turns === turnsPlayed || (state.busy && turnsPlayed >= 0)) return;
      turnsPlayed = state.turns - (state.turn ? 1 : 0);
      refresh().catch(complain);
    },
    onClose: () => pause(),
  };
}
