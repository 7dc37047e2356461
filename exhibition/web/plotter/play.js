// The plotter's Play view.

import { html, icon, set } from '../dom.js';
import { instruct } from '../notices.js';
import { brickButton, difficultyPanel, scorePanel, speechPanel } from '../panels.js';
import { playNotes } from '../sound.js';
import { text } from '../texts.js';
import { attractLoop } from './attract.js';
import { dropFocus, piecesOn, plotterDrawing } from './drawing.js';
import { speechFor, speechForViewer } from './speech.js';

/** @import { PlotterState, Pose } from './types.js' */

/** Connecting takes no time worth showing, so it counts as homing. */
const STEPS = ['home', 'calibrate', 'scan', 'choose', 'carry', 'drop', 'park'];

/** The steps of a turn, with the present one marked. */
export function stepsPanel() {
  const items = STEPS.map((phase, index) =>
    html('li', {}, html('b', {}, index + 1), html('span', {}, text(`phase.${phase}`))),
  );
  return {
    element: html('ol', { class: 'steps', 'aria-label': text('steps') }, items),
    /** @param {string | undefined} phase */
    show(phase) {
      const current = phase ? Math.max(STEPS.indexOf(phase), 0) : -1;
      items.forEach((item, index) =>
        set(item, { 'aria-current': index === current && 'step', 'data-done': index < current }),
      );
    },
  };
}

/**
 * A drawing that follows the robot.
 * @param {PlotterState} first
 * @param {(cell: number) => void} [onTap]
 */
export function liveDrawing(first, onTap) {
  const drawing = plotterDrawing(first.geometry, onTap);
  let state = first;
  /** @type {Pose} */
  let pose = { ...first.geometry.neutral, jaws: 1, lamp: false, holding: false, looked: [] };
  /** @type {import('./attract.js').Frame | null} */
  let example = null;

  function show() {
    const { turn } = state;
    drawing.showPieces(example?.pieces ?? state.pieces ?? piecesOn(state.geometry, state.board));
    drawing.moveTo(example?.pose ?? pose);
    const reading = turn?.phase === 'scan' || turn?.phase === 'choose';
    drawing.showMarks({
      looked: reading ? pose.looked : [],
      target: turn?.phase === 'park' || pose.parking ? null : turn?.move,
      questioned: state.situation_details.cells,
      wanted: state.situation === 'foul' ? state.expected : null,
      board: state.table ?? state.board,
    });
  }

  return {
    element: drawing.element,
    /** @param {PlotterState} news */
    onState(news) {
      state = news;
      drawing.display(text(news.busy ? 'plotter.running' : news.link.up ? 'plotter.ready' : 'plotter.off'));
      show();
    },
    /** @param {Pose} news */
    onMotion(news) {
      pose = news;
      show();
    },
    /** @param {import('./attract.js').Frame | null} frame The attract loop's, or null for the true table. */
    showExample(frame) {
      example = frame;
      set(drawing.element, { 'data-example': frame !== null });
      show();
    },
  };
}

/**
 * Handles a tap on the simulated table: it places an X, takes a piece away, or puts back what the referee misses.
 * @param {PlotterState} state
 * @param {number} cell
 */
function tap(state, cell) {
  const { table = '', expected, situation, situation_details: details } = state;
  if (state.busy) return;
  const missed = situation === 'half_cleared' && table[cell - 1] === '.' && expected?.[cell - 1] !== '.';
  if (situation === 'over' || situation === 'invite_clear') {
    instruct('clear');
    instruct('place', { cell });
  } else if (expected && (missed || (situation === 'foul' && details.cells.includes(cell)))) {
    instruct('place', { cell, piece: expected[cell - 1] });
  } else {
    instruct('place', { cell, piece: table[cell - 1] === '.' ? 'X' : '.' });
  }
}

/** @type {import('../types.js').ViewMaker} */
export function playView(/** @type {PlotterState} */ first, role) {
  let state = first;
  let heard = first.last?.number;
  let parking = false;
  const inCharge = role === 'operator';
  const hasHand = inCharge && first.simulated;

  const drawing = liveDrawing(first, hasHand ? (cell) => tap(state, cell) : undefined);
  const [speech, steps, difficulty, score] = [speechPanel(), stepsPanel(), difficultyPanel(role), scorePanel()];
  const [run, stop] = [brickButton('run'), brickButton('stop')];
  const attract = attractLoop(first.geometry, drawing.showExample);
  const beforeRun = (/** @type {string} */ name) => () => {
    run.focus({ preventScroll: true });
    instruct(name);
  };
  const clear = html('button', { class: 'quiet', onclick: beforeRun('clear') }, icon('again'), text('new_game'));
  const accept = html('button', { class: 'quiet', onclick: beforeRun('accept') }, icon('good'), text('accept'));
  const controls = inCharge
    ? html('section', { class: 'controls' }, run, stop, html('div', { class: 'extras' }, hasHand && clear, accept))
    : html('p', { class: 'controls watching' }, text(first.simulated ? 'watching.only' : 'watching'));

  const element = html(
    'div',
    { class: 'play' },
    html('div', { class: 'table attracting' }, drawing.element, attract.ribbon, attract.toggle),
    html('div', { class: 'side' }, speech.element, steps.element, controls, difficulty.element, score.element),
  );

  /** The robot drops its piece and parks in one go, so only its pose shows when the last step begins. */
  function showProgress() {
    const turn = state.turn?.phase === 'drop' && parking ? { ...state.turn, phase: 'park' } : state.turn;
    speech.say((inCharge || !state.simulated ? speechFor : speechForViewer)({ ...state, turn }));
    steps.show(turn?.phase);
  }

  return {
    element,
    /** @param {PlotterState} news */
    onState(news) {
      state = news;
      set(element, { 'data-turns': news.turns, 'data-situation': news.situation });
      for (const part of [drawing, difficulty, score]) part.onState(news);
      showProgress();
      attract.invite(news.situation === 'invite' || news.situation === 'invite_clear');
      // The button is not made `disabled`, which would take the keyboard's focus away in every turn.
      set(run, { 'aria-disabled': String(news.busy) });
      clear.disabled = news.busy;
      accept.hidden = news.busy || news.situation !== 'foul' || !news.may_accept;
      if (news.last?.sound && news.last.number !== heard) playNotes(news.last.sound.notes);
      heard = news.last?.number;
    },
    /** @param {Pose} pose */
    onMotion(pose) {
      drawing.onMotion(pose);
      if (parking === Boolean(pose.parking)) return;
      parking = !parking;
      showProgress();
    },
    onClose: () => attract.invite(false),
    onKey(key) {
      if (inCharge && (key === 'Enter' || key === 'r')) instruct('run');
      if (hasHand && key === 'n') instruct('clear');
      if (hasHand && /^[1-9]$/.test(key)) {
        dropFocus();
        tap(state, Number(key));
      }
    },
  };
}
