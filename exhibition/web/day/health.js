// What `GET /api/health` says, for the Operator view of any kind of table.

import { card, finding } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { text } from '../texts.js';

/** @import { DayState } from './types.js' */

export function healthCard() {
  const body = html('div', { class: 'stack', role: 'status' });
  const redraw = whenChanged((/** @type {DayState['health']} */ { ok, message }) =>
    fill(body, finding(ok, message ?? text('fitness.ok'))),
  );
  return { element: card('fitness', body), onState: (/** @type {DayState} */ state) => redraw(state.health) };
}
