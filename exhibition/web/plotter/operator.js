// The plotter's Operator view.

import { button, card, finding, hint, iconButton, smallBoard } from '../desk.js';
import { fill, html, whenChanged, write } from '../dom.js';
import { instruct } from '../notices.js';
import { text, textOr } from '../texts.js';
import { cameraCard } from './camera.js';
import { liveDrawing } from './play.js';
import { readings } from './readings.js';

/** @import { PlotterState } from './types.js' */

/** These are the voltages of a battery of six cells, from flat to fresh. */
const BATTERY = { min: 6.5, low: 7.5, max: 9.5, optimum: 9.5 };

/** @typedef {(state: PlotterState) => void} Follower */

/**
 * A card that is drawn anew when its part of the state changes.
 * @template T
 * @param {string} key
 * @param {(state: PlotterState) => T} part
 * @param {(part: T) => import('../dom.js').Child[]} draw
 */
function liveCard(key, part, draw) {
  const body = html('div', { class: 'stack' });
  const redraw = whenChanged((/** @type {T} */ value) => fill(body, draw(value)));
  return { element: card(key, body), onState: /** @type {Follower} */ ((state) => redraw(part(state))) };
}

const healthCard = () =>
  liveCard(
    'health',
    ({ link, saving, turns }) => ({ link, saving, turns }),
    ({ link, saving, turns }) => [
      finding(
        link.up,
        link.up ? text('health.up', { device: link.device }) : (link.message ?? text('health.connecting')),
      ),
      link.battery_volts === null
        ? link.up && hint(text('health.no_battery'))
        : html(
            'label',
            { class: 'gauge' },
            text('health.battery', { volts: link.battery_volts.toFixed(1) }),
            html('meter', { ...BATTERY, value: link.battery_volts }),
          ),
      finding(saving, text(saving ? 'health.saving' : 'health.not_saving', { turns })),
    ],
  );

const faultCard = () =>
  liveCard(
    'last_fault',
    (state) => state.last_fault,
    (fault) =>
      fault
        ? [finding(false, fault.message), hint(`${new Date(1000 * fault.unix_s).toLocaleTimeString()} · ${fault.code}`)]
        : [finding(true, text('last_fault.none'))],
  );

const refereeCard = () =>
  liveCard(
    'referee',
    ({ expected, robot_to_move }) => ({ expected, robot_to_move }),
    ({ expected, robot_to_move }) => [
      expected === null
        ? finding(true, text('referee.any'))
        : html(
            'div',
            { class: 'beside' },
            html('div', { class: 'thumb' }, smallBoard(expected)),
            html(
              'div',
              { class: 'stack' },
              hint(text(robot_to_move ? 'referee.robot' : 'referee.visitor')),
              button('accept', () => instruct('accept')),
            ),
          ),
      html('a', { href: 'card.html', target: '_blank' }, text('card.open')),
    ],
  );

/** @param {PlotterState} first */
function jogCard(first) {
  const drawing = liveDrawing(first);
  const place = html('p', { class: 'hint', role: 'status' });
  const words = 'pegs' in first.geometry.x_axis ? 'jog' : 'jog.step';
  const jog = (/** @type {'up' | 'down' | 'left' | 'right'} */ way, /** @type {object} */ pegs) =>
    iconButton(way, `${words}.${way}`, () => instruct('jog', pegs));
  const pad = html(
    'div',
    { class: 'pad' },
    [jog('up', { y: -1 }), jog('left', { x: -1 }), iconButton('home', 'jog.home', () => instruct('home'))],
    [jog('right', { x: 1 }), jog('down', { y: 1 })],
  );
  const pliers = [true, false].map((open) =>
    button(open ? 'jog.open' : 'jog.close', () => instruct('pliers', { open })),
  );
  const controls = html('div', { class: 'beside' }, pad, html('div', { class: 'stack' }, pliers, place));
  return {
    element: card('jog', html('div', { class: 'table' }, drawing.element), controls),
    onMotion: drawing.onMotion,
    /** @type {Follower} */
    onState(state) {
      drawing.onState(state);
      const [x, y] = state.head_pegs ?? ['', ''];
      write(place, text(state.busy ? 'jog.moving' : state.head_pegs ? `${words}.at` : 'jog.unknown', { x, y }));
    },
  };
}

/** @param {string[]} names */
function sabotageCard(names) {
  const label = (/** @type {string} */ name) => textOr(`fault.${name}`, name.replaceAll('-', ' '));
  const list = html(
    'select',
    { 'aria-label': text('sabotage.which') },
    names.map((name) => html('option', { value: name }, label(name))),
  );
  const status = html('p', { class: 'hint', role: 'status' });
  const buttons = [
    button('sabotage.arm', () => instruct('fault', { name: list.value })),
    button('sabotage.mend', () => instruct('mend')),
  ];
  return {
    element: card('sabotage', html('div', { class: 'row' }, list, buttons), status),
    /** @type {Follower} */
    onState: ({ fault }) =>
      write(status, fault ? text('sabotage.armed', { fault: label(fault) }) : text('sabotage.none')),
  };
}

/** @type {import('../types.js').ViewMaker} */
export function operatorView(/** @type {PlotterState} */ first) {
  const jog = jogCard(first);
  const margins = liveCard(
    'margins',
    ({ last }) => last,
    (last) => readings(last),
  );
  const columns = [
    [healthCard(), faultCard(), refereeCard()],
    [margins, ...(first.faults ? [sabotageCard(first.faults)] : [])],
    [jog],
  ];
  const stacks = columns.map((cards) =>
    html(
      'div',
      { class: 'stack' },
      cards.map(({ element }) => element),
    ),
  );
  if (first.sensor === 'camera') stacks[1].prepend(cameraCard());
  return {
    element: html('div', { class: 'desk operator' }, stacks),
    onMotion: jog.onMotion,
    onState(news) {
      for (const part of columns.flat()) part.onState(news);
    },
  };
}
