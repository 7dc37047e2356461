// Hands a draft in to the teacher. This browser makes up a code, without which nobody can replace that work.

import { Failure, settings } from '../api.js';
import { button, card, finding, hint } from '../desk.js';
import { fill, html } from '../dom.js';
import { text } from '../texts.js';
import { attempts, failureReport, postInQueue, randomLetters } from './attempt.js';
import { withAnswers } from './python.js';

/**
 * @param {import('./editor.js').Editor} writing
 * @param {AbortSignal} closed
 */
export function handInCard(writing, closed) {
  const label = text('hand_in.name');
  const name = html('input', { 'aria-label': label, placeholder: label, maxlength: 30, value: settings.pupil ?? '' });
  const report = html('div', { class: 'stack', role: 'status' });
  const attempt = attempts(report, closed);
  /** @type {import('./editor.js').Draft | undefined} */
  let handedIn;

  function askForCode() {
    const code = html('input', { 'aria-label': text('hand_in.code'), placeholder: text('hand_in.code') });
    return html(
      'div',
      { class: 'row' },
      code,
      button('hand_in.again', () => handIn(false, code.value.replace(/\s/g, '').toLowerCase())),
    );
  }

  /**
   * @param {boolean} unfinished Whether work that fails its audit is wanted.
   * @param {string} key
   */
  async function handIn(unfinished, key = (settings.code ??= randomLetters(8))) {
    const draft = { ...writing.draft(), name: name.value.trim().normalize() };
    handedIn = undefined;
    if (!draft.name) {
      fill(report, finding(false, text('hand_in.unnamed')));
      return name.focus();
    }
    const reply = await attempt(async (tell, signal) => {
      // The answers do not depend on the name, so those of the last audit serve.
      const fields = await withAnswers({ ...draft, name: writing.draft().name }, tell, signal);
      return postInQueue('class/hand-in', { ...fields, name: draft.name, key, unfinished }, tell, signal);
    });
    if (reply instanceof Failure) {
      const wrongCode = reply.code === 'name_taken' || (reply.code === 'bad_field' && key !== settings.code);
      const anyway = reply.details.printed && button('hand_in.anyway', () => handIn(true, key));
      fill(report, failureReport(reply), wrongCode ? askForCode() : anyway);
      writing.markLine(draft, reply.details.line);
    } else if (reply) {
      Object.assign(settings, { pupil: draft.name, code: key });
      const done = text(reply.problem ? 'hand_in.done.unfinished' : 'hand_in.done', { name: reply.name });
      fill(report, finding(true, done), hint(text('hand_in.your_code', { code: key })));
      handedIn = draft;
      onEdit();
    }
  }

  function onEdit() {
    if (!handedIn || handedIn.text === writing.draft().text) return;
    report.firstElementChild?.replaceWith(hint(text('hand_in.changed', { name: handedIn.name })));
    handedIn = undefined;
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    handIn(false);
  }

  const form = html('form', { class: 'row', onsubmit }, name, html('button', {}, text('hand_in.start')));
  return { element: card('hand_in', form, report), onEdit };
}
