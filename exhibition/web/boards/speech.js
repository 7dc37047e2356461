// What a table of nine cells says in each situation that the server names.

import { EMPTY_BOARD } from '../dom.js';
import { cellsInWords, reasonFor, text, textOr } from '../texts.js';

/** @import { Speech } from '../panels.js' */
/** @import { BoardState, BoardStyle } from './types.js' */

/** What these prompts object to has left no trace on the table, so the next visitor need not hear of it. */
const TRACELESS = ['taken', 'two_buttons', 'pick_token'];

/**
 * A real table has its own way to begin a game, and the page's button is the only way on a simulated one.
 * @param {BoardState} state
 */
const howToBegin = ({ kind, simulated }) => text(simulated ? 'board.again' : `card.${kind}.footer`);

/**
 * @param {BoardStyle} style
 * @param {BoardState} state
 * @returns {Speech}
 */
function promptSpeech(style, state) {
  const { prompt, last, situation } = state;
  const values = {
    cells: cellsInWords(prompt.cells),
    from: prompt.from ?? '',
    to: prompt.to ?? '',
    side: state.mover ?? 'X',
  };
  // The prompt may ask for what a simulated table does by itself.
  const code = situation === 'wait' ? 'wait' : prompt.code;
  const eitherSide = code === 'your_move' && !state.mover && !state.simulated;
  const words = eitherSide ? text('board.either_side') : textOr(`board.${code}`, prompt.message, values);
  if (situation === 'objection') return { mood: 'puzzled', headline: text('say.foul'), detail: words };
  const detail = last?.reason && state.uses_strategy ? reasonFor(last.reason, last.to) : '';
  return style.speech?.(state, words, values) ?? { mood: 'calm', headline: words, detail };
}

/**
 * @param {BoardStyle} style
 * @param {BoardState} state
 * @param {boolean} mayPlay Is false for somebody who can only watch a simulated table, and so is asked to do nothing.
 * @returns {Speech}
 */
export function speechFor(style, state, mayPlay) {
  const { situation, fault, outcome } = state;
  if (situation === 'checking') return { mood: 'busy', headline: text('board.checking'), detail: '' };
  if (situation === 'fault' && fault) {
    const detail = textOr(`code.${fault.code}`, fault.message, { cells: '' });
    return { mood: 'broken', headline: text('say.fault'), detail };
  }
  if (!mayPlay && (situation === 'idle' || situation === 'press_restart'))
    return { mood: 'calm', headline: text('board.nobody'), detail: '' };
  if (situation === 'idle') {
    const code = TRACELESS.includes(state.prompt.code) ? 'your_move' : state.prompt.code;
    const fresh = { ...state, situation: code, prompt: { ...state.prompt, code }, last: null };
    const { headline, detail } = promptSpeech(style, fresh);
    const begun = state.board !== EMPTY_BOARD;
    const next = outcome ? howToBegin(state) : `${begun ? text('board.left_over') : ''} ${headline} ${detail}`.trim();
    return { mood: 'glad', headline: text('say.welcome'), detail: next };
  }
  if (situation === 'over' && outcome) {
    const headline = text(state.two_people ? `board.wins.${outcome}` : `say.${outcome}`);
    const lost = outcome === 'visitor' && !state.two_people;
    return { mood: lost ? 'sorry' : 'glad', headline, detail: mayPlay ? howToBegin(state) : '' };
  }
  return promptSpeech(style, state);
}
