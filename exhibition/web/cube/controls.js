// These parts stand round the cube in more than one view.

import { fill, html, icon, set, whenChanged } from '../dom.js';
import { text, textOr } from '../texts.js';
import { AXIS_COLOURS, TURNS, TWISTS } from './geometry.js';

/** @import { GameFields, Twist } from './types.js' */

/** @param {string | null} game */
export const gameName = (game) => (game === null ? text('cube.external') : textOr(`cube.game.${game}`, game));

/**
 * Makes a button for each twist. Pointing at one shows on the cube what it would do.
 * @param {(twist: Twist) => unknown} onTwist
 * @param {(twist: Twist | null) => void} pointOut
 */
export function twistButtons(onTwist, pointOut) {
  /** @type {Twist | null} */
  let hinted = null;
  const buttons = TWISTS.map((twist) => {
    const { axis, degrees, key } = TURNS[twist];
    const label = text(degrees < 0 ? 'cube.clockwise' : 'cube.anticlockwise', { axis: twist[0] });
    const attributes = {
      'aria-label': label,
      title: label,
      'data-twist': twist,
      'data-clockwise': degrees < 0,
      style: `color: ${AXIS_COLOURS[axis]}`,
      onclick: () => onTwist(twist),
      onpointerenter: () => pointOut(hinted ?? twist),
      onpointerleave: () => pointOut(hinted),
    };
    return html('button', attributes, html('b', {}, twist[0]), icon('again'), html('kbd', {}, key));
  });
  return {
    element: html('fieldset', { class: 'twists', dir: 'ltr', 'aria-label': text('cube.twists') }, buttons),
    showHint: whenChanged((/** @type {Twist | null} */ twist) => {
      pointOut((hinted = twist));
      buttons.forEach((button, index) => set(button, { 'data-hint': TWISTS[index] === twist }));
    }),
    /** @param {string} key */
    onKey: (key) => TWISTS.filter((twist) => TURNS[twist].key === key).forEach((twist) => onTwist(twist)),
  };
}

/** Shows the level, the twists and whatever the game counts. */
export function counterPanel() {
  const element = html('dl', { class: 'counters' });
  const show = whenChanged((/** @type {[string, number][]} */ counts) => {
    const entry = (/** @type {[string, number]} */ [name, value]) =>
      html('div', {}, html('dt', {}, textOr(`cube.count.${name}`, name)), html('dd', { 'data-count': name }, value));
    fill(element, counts.map(entry));
  });
  return {
    element,
    show: (/** @type {GameFields} */ { level, twists, counters }) =>
      show([['level', level], ['twists', twists], ...Object.entries(counters)]),
  };
}
