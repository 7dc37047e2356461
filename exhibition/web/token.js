// This asks for a token, in place of a view that needs one.

import { html, icon, write } from './dom.js';
import { complain } from './notices.js';
import { text } from './texts.js';

/**
 * @param {string} wanted The view that is locked.
 * @param {(token: string) => Promise<unknown>} signIn Opens it if the token is good.
 * @returns {import('./types.js').View}
 */
export function tokenView(wanted, signIn) {
  const field = html('input', { id: 'token', type: 'password', autocomplete: 'off', required: true });
  const verdict = html('p', { class: 'problem', role: 'alert' });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    await signIn(field.value.trim()).then(() => write(verdict, text('token.wrong')), complain);
  }

  const form = html(
    'form',
    { class: 'card gate', onsubmit },
    html('h2', {}, icon('lock'), text(`view.${wanted}`)),
    html('p', {}, text(`token.${wanted}`)),
    html('label', { for: 'token' }, text('token.label')),
    html('div', { class: 'row' }, field, html('button', { class: 'primary' }, text('token.open'))),
    verdict,
  );
  return { element: form };
}
