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
  rules: ({ rules }) => text(`board.rules.${rules}`),
  speech({ situation, prompt }, words, values) {
    if (situation === 'computers_move') {
      const detail = text(prompt.from ? 'board.i_slide' : 'board.i_put', values);
      return { mood: 'busy', headline: text('board.my_move'), detail };
    }
    if (situation === 'clear_board') return { mood: 'calm', headline: words, detail: '' };
    if (situation !== 'move_for_computer') return undefined;
    return { mood: 'busy', headline: words, detail: text(prompt.from ? 'board.slide' : 'board.put', values) };
  },
  fitCard(state, { steps }) {
    steps[0].detail = text(`board.rules.${state.rules}`);
    if (state.two_people) steps[1] = { heading: text('card.turns'), detail: text('card.turns.detail') };
  },
};
