// What the Workshop's buttons share: one attempt at a time, with its progress, its place in the queue and its failure.

import { Failure, get, post } from '../api.js';
import { button, finding, hint } from '../desk.js';
import { fill, html, write } from '../dom.js';
import { text, textOr } from '../texts.js';

const ASK_PLACE_EVERY_MS = 700;

/**
 * Returns letters that can be copied from a screen: there is no 0, 1, l or o.
 * @param {number} count
 */
export const randomLetters = (count) =>
  Array.from(crypto.getRandomValues(new Uint8Array(count)), (n) => 'abcdefghijkmnpqrstuvwxyz23456789'[n % 32]).join('');

/** @param {string[]} [lines] What a script printed. */
export const printed = (lines = []) =>
  lines.length > 0 && html('pre', { class: 'printed', tabindex: 0, 'aria-label': text('printed') }, lines.join('\n'));

/** @param {Failure} failure */
export const failureReport = (failure) => [
  finding(false, textOr(`code.${failure.code}`, failure.message)),
  printed(failure.details.printed),
];

/**
 * Sends a request that waits in the server's queue of audits.
 * @param {string} path
 * @param {object} fields
 * @param {(words: string) => void} tell Is told the place in the queue.
 * @param {AbortSignal} signal
 */
export async function postInQueue(path, fields, tell, signal) {
  const ticket = randomLetters(12);
  async function askPlace() {
    const { place } = await get('workshop/queue', { ticket }).catch(() => ({ place: null }));
    if (timer && place !== null) tell(text(place > 0 ? 'audit.waiting' : 'audit.working', { place }));
    timer &&= window.setTimeout(askPlace, ASK_PLACE_EVERY_MS);
  }
  let timer = window.setTimeout(askPlace, ASK_PLACE_EVERY_MS / 2);
  tell(text('audit.working'));
  try {
    return await post(`${path}?ticket=${ticket}`, fields, signal);
  } finally {
    clearTimeout(timer);
    timer = 0;
  }
}

/**
 * Returns a function that makes an attempt and shows its progress in `report`. A new attempt abandons the last, and so
 * does `closed`. An attempt that is abandoned gives nothing, and one that fails gives its Failure.
 * @param {HTMLElement} report
 * @param {AbortSignal} closed
 */
export function attempts(report, closed) {
  let current = new AbortController();
  closed.addEventListener('abort', () => current.abort());

  /** @param {(tell: (words: string) => void, signal: AbortSignal) => Promise<any>} work */
  return async (work) => {
    current.abort();
    const { signal } = (current = new AbortController());
    const progress = hint('');
    function cancel() {
      current.abort();
      fill(report, hint(text('cancelled')));
    }
    const row = html('div', { class: 'row progress' }, progress, button('cancel', cancel, 'quiet'));
    /** @param {string} words */
    function tell(words) {
      if (!signal.aborted && !row.isConnected) fill(report, row);
      write(progress, words);
    }
    const result = await work(tell, signal).catch((error) => {
      if (signal.aborted || error instanceof Failure) return error;
      throw error;
    });
    return signal.aborted ? undefined : result;
  };
}
