// This is the Play view that the tables of nine cells share. Each table supplies what differs as a BoardStyle.

import { html, icon } from '../dom.js';
import { instruct } from '../notices.js';
import { difficultyPanel, scorePanel, speechPanel } from '../panels.js';
import { text } from '../texts.js';
import { boardDrawing } from './drawing.js';
import { speechFor } from './speech.js';

/** @import { Role, View } from '../types.js' */
/** @import { BoardState, BoardStyle } from './types.js' */

/**
 * @param {BoardStyle} style
 * @param {BoardState} first
 * @param {Role} role
 * @returns {View}
 */
export function boardView(style, first, role) {
  let state = first;
  const inCharge = role === 'operator';
  const hasHand = inCharge && first.simulated;
  const restart = () => instruct('clear');
  /** @param {number} cell */
  function tap(cell) {
    if (state.prompt.code === style.tapRestartsAt) restart();
    else if (!state.outcome) instruct('place', { cell });
  }

  const drawing = boardDrawing(style, first, hasHand ? tap : undefined);
  const speech = speechPanel();
  const score = scorePanel({ twoPeople: first.two_people, opponent: style.opponentKey && text(style.opponentKey) });
  const panels = first.uses_strategy ? [difficultyPanel(role), score] : [score];
  const control = inCharge
    ? html('button', { class: 'again', onclick: restart }, icon('again'), text('new_game'))
    : html('p', { class: 'watching' }, text(first.simulated ? 'watching.only' : 'watching.table'));

  return {
    element: html(
      'div',
      { class: 'play' },
      html('div', { class: 'table' }, drawing.element),
      html(
        'div',
        { class: 'side' },
        speech.element,
        control,
        html('p', { class: 'rules' }, style.rules(first)),
        panels.map((panel) => panel.element),
      ),
    ),
    /** @param {BoardState} news */
    onState(news) {
      state = news;
      for (const part of [drawing, ...panels]) part.onState(news);
      speech.say(speechFor(style, news, inCharge || !news.simulated));
    },
    onKey(key) {
      if (inCharge && key === 'n') restart();
      if (hasHand && /^[1-9]$/.test(key)) tap(Number(key));
    },
  };
}
