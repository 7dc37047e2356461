// This is how Ovid's Game looks and speaks on the page.

import { svg } from '../dom.js';
import { text } from '../texts.js';

/** A token may slide along these lines. */
const GRID = 'M-100-100h200v200h-200zM-100 0h200M0-100v200';
const DIAGONALS = `${GRID}M-100-100l200 200M100-100l-200 200`;
/** @type {Record<string, string>} */
const GROOVES = { orthogonal: GRID, lines: DIAGONALS, king: `${DIAGONALS}M0-100l100 100-100 100-100-100z` };

/** @type {import('./types.js').BoardStyle} */
export const ovidStyle = {
  socket: () => svg('circle', { class: 'socket', r: 30 }),
  markSize: 14,
  grooves: GROOVES,
  tapRestartsAt: 'over',
  objections: ['out_of_reach', 'put_back', 'unclear', 'clear_board'],
  speech({ prompt, rules }, words, values) {
    if (prompt.code === 'move_for_computer') {
      return { mood: 'busy', headline: words, detail: text(prompt.from ? 'board.slide' : 'board.put', values) };
    }
    if (prompt.code !== 'your_move' || rules === 'tic-tac-toe') return undefined;
    return { mood: 'calm', headline: words, detail: text(`board.rules.${rules}`) };
  },
};
