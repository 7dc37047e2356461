// This draws the visitor's card, which is printed and stood beside the robot.

import { button } from './desk.js';
import { fill, html, icon, svg } from './dom.js';
import { pieceBadge } from './panels.js';
import { loadTexts, text } from './texts.js';

/** The shape of each of the robot's tunes: high notes are up. */
const TUNES = { your_move: 'M4 24h14M24 6h26', no_piece: 'M4 4h10M19 27h10M34 4h18', put_back: 'M4 8h16M26 26h26' };

await loadTexts();
const step = (/** @type {Element} */ picture, /** @type {number} */ index) =>
  html(
    'li',
    {},
    picture,
    html('div', {}, html('h2', {}, text(`card.step${index + 1}`)), html('p', {}, text(`card.step${index + 1}.detail`))),
  );
const sound = (/** @type {[string, string]} */ [name, shape]) =>
  html(
    'li',
    {},
    svg('svg', { class: 'tune', viewBox: '0 0 56 32', 'aria-hidden': 'true' }, svg('path', { d: shape })),
    html('p', {}, html('b', {}, text(`card.${name}`)), ' ', text(`card.${name}.detail`)),
  );

fill(
  document.body,
  html(
    'article',
    {},
    html('h1', {}, html('img', { src: 'icon.svg', alt: '' }), text('card.title')),
    html('ol', {}, [pieceBadge('X'), pieceBadge('O'), html('span', { class: 'badge go' }, icon('run'))].map(step)),
    html('h3', {}, text('card.sounds')),
    html('ul', {}, Object.entries(TUNES).map(sound)),
    html('footer', {}, text('card.new_game')),
  ),
  button('card.print', () => window.print(), 'primary'),
);
