// This is how Tic-Tac-Mole looks and speaks on the page.

import { svg } from '../dom.js';
import { text, textOr } from '../texts.js';

const moleFace = () =>
  svg('path', { class: 'mole-face', d: 'M-26 30v-26a26 28 0 0152 0v26zM-10-6v3M10-6v3M-4 8h8M-9 17q9 6 18 0' });

/** @param {import('./types.js').BoardMove} move */
const remark = ({ reason, reaction_ms: ms }) => textOr(`board.${reason}`, '', { ms: ms ?? '' });

/** @type {import('./types.js').BoardStyle} */
export const moleStyle = {
  socket: () => svg('rect', { class: 'socket', x: -43, y: -43, width: 86, height: 86, rx: 22 }),
  markSize: 24,
  // The pixels blink and run through colours by themselves, and so does their picture.
  drawsGameBoard: true,
  target: { prompt: 'mole', face: moleFace, textKey: 'board.a_mole' },
  // A late blow at the last mole must not wipe the result, so a tap begins only the first game.
  tapRestartsAt: 'press_restart',
  opponentKey: 'score.mole',
  rules: () => text('board.rules.mole'),
  remark,
  speech({ prompt, last }, words) {
    if (prompt.code === 'mole') return { mood: 'busy', headline: text('board.whack'), detail: '' };
    return {
      mood: 'calm',
      headline: prompt.code === 'wait' ? text('board.watch') : words,
      detail: last ? remark(last) : '',
    };
  },
};
