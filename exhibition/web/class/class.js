// The Class view, which is the teacher's: the work that was handed in, and a tournament to project.

import { button } from '../desk.js';
import { fill, html, set } from '../dom.js';
import { tournamentBench } from './tournament.js';
import { workBench } from './work.js';

/** @type {import('../types.js').ViewMaker} */
export function classView(first) {
  const tabs = [button('class.work', () => open(false)), button('class.tournament', () => open(true))];
  const choices = html('div', { class: 'choices' }, tabs);
  const element = html('div', { class: 'desk school' });
  let state = first;
  let closing = new AbortController();
  /** @type {import('../types.js').View} */
  let bench;

  /** @param {boolean} tournament */
  function open(tournament) {
    closing.abort();
    closing = new AbortController();
    tabs.forEach((tab, index) => set(tab, { 'aria-pressed': String(tournament === (index === 1)) }));
    history.replaceState(null, '', tournament ? '#class/tournament' : '#class');
    bench = (tournament ? tournamentBench : workBench)(choices, closing.signal);
    fill(element, bench.element);
    bench.onState?.(state);
    tabs[Number(tournament)].focus();
  }

  open(location.hash === '#class/tournament');
  return { element, onState: (news) => bench.onState?.((state = news)), onClose: () => closing.abort() };
}
