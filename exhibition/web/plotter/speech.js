// What the robot says in each state.

import { EMPTY_BOARD } from '../dom.js';
import { cellsInWords, reasonFor, text, textOr } from '../texts.js';

/** @import { Mood, Speech } from '../panels.js' */
/** @import { PlotterState, Result } from './types.js' */

/** @type {(mood: Mood, key: string, detail?: string) => Speech} */
const speech = (mood, key, detail = text(`${key}.detail`)) => ({ mood, headline: text(key), detail });

/**
 * Returns the cells that are still not as the referee wants them. On a real table that is only known after the next
 * Run.
 * @param {PlotterState} state
 */
export function questionedCells({ last, table, expected, turn, turns }) {
  if (!last || (turn && last.number !== turns)) return [];
  if (!table || !expected || last.code === 'unreadable') return last.cells;
  const newGame = !table.includes('O') && table.replaceAll('.', '').length <= 1;
  return last.cells.filter(
    (cell) => !newGame && table[cell - 1] !== expected[cell - 1] && table[cell - 1] === last.board?.[cell - 1],
  );
}

/**
 * @param {Omit<Result, 'number'>} result
 * @returns {Speech}
 */
export function verdict({ status, outcome, move, rule, code = '', message = '', cells }) {
  const reason = move ? reasonFor(rule, move) : '';
  if (outcome) {
    const mood = /** @type {const} */ ({ robot: 'glad', visitor: 'sorry', draw: 'calm' })[outcome];
    return speech(
      mood,
      `say.${outcome}`,
      `${outcome === 'robot' && rule !== 'win' ? reason : ''} ${text('say.again')}`.trim(),
    );
  }
  if (status === 'moved') return { mood: 'calm', headline: reason, detail: text('say.your_turn') };
  if (code === 'stopped') return speech('sorry', 'say.stopped');
  const detail = textOr(`code.${code}`, message, { cells: cellsInWords(cells) });
  if (status === 'fault') return speech('broken', 'say.fault', detail);
  if (code === 'visitors_turn' || code === 'no_piece') return speech('puzzled', `say.${code}`, detail);
  return speech('puzzled', cells.length > 0 && code !== 'unreadable' ? 'say.foul' : 'say.refused', detail);
}

/**
 * @param {NonNullable<PlotterState['turn']>} turn
 * @returns {Speech}
 */
export function progress({ phase, move, rule }) {
  if (move)
    return { mood: 'busy', headline: reasonFor(rule, move), detail: text(`phase.${phase}.says`, { cell: move }) };
  return { mood: 'busy', headline: text(`phase.${phase}.says`), detail: text('say.hands_off') };
}

/**
 * @param {PlotterState} state
 * @returns {Speech}
 */
export function speechFor(state) {
  const { turn, last, link, table, simulated } = state;
  if (turn) return last?.number === state.turns ? verdict(last) : progress(turn);
  if (state.busy) return speech('busy', 'say.by_hand', text('say.hands_off'));
  if (link.code) return speech('broken', 'say.fault', textOr(`code.${link.code}`, link.message ?? ''));
  if (!link.up && !simulated) return speech('busy', 'say.connecting');
  if (last?.code === 'link_lost') return speech('glad', 'say.back');

  const touched = table !== undefined && table !== state.board;
  if (questionedCells(state).length > 0 && last) return verdict({ ...last, cells: questionedCells(state) });
  if (last && (!touched || (last.board === null && table !== EMPTY_BOARD))) return verdict(last);
  if ((table ?? state.board) === EMPTY_BOARD)
    return speech('calm', 'say.welcome', text(simulated ? 'say.tap' : 'say.place'));
  const owesMove = (table ?? state.board) === state.expected && !state.robot_to_move;
  return owesMove ? speech('calm', 'say.visitors_turn', text('say.your_turn')) : speech('calm', 'say.press_run');
}
