// This is how the servo tiles look on the page.

import { svg } from '../dom.js';

/** @type {import('./types.js').BoardStyle} */
export const tilesStyle = {
  socket: () => svg('rect', { class: 'socket', x: -43, y: -43, width: 86, height: 86, rx: 8 }),
  markSize: 24,
  tapRestartsAt: 'over',
  objections: ['taken', 'two_buttons'],
};
