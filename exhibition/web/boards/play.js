// The Play view of the servo tiles, Ovid's Game and Tic-Tac-Mole.

import { html, icon } from '../dom.js';
import { order } from '../notices.js';
import { difficultyPanel, scorePanel, speechPanel } from '../panels.js';
import { cellsInWords, reasonFor, text, textOr } from '../texts.js';
import { boardDrawing } from './drawing.js';

/** @import { Speech } from '../panels.js' */
/** @import { BoardState } from './types.js' */

const OBJECTIONS = ['taken', 'two_buttons', 'out_of_reach', 'put_back', 'unclear', 'clear_board'];

/** @param {BoardState} state */
function lastMove({ kind, last, uses_strategy: usesStrategy }) {
  if (!last?.reason) return '';
  if (kind === 'mole') return text(`board.${last.reason}`, { ms: last.reaction_ms ?? '' });
  return usesStrategy ? reasonFor(last.reason, last.to) : '';
}

/**
 * @param {BoardState} state
 * @returns {Speech}
 */
function speechFor(state) {
  const { kind, fault, outcome, prompt, mover } = state;
  if (fault) return { mood: 'broken', headline: text('say.fault'), detail: fault.message };
  if (outcome) {
    const headline = text(state.two_people ? `board.wins.${outcome}` : `say.${outcome}`);
    return { mood: outcome === 'visitor' ? 'sorry' : 'glad', headline, detail: text('board.again') };
  }
  const values = {
    cells: cellsInWords(prompt.cells),
    from: prompt.from ?? '',
    to: prompt.to ?? '',
    side: mover ?? 'X',
  };
  const words = textOr(`board.${prompt.code}`, prompt.message, values);
  if (OBJECTIONS.includes(prompt.code)) return { mood: 'puzzled', headline: text('say.foul'), detail: words };
  if (prompt.code === 'move_for_computer') {
    return { mood: 'busy', headline: words, detail: text(prompt.from ? 'board.slide' : 'board.put', values) };
  }
  if (prompt.code === 'mole') return { mood: 'busy', headline: text('board.whack'), detail: '' };
  const slides = !['tic-tac-toe', 'mole'].includes(state.rules) && prompt.code === 'your_move';
  const headline = kind === 'mole' && prompt.code === 'wait' ? text('board.watch') : words;
  return { mood: 'calm', headline, detail: slides ? text(`board.rules.${state.rules}`) : lastMove(state) };
}

/** @type {import('../types.js').ViewMaker} */
export function boardView(/** @type {BoardState} */ first, role) {
  let state = first;
  const inCharge = role === 'operator';
  const hasHand = inCharge && first.simulated;
  /** @param {number} cell */
  function tap(cell) {
    // A late blow at the last mole must not wipe the result.
    const begins = state.prompt.code === (state.kind === 'mole' ? 'press_restart' : 'over');
    return begins ? restart() : order('place', { cell });
  }
  const restart = () => order('clear');

  const drawing = boardDrawing(first, hasHand ? tap : undefined);
  const speech = speechPanel();
  const panels = [...(first.uses_strategy ? [difficultyPanel(role)] : []), ...(first.two_people ? [] : [scorePanel()])];
  const again = inCharge && html('button', { onclick: restart }, icon('again'), text('new_game'));

  return {
    element: html(
      'div',
      { class: 'play' },
      html('div', { class: 'table' }, drawing.element),
      html(
        'div',
        { class: 'side' },
        speech.element,
        again,
        panels.map((panel) => panel.element),
      ),
    ),
    /** @param {BoardState} news */
    onState(news) {
      state = news;
      for (const part of [drawing, ...panels]) part.onState(news);
      speech.say(speechFor(news));
    },
    onKey(key) {
      if (inCharge && key === 'n') restart();
      if (hasHand && /^[1-9]$/.test(key)) tap(Number(key));
    },
  };
}
