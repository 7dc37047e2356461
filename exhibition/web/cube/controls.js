// These parts stand round the cube in more than one view.

import { fill, html, icon, set, whenChanged } from '../dom.js';
import { hasText, text, textOr } from '../texts.js';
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

/**
 * Shows the level, the twists and whatever the game counts. Only a built-in game's counters are put into words, because
 * a pupil's "seconds" need not be those that are left.
 */
export function counterPanel() {
  const element = html('dl', { class: 'counters' });
  const show = whenChanged((/** @type {Pick<GameFields, 'game' | 'level' | 'twists' | 'counters'>} */ fields) => {
    const { game, level, twists, counters } = fields;
    /** @type {(name: string, value: number, known: boolean) => HTMLElement} */
    const entry = (name, value, known) =>
      html(
        'div',
        {},
        html('dt', {}, known ? textOr(`cube.count.${name}`, name) : name),
        html('dd', { 'data-count': name }, value),
      );
    const own = Object.entries(counters).map(([name, value]) => entry(name, value, hasText(`cube.game.${game}`)));
    fill(element, Boolean(game) && entry('level', level, true), entry('twists', twists, true), own);
  });
  return {
    element,
    show: (/** @type {GameFields} */ { game, level, twists, counters }) => show({ game, level, twists, counters }),
  };
}
