// The Workshop view.

import { button, card } from '../desk.js';
import { fill, html, set, whenChanged } from '../dom.js';
import { editor } from './editor.js';
import { handInCard } from './hand-in.js';
import { menaceBench } from './menace.js';
import { warmUp, withAnswers } from './python.js';
import { robotButton } from './robot.js';
import { auditCard, gameCard } from './trials.js';

/**
 * @param {import('../types.js').Role} role
 * @param {AbortSignal} closed
 */
function strategyBench(role, closed) {
  let warm = false;
  const writing = editor(() => {
    audit.onEdit();
    handIn.onEdit();
    robot.clear();
    if (!warm && (warm = writing.draft().language === 'python')) warmUp();
  }, closed);
  const audit = auditCard(writing, closed);
  const handIn = handInCard(writing, closed);
  const robot = robotButton((tell, signal) => withAnswers(writing.draft(), tell, signal), closed);

  const robotParts = role === 'operator' ? [set(robot.element, { class: 'corner' }), robot.report] : [];
  const right = html('div', { class: 'stack' }, audit.element, gameCard(writing, closed), handIn.element);
  return {
    element: html('div', { class: 'columns' }, card('editor', robotParts, writing.element), right),
    onState: robot.onState,
  };
}

/** @type {import('../types.js').ViewMaker} */
export function workshopView(_state, role) {
  const closing = new AbortController();
  const strategies = strategyBench(role, closing.signal);
  /** @type {ReturnType<typeof menaceBench> | undefined} */
  let menace;
  const tabs = [button('workshop.write', () => open(false)), button('workshop.menace', () => open(true))];
  const bench = html('div');

  /** @param {boolean} matchboxes */
  function open(matchboxes) {
    tabs.forEach((tab, index) => set(tab, { 'aria-pressed': String(matchboxes === (index === 1)) }));
    fill(bench, matchboxes ? (menace ??= menaceBench()).element : strategies.element);
  }

  // MENACE learns as a turn ends, which is after the score has changed.
  const onTurn = whenChanged((/** @type {boolean} */ busy) => busy || menace?.onGame());
  open(false);
  return {
    element: html('div', { class: 'desk workshop' }, html('div', { class: 'choices' }, tabs), bench),
    onState(state) {
      onTurn(state.busy);
      strategies.onState(state);
    },
    onClose: () => closing.abort(),
  };
}
