// The plotter's Operator view.

import { checkCard } from '../day/check.js';
import { figuresCard } from '../day/figures.js';
import { healthCard } from '../day/health.js';
import { button, card, finding, hint, iconButton, smallBoard } from '../desk.js';
import { fill, html, whenChanged, write } from '../dom.js';
import { instruct } from '../notices.js';
import { publicCard } from '../screen.js';
import { text, textOr } from '../texts.js';
import { cameraCard } from './camera.js';
import { liveDrawing } from './play.js';
import { readings } from './readings.js';

/** @import { Fault, PlotterState } from './types.js' */

/** These are the voltages of a battery of six cells, from flat to fresh. */
const BATTERY = { min: 6.5, low: 7.5, high: 8, max: 9.5, optimum: 9.5 };
/** An empty gauge is grey, so a flat battery keeps a sliver of red. */
const LEAST_SHOWN_VOLTS = 6.65;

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

/** @param {PlotterState['link']} link */
function batteryGauge({ up, code, battery_volts: volts }) {
  /** @type {(words: string, value: number) => HTMLElement} */
  const gauge = (words, value) => html('label', { class: 'gauge' }, words, html('meter', { ...BATTERY, value }));
  if (code === 'battery_flat') return gauge(text('health.battery_flat'), LEAST_SHOWN_VOLTS);
  if (volts === null) return up && hint(text('health.no_battery'));
  return gauge(text('health.battery', { volts: volts.toFixed(1) }), Math.max(volts, LEAST_SHOWN_VOLTS));
}

const linkCard = () =>
  liveCard(
    'health',
    ({ link, saving, turns }) => ({ link, saving, turns }),
    ({ link, saving, turns }) => [
      finding(
        link.up,
        link.up ? text('health.up', { device: link.device }) : text(link.code ? 'health.down' : 'health.connecting'),
      ),
      batteryGauge(link),
      finding(saving, text(saving ? 'health.saving' : 'health.not_saving', { turns })),
    ],
  );

/** Health, with what ends the fault that stands, or else with the last one that was mended. */
function faultCard() {
  const health = healthCard();
  const notes = html('div', { class: 'stack' });
  /** @type {(fault: Fault) => HTMLElement} */
  const when = ({ unix_s: since, code }) => hint(`${new Date(1000 * since).toLocaleString()} · ${code}`);
  const showNotes = whenChanged(
    (/** @type {Pick<PlotterState, 'last_fault' | 'mended_fault'>} */ { last_fault: standing, mended_fault: past }) => {
      if (standing) fill(notes, hint(text(`last_fault.${standing.part}`)), when(standing));
      else
        fill(notes, past && [hint(`${text('last_fault')}: ${past.message} ${text('last_fault.mended')}`), when(past)]);
    },
  );
  health.element.append(notes);
  return {
    element: health.element,
    /** @type {Follower} */
    onState(state) {
      health.onState(state);
      showNotes({ last_fault: state.last_fault, mended_fault: state.mended_fault });
    },
  };
}

const refereeCard = () =>
  liveCard(
    'referee',
    ({ expected, robot_to_move, may_accept }) => ({ expected, robot_to_move, may_accept }),
    ({ expected, robot_to_move, may_accept }) => [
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
              may_accept && button('accept', () => instruct('accept')),
            ),
          ),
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
  const result = html('div', { role: 'status' });
  const showResult = whenChanged((/** @type {PlotterState['fault_result']} */ name) =>
    fill(result, name && finding(name !== 'missed', text(`sabotage.${name}`))),
  );
  const buttons = [
    button('sabotage.arm', () => instruct('fault', { name: list.value })),
    button('sabotage.mend', () => instruct('mend')),
  ];
  return {
    element: card('sabotage', html('div', { class: 'row' }, list, buttons), status, result),
    /** @type {Follower} */
    onState({ fault, fault_result: outcome }) {
      const words = outcome ? 'sabotage.tried' : 'sabotage.armed';
      write(status, fault ? text(words, { fault: label(fault) }) : text('sabotage.none'));
      showResult(outcome);
    },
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
    [faultCard(), checkCard(), linkCard()],
    [figuresCard(), margins, refereeCard()],
    [jog, ...(first.faults ? [sabotageCard(first.faults)] : [])],
  ];
  const stacks = columns.map((cards) =>
    html(
      'div',
      { class: 'stack' },
      cards.map(({ element }) => element),
    ),
  );
  stacks[1].append(publicCard());
  if (first.sensor === 'camera') stacks[1].prepend(cameraCard());
  return {
    element: html('div', { class: 'desk operator' }, stacks),
    onMotion: jog.onMotion,
    onState(news) {
      for (const part of columns.flat()) part.onState(news);
    },
  };
}
