// The Workshop view.

import { button, card, finding } from '../desk.js';
import { fill, html, set, whenChanged } from '../dom.js';
import { instruct } from '../notices.js';
import { text } from '../texts.js';
import { editor } from './editor.js';
import { menaceBench } from './menace.js';
import { auditCard, gameCard } from './trials.js';

/** @param {import('../types.js').Role} role */
function strategyBench(role) {
  const sent = html('div', { role: 'status' });
  const writing = editor(() => {
    audit.onEdit();
    fill(sent);
  });
  const audit = auditCard(writing.draft);

  async function send() {
    const draft = writing.draft();
    if (await instruct('strategy', draft)) fill(sent, finding(true, text('editor.sent', { name: draft.name })));
  }

  const left = card('editor', role === 'operator' && button('editor.send', send, 'corner'), sent, writing.element);
  return html(
    'div',
    { class: 'columns' },
    left,
    html('div', { class: 'stack' }, audit.element, gameCard(writing.draft)),
  );
}

/** @type {import('../types.js').ViewMaker} */
export function workshopView(_state, role) {
  const strategies = strategyBench(role);
  /** @type {ReturnType<typeof menaceBench> | undefined} */
  let menace;
  const tabs = [button('workshop.write', () => open(false)), button('workshop.menace', () => open(true))];
  const bench = html('div');

  /** @param {boolean} matchboxes */
  function open(matchboxes) {
    tabs.forEach((tab, index) => set(tab, { 'aria-pressed': String(matchboxes === (index === 1)) }));
    fill(bench, matchboxes ? (menace ??= menaceBench()).element : strategies);
  }

  // MENACE learns as a turn ends, which is after the score has changed.
  const onTurn = whenChanged((/** @type {boolean} */ busy) => busy || menace?.onGame());
  open(false);
  return {
    element: html('div', { class: 'desk workshop' }, html('div', { class: 'choices' }, tabs), bench),
    onState: (state) => onTurn(state.busy),
  };
}
