// Puts a draft on the robot. What it says about that comes from the robot's state, so it stays true.

import { Failure, post } from '../api.js';
import { button, finding, hint } from '../desk.js';
import { fill, html } from '../dom.js';
import { text } from '../texts.js';
import { attempts, failureReport } from './attempt.js';

/** @typedef {import('../types.js').State & {uses_strategy?: boolean}} TableState */

/**
 * @param {(tell: (words: string) => void, signal: AbortSignal) => Promise<object>} fields Gives the draft to send.
 * @param {AbortSignal} closed
 */
export function robotButton(fields, closed) {
  const report = html('div', { class: 'stack', role: 'status' });
  const attempt = attempts(report, closed);
  /** @type {TableState | undefined} The state in the reply to the draft that was last sent. */
  let sent;
  /** @type {string | null} */
  let playing = null;
  let unused = false;

  function showClaim() {
    if (sent) fill(report, sent.draft === playing && finding(true, text('editor.sent', { name: sent.strategy })));
  }

  async function send() {
    sent = undefined;
    const reply = await attempt(async (tell, signal) => {
      const draft = await fields(tell, signal);
      signal.throwIfAborted();
      fill(report, hint(text('editor.trying'))); // It cannot be cancelled from here on.
      return post('strategy', draft);
    });
    if (reply instanceof Failure) {
      fill(report, failureReport(reply), reply.code !== 'offline' && hint(text('editor.kept')));
    } else if (reply) {
      sent = reply;
      showClaim();
    }
  }

  function clear() {
    sent = undefined;
    fill(report, unused && hint(text('editor.unused')));
  }

  const element = button('editor.send', send);
  return {
    element,
    report,
    clear,
    /** @param {TableState} state */
    onState(state) {
      const before = unused;
      element.disabled = unused = state.uses_strategy === false;
      if (unused !== before) clear();
      if (playing === state.draft) return;
      playing = state.draft;
      showClaim();
    },
  };
}
