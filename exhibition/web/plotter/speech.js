// What the robot says in each of the situations that the server names.

import { cellsInWords, reasonFor, text, textOr } from '../texts.js';

/** @import { Mood, Speech } from '../panels.js' */
/** @import { Outcome, PlotterState, Result, SituationDetails } from './types.js' */

/** After these fouls the visitor may well have been clearing the board. */
const PIECES_GONE = ['piece_removed', 'piece_moved', 'piece_swapped'];

/** @type {(mood: Mood, key: string, detail?: string) => Speech} */
const speech = (mood, key, detail = text(`${key}.detail`)) => ({ mood, headline: text(key), detail });

/** @param {Outcome} outcome */
function ending(outcome, reason = '') {
  const mood = /** @type {const} */ ({ robot: 'glad', visitor: 'sorry', draw: 'calm' })[outcome];
  return speech(mood, `say.${outcome}`, `${reason} ${text('say.again')}`.trim());
}

/**
 * @param {'fault' | 'refused' | 'foul'} kind
 * @param {Omit<SituationDetails, 'outcome'>} problem
 */
function complaint(kind, { code, message, cells }) {
  const detail = textOr(`code.${code}`, message ?? '', { cells: cellsInWords(cells) });
  if (kind === 'fault') return speech('broken', 'say.fault', detail);
  if (code === 'visitors_turn' || code === 'no_piece') return speech('puzzled', `say.${code}`, detail);
  return speech(
    'puzzled',
    `say.${kind}`,
    PIECES_GONE.includes(code ?? '') ? `${detail} ${text('say.afresh')}` : detail,
  );
}

/**
 * Returns what the robot says of a turn that it has finished.
 * @param {Omit<Result, 'number'>} result
 * @returns {Speech}
 */
export function verdict({ status, outcome, move, rule, code = '', message = '', cells }) {
  const reason = move ? reasonFor(rule, move) : '';
  if (outcome) return ending(outcome, outcome === 'robot' && rule !== 'win' ? reason : '');
  if (status === 'moved') return { mood: 'calm', headline: reason, detail: text('say.your_turn') };
  if (code === 'stopped') return speech('sorry', 'say.stopped');
  return complaint(status === 'fault' ? 'fault' : 'refused', { code, message, cells });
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

/** @param {PlotterState} state */
const howToStart = ({ simulated }) => text(simulated ? 'say.tap' : 'say.place');

/** @type {Record<string, (state: PlotterState) => Speech>} */
const SPEECHES = {
  turn: ({ turn, last, turns }) =>
    last?.number === turns ? verdict(last) : progress(/** @type {NonNullable<typeof turn>} */ (turn)),
  steering: () => speech('busy', 'say.by_hand', text('say.hands_off')),
  checking: () => speech('busy', 'say.checking', text('say.hands_off')),
  connecting: () => speech('busy', 'say.connecting'),
  stopped: () => speech('sorry', 'say.stopped'),
  fault: (state) => complaint('fault', state.situation_details),
  refused: (state) => complaint('refused', state.situation_details),
  foul: (state) => complaint('foul', state.situation_details),
  recovered: () => speech('glad', 'say.back'),
  welcome: (state) => speech('calm', 'say.welcome', howToStart(state)),
  invite: (state) => speech('glad', 'say.invite', howToStart(state)),
  invite_clear: (state) => speech('glad', 'say.invite', `${text('say.clear_first')} ${howToStart(state)}`),
  ready: () => speech('calm', 'say.press_run'),
  unchecked: () => speech('calm', 'say.unchecked'),
  half_cleared: () => speech('calm', 'say.half_cleared'),
  moved: ({ last }) => verdict(/** @type {Result} */ (last)),
  your_move: () => speech('calm', 'say.visitors_turn', text('say.your_turn')),
  last_run: () => speech('calm', 'say.last_run'),
  over: ({ last, situation_details: { outcome } }) =>
    last?.outcome === outcome ? verdict(last) : ending(/** @type {Outcome} */ (outcome)),
};

/** @param {PlotterState} state */
export const speechFor = (state) => SPEECHES[state.situation](state);

/** In these situations the headline reports something, and asks for nothing. */
const REPORTS = ['turn', 'steering', 'checking', 'connecting', 'stopped', 'fault', 'moved', 'over'];
const NO_GAME = ['welcome', 'invite', 'invite_clear'];

/**
 * Returns what is said to somebody who can only watch a simulated robot, and so is asked to do nothing.
 * @param {PlotterState} state
 * @returns {Speech}
 */
export function speechForViewer(state) {
  if (REPORTS.includes(state.situation)) return { ...speechFor(state), detail: '' };
  return speech('calm', NO_GAME.includes(state.situation) ? 'board.nobody' : 'say.waiting', '');
}
