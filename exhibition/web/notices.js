// Tells the user when the server turns something down.

import { Failure, post } from './api.js';
import { fill, html, icon } from './dom.js';
import { textOr } from './texts.js';

const SHOWN_MS = 7000;

export const noticeArea = html('div', { class: 'notices', role: 'alert' });
let timer = 0;

/** @param {string} words */
export function notify(words) {
  fill(noticeArea, html('p', {}, icon('warning'), words));
  clearTimeout(timer);
  timer = window.setTimeout(() => fill(noticeArea), SHOWN_MS);
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Failure)) throw error;
  notify(textOr(`code.${error.code}`, error.message));
}

/** Instructions keep their sequence, so that a quick tap and Run arrive as they were meant. */
let queue = Promise.resolve(true);

/**
 * Gives the table an instruction. Its result arrives with the next state.
 * @param {string} name
 * @param {object} [fields]
 * @returns {Promise<boolean>} Whether it was taken.
 */
export function instruct(name, fields) {
  const send = () =>
    post(name, fields).then(
      () => true,
      (error) => {
        if (!(name === 'run' && error.code === 'busy')) complain(error); // A second press is ignored.
        return false;
      },
    );
  if (name === 'stop') return send();
  return (queue = queue.then(send));
}
