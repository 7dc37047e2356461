// This is the Play view that the tables of nine cells share. Each table supplies what differs as a BoardStyle.

import { html, icon } from '../dom.js';
import { instruct } from '../notices.js';
import { difficultyPanel, scorePanel, speechPanel } from '../panels.js';
import { cellsInWords, reasonFor, text, textOr } from '../texts.js';
import { boardDrawing } from './drawing.js';

/** @import { Speech } from '../panels.js' */
/** @import { BoardState, BoardStyle } from './types.js' */

/** @param {BoardState} state */
function lastMove({ last, uses_strategy: usesStrategy }) {
  return last?.reason && usesStrategy ? reasonFor(last.reason, last.to) : '';
}

/**
 * @param {BoardStyle} style
 * @param {BoardState} state
 * @returns {Speech}
 */
function speechFor(style, state) {
  const { fault, outcome, prompt, mover } = state;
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
  if (style.objections.includes(prompt.code)) return { mood: 'puzzled', headline: text('say.foul'), detail: words };
  return style.speech?.(state, words, values) ?? { mood: 'calm', headline: words, detail: lastMove(state) };
}

/**
 * @param {BoardStyle} style
 * @returns {import('../types.js').ViewMaker}
 */
export const boardView = (style) => (first, role) => makeView(style, /** @type {BoardState} */ (first), role);

/**
 * @param {BoardStyle} style
 * @param {BoardState} first
 * @param {Parameters<import('../types.js').ViewMaker>[1]} role
 * @returns {ReturnType<import('../types.js').ViewMaker>}
 */
function makeView(style, first, role) {
  let state = first;
  const inCharge = role === 'operator';
  const hasHand = inCharge && first.simulated;
  /** @param {number} cell */
  function tap(cell) {
    return state.prompt.code === style.tapRestartsAt ? restart() : instruct('place', { cell });
  }
  const restart = () => instruct('clear');

  const drawing = boardDrawing(style, first, hasHand ? tap : undefined);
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
      speech.say(speechFor(style, news));
    },
    onKey(key) {
      if (inCharge && key === 'n') restart();
      if (hasHand && /^[1-9]$/.test(key)) tap(Number(key));
    },
  };
}
