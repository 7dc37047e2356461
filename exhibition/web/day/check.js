// The morning check, for the Operator view of any kind of table.

import { post } from '../api.js';
import { button, card, finding, hint } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { complain, instruct } from '../notices.js';
import { text } from '../texts.js';

/** @import { Check, DayState, Finding } from './types.js' */

const YES_OR_NO = ' [y/n]';

/** @param {NonNullable<Check['question']>} question */
function questionForm({ number, text: words }) {
  const send = (/** @type {string} */ answer) => post('check/answer', { question: number, answer }).catch(complain);
  if (words.endsWith(YES_OR_NO)) {
    const buttons = [button('check.yes', () => send('y'), 'primary'), button('check.no', () => send('n'))];
    return [html('b', {}, words.slice(0, -YES_OR_NO.length)), html('div', { class: 'answers' }, buttons)];
  }
  const field = html('input', { 'aria-label': text('check.answer'), placeholder: text('check.answer') });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(field.value);
  };
  const enter = html('button', { class: 'primary' }, text('check.enter'));
  return [html('b', {}, words), html('form', { class: 'answers', onsubmit }, field, enter)];
}

/** @param {Finding} found */
function findingLine({ check, status, message }) {
  const words = `${check.replaceAll('_', ' ')}: ${message}`;
  return status === 'skipped' ? hint(words) : finding(status !== 'fault', words);
}

/** @param {Check} check */
function summary({ status, unix_s: started }) {
  const words = text(`check.${status}`, { time: new Date(1000 * started).toLocaleString() });
  return status === 'passed' || status === 'failed' ? finding(status === 'passed', words) : hint(words);
}

/** Runs `ttt doctor` on the table that is on show. Faults are always listed, and the other findings on request. */
export function checkCard() {
  const start = button('check.start', () => instruct('check'));
  const report = html('div', { class: 'stack', role: 'status' });
  const asking = html('div', { class: 'stack' });
  const rest = html('div', { class: 'stack' });
  const all = html('details', { class: 'findings' }, html('summary', {}, text('check.all')), rest);

  const showReport = whenChanged((/** @type {Pick<DayState, 'check' | 'health'>} */ { check, health }) => {
    const findings = check?.findings ?? [];
    const faults = findings
      .filter(({ status }) => status === 'fault')
      .map((found) =>
        findingLine(found.message === health.message ? { ...found, message: text('check.above') } : found),
      );
    fill(
      report,
      check ? summary(check) : hint(text('check.none')),
      faults,
      check?.advice && html('p', {}, check.advice),
    );
    fill(rest, findings.map(findingLine));
    all.hidden = findings.length === 0;
  });
  const showQuestion = whenChanged((/** @type {Check['question']} */ question) => {
    fill(asking, question && questionForm(question));
    asking.querySelector('input')?.focus();
  });

  return {
    element: card('check', report, asking, all, start),
    /** @param {DayState} state */
    onState({ check, health, busy }) {
      start.disabled = busy;
      showReport({ check, health });
      showQuestion(check?.question ?? null);
    },
  };
}
