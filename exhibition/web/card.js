// This draws the visitor's card, which is printed and stood beside the table.

import { get } from './api.js';
import { button } from './desk.js';
import { fill, html } from './dom.js';
import { languageSwitch, loadLanguage, translationNote } from './language.js';
import { viewsOf } from './tables.js';
import { titleOf } from './texts.js';

/** @type {(step: import('./types.js').Card['steps'][number], index: number) => HTMLElement} */
const stepItem = ({ picture, heading, detail }, index) =>
  html(
    'li',
    {},
    picture ?? html('span', { class: 'badge number' }, html('b', {}, index + 1)),
    html('div', {}, html('h2', {}, heading), html('p', {}, detail)),
  );

function draw() {
  document.title = titleOf(state.kind);
  const card = viewsOf(state.kind).card(state);
  const title = html('h1', {}, html('img', { src: 'icon.svg', alt: '' }), card.title);
  const footer = card.footer !== '' && html('footer', {}, card.footer);
  const print = button('card.print', () => window.print(), 'primary');
  fill(
    document.body,
    html('article', {}, title, html('ol', {}, card.steps.map(stepItem)), card.more, footer, translationNote()),
    html('div', { class: 'row' }, languageSwitch(draw), print),
  );
}

const [state] = await Promise.all([get('state'), loadLanguage()]);
draw();
