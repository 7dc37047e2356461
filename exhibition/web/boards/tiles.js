// This is how the servo tiles look and speak on the page.

import { svg } from '../dom.js';
import { text } from '../texts.js';

/** @type {import('./types.js').BoardStyle} */
export const tilesStyle = {
  socket: () => svg('rect', { class: 'socket', x: -43, y: -43, width: 86, height: 86, rx: 8 }),
  markSize: 24,
  tapRestartsAt: 'over',
  rules: () => text('board.rules.tic-tac-toe'),
  fitCard(state, { steps }) {
    if (state.two_people) steps[1] = { heading: text('card.turns'), detail: text('card.turns.detail') };
  },
};
