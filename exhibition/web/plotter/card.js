// This is what the plotter's card tells its visitors.

import { html, icon, svg } from '../dom.js';
import { pieceBadge } from '../panels.js';
import { text } from '../texts.js';

/** The shape of each of the robot's tunes: high notes are up. */
const TUNES = { your_move: 'M4 24h14M24 6h26', no_piece: 'M4 4h10M19 27h10M34 4h18', put_back: 'M4 8h16M26 26h26' };

const sound = (/** @type {[string, string]} */ [name, shape]) =>
  html(
    'li',
    {},
    svg('svg', { class: 'tune', viewBox: '0 0 56 32', 'aria-hidden': 'true' }, svg('path', { d: shape })),
    html('p', {}, html('b', {}, text(`card.${name}`)), ' ', text(`card.${name}.detail`)),
  );

/** @returns {import('../types.js').Card} */
export function plotterCard() {
  const pictures = [pieceBadge('X'), pieceBadge('O'), html('span', { class: 'badge go' }, icon('run'))];
  return {
    title: text('card.title'),
    steps: pictures.map((picture, index) => {
      const key = `card.step${index + 1}`;
      return { picture, heading: text(key), detail: text(`${key}.detail`) };
    }),
    more: [html('h3', {}, text('card.sounds')), html('ul', {}, Object.entries(TUNES).map(sound))],
    footer: text('card.new_game'),
  };
}
