// The plotter's Play view.

import { html, icon, set } from '../dom.js';
import { instruct } from '../notices.js';
import { brickButton, difficultyPanel, scorePanel, speechPanel } from '../panels.js';
import { playNotes } from '../sound.js';
import { text } from '../texts.js';
import { piecesOn, plotterDrawing } from './drawing.js';
import { questionedCells, speechFor } from './speech.js';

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
  /** @type {number[]} */
  let looked = [];

  function showMarks() {
    const { turn, last } = state;
    const reading = turn?.phase === 'scan' || turn?.phase === 'choose';
    drawing.showMarks({
      looked: reading ? looked : [],
      target: turn?.phase === 'park' ? null : turn?.move,
      questioned: questionedCells(state),
      wanted: last?.code === 'unreadable' ? null : state.expected,
      board: state.table ?? state.board,
    });
  }

  return {
    element: drawing.element,
    /** @param {PlotterState} news */
    onState(news) {
      state = news;
      drawing.showPieces(news.pieces ?? piecesOn(news.geometry, news.board));
      drawing.display(text(news.busy ? 'plotter.running' : news.link.up ? 'plotter.ready' : 'plotter.off'));
      showMarks();
    },
    /** @param {Pose} pose */
    onMotion(pose) {
      drawing.moveTo(pose);
      looked = pose.looked;
      showMarks();
    },
  };
}

/**
 * Handles a tap on the simulated table: it places an X, takes a piece away, or puts back what the referee misses.
 * @param {PlotterState} state
 * @param {number} cell
 */
function tap(state, cell) {
  const { table = '', expected, last } = state;
  if (state.busy) return;
  if (last?.outcome && table === state.board) {
    instruct('clear');
    instruct('place', { cell });
  } else if (expected && last?.code !== 'unreadable' && questionedCells(state).includes(cell)) {
    instruct('place', { cell, piece: expected[cell - 1] });
  } else {
    instruct('place', { cell, piece: table[cell - 1] === '.' ? 'X' : '.' });
  }
}

/** @type {import('../types.js').ViewMaker} */
export function playView(/** @type {PlotterState} */ first, role) {
  let state = first;
  let heard = first.last?.number;
  const inCharge = role === 'operator';
  const hasHand = inCharge && first.simulated;

  const drawing = liveDrawing(first, hasHand ? (cell) => tap(state, cell) : undefined);
  const [speech, steps, difficulty, score] = [speechPanel(), stepsPanel(), difficultyPanel(role), scorePanel()];
  const [run, stop] = [brickButton('run'), brickButton('stop')];
  const clear = html('button', { class: 'quiet', onclick: () => instruct('clear') }, icon('again'), text('new_game'));
  const accept = html('button', { class: 'quiet', onclick: () => instruct('accept') }, icon('good'), text('accept'));
  const controls = inCharge
    ? html('section', { class: 'controls' }, run, stop, html('div', { class: 'extras' }, hasHand && clear, accept))
    : html('p', { class: 'controls watching' }, text('watching'));

  const element = html(
    'div',
    { class: 'play' },
    html('div', { class: 'table' }, drawing.element),
    html('div', { class: 'side' }, speech.element, steps.element, controls, difficulty.element, score.element),
  );

  return {
    element,
    /** @param {PlotterState} news */
    onState(news) {
      state = news;
      set(element, { 'data-turns': news.turns });
      for (const part of [drawing, difficulty, score]) part.onState(news);
      speech.say(speechFor(news));
      steps.show(news.turn?.phase);
      // The button is not made `disabled`, which would take the keyboard's focus away in every turn.
      set(run, { 'aria-disabled': String(news.busy) });
      clear.disabled = news.busy;
      accept.hidden = news.busy || questionedCells(news).length === 0 || news.last?.code === 'unreadable';
      if (news.last?.sound && news.last.number !== heard) playNotes(news.last.sound.notes);
      heard = news.last?.number;
    },
    onMotion: drawing.onMotion,
    onKey(key) {
      if (inCharge && (key === 'Enter' || key === 'r')) instruct('run');
      if (hasHand && key === 'n') instruct('clear');
      if (hasHand && /^[1-9]$/.test(key)) tap(state, Number(key));
    },
  };
}
