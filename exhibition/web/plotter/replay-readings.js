// This shows what a recorded turn read: each pass of the light sensor, or the camera's picture.

import { getPicture } from '../api.js';
import { card, finding, hint } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { text } from '../texts.js';
import { headroomFinding, passPlot, readings } from './readings.js';

/** @import { Pass, RecordedTurn } from './types.js' */

/**
 * Gives the figures that decided the turn. A turn that failed never gets a tick.
 * @param {RecordedTurn} turn
 */
function decidingFigures({ light, board, code }) {
  const { trouble, headroom } = light;
  const { gap, needed_gap: needed, robot, empty } = light.passes[light.passes.length - 1];
  if (trouble === 'references' && gap < needed)
    return finding(false, text('replay.trouble.references', { gap, needed }));
  const value = trouble === 'platform' || trouble === 'drop' ? light[trouble] : null;
  if (value !== null)
    return finding(false, text(`replay.trouble.${trouble}`, { value, robot: robot.value, empty: empty.value }));
  if (headroom === null) return null;
  if (!code || trouble === 'cells') return headroomFinding(headroom, board);
  return board && hint(text('readings.roomy', { percent: Math.round(100 * headroom) }));
}

/**
 * @param {RecordedTurn} turn
 * @returns {{element: HTMLElement, showUpTo: (ms: number) => void}}
 */
export function readingsCard(turn) {
  const { passes } = turn.light;
  const count = passes.filter(({ question }) => question === 'board').length;
  const all = passes.flatMap((pass) => pass.readings);
  const body = html('div', { class: 'stack' });
  /** @type {(pass: Pass, index: number) => string | false} */
  const title = ({ question }, index) => {
    if (question !== 'board') return text(`replay.pass.${question}`);
    return count > 1
      ? text('replay.scan', { number: index + 1, count })
      : passes.length > 1 && text('replay.only_scan');
  };

  const draw = whenChanged((/** @type {{lastMs: number, ended: boolean}} */ { lastMs, ended }) => {
    const begun = passes.filter((pass) => pass.readings[0].ms <= lastMs);
    const figure = (/** @type {Pass} */ pass, /** @type {number} */ index) =>
      html(
        'figure',
        { class: 'pass' },
        title(pass, index) && html('figcaption', {}, title(pass, index)),
        passPlot(pass, lastMs),
      );
    fill(
      body,
      ended && passes.length > 0 && decidingFigures(turn),
      count === 0 && readings({ ...turn, scan: undefined }),
      // The latest pass is the one that counts, so it comes first.
      begun.map(figure).reverse(),
      count > 0 && begun.length === 0 && hint(text('replay.not_yet')),
      all.some(({ superseded, ms }) => superseded && ms <= lastMs) && hint(text('replay.faded')),
    );
  });
  return {
    element: card('readings', body),
    showUpTo(ms) {
      const times = all.map((reading) => reading.ms).filter((taken) => taken <= ms);
      draw({ lastMs: Math.max(-1, ...times), ended: ms === Infinity });
    },
  };
}

/**
 * @param {string} id The turn's.
 * @param {import('../types.js').Role} role
 */
export function pictureCard(id, role) {
  if (role !== 'operator') return card('replay.camera', hint(text('replay.picture.locked')));
  const frame = html('div');
  getPicture(`turn/picture?${new URLSearchParams({ id })}`).then(
    (picture) => {
      const src = URL.createObjectURL(picture);
      const onload = () => URL.revokeObjectURL(src);
      fill(frame, html('img', { class: 'recorded-picture', src, alt: text('replay.picture'), onload }));
    },
    (problem) => fill(frame, finding(false, problem.message)),
  );
  return card('replay.camera', frame);
}
