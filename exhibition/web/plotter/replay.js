// The Replay view lists the recorded turns, and shows the one that is chosen.

import { get } from '../api.js';
import { card, hint, keepingFocus, smallBoard, whenPlayed, withPiece } from '../desk.js';
import { fill, html, set } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';
import { turnPlayer } from './replay-player.js';
import { pictureCard, readingsCard } from './replay-readings.js';
import { verdict } from './speech.js';

/** @import { ListedTurn, PlotterState, RecordedTurn } from './types.js' */

/** The server lists no more turns than this. */
const MOST_TURNS = 200;

/** @param {string} code */
const inWords = (code) => code.replaceAll('_', ' ');

/** @param {Omit<ListedTurn, 'id'>} turn */
const headline = (turn) =>
  turn.code ? text(`replay.${turn.status}`, { code: inWords(turn.code) }) : verdict({ ...turn, cells: [] }).headline;

/** @type {(turn: ListedTurn, filter: string) => boolean} */
const fits = (turn, filter) => ['all', turn.status, turn.code, turn.code && 'failed'].includes(filter);

/**
 * @param {ListedTurn[]} turns
 * @param {string} chosen
 */
function filterOptions(turns, chosen) {
  const kinds = ['all', 'failed', 'refused', 'fault'];
  const codes = [...new Set([...turns.flatMap(({ code }) => code ?? []), chosen])].sort();
  return [...kinds, ...codes.filter((code) => !kinds.includes(code))].map((value) => {
    const count = turns.filter((turn) => fits(turn, value)).length;
    const label = text(`replay.filter.${kinds.includes(value) ? value : 'code'}`, { count, code: inWords(value) });
    return html('option', { value, selected: value === chosen }, label);
  });
}

/**
 * @param {RecordedTurn} turn
 * @param {boolean} substitute The turn that was asked for is gone, and this one is shown in its place.
 */
function summaryCard(turn, substitute) {
  const { date, time } = whenPlayed(turn);
  const battery = turn.battery_volts === null ? '' : text('health.battery', { volts: turn.battery_volts.toFixed(1) });
  return html(
    'section',
    { class: 'card summary' },
    substitute && hint(text('replay.gone')),
    html('h2', {}, headline(turn)),
    turn.message && html('p', {}, turn.message),
    hint(`${text('replay.facts', { at: `${date}, ${time}`, strategy: turn.strategy })} ${battery}`),
  );
}

/** @type {import('../types.js').ViewMaker} */
export function replayView(_state, role) {
  // The address holds the chosen turn and the filter, as #replay/ID/FILTER, so that a reload or a link keeps them.
  const address = location.hash.split('/');
  let picked = address[1] ?? '';
  let filter = address[2] || 'all';
  /** @type {ListedTurn[]} */
  let turns = [];
  let turnsPlayed = -1;
  let open = true;
  let pause = () => {};
  const list = html('div', { class: 'turns' });
  const chooser = html('select', { 'aria-label': text('replay.filter'), onchange: () => narrow().catch(complain) });
  const [stage, details] = [html('div', { class: 'stack' }), html('div', { class: 'stack' })];

  /** @param {ListedTurn} turn */
  const entry = (turn) =>
    html(
      'button',
      { 'data-id': turn.id, 'data-status': turn.status, onclick: () => pick(turn.id).catch(complain) },
      smallBoard(turn.move && turn.board ? withPiece(turn.board, turn.move, 'O') : (turn.board ?? '?????????'), {
        latest: turn.move,
      }),
      html('span', {}, html('time', { datetime: turn.at }, whenPlayed(turn).time), headline(turn)),
    );

  function markPicked() {
    for (const row of list.querySelectorAll('button')) set(row, { 'aria-pressed': String(row.dataset.id === picked) });
    if (open && picked) history.replaceState(null, '', `#replay/${picked}${filter === 'all' ? '' : `/${filter}`}`);
  }

  const scrollToPicked = () => list.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: 'nearest' });

  function showList() {
    const shown = turns.filter((turn) => fits(turn, filter));
    const dates = shown.map((turn) => whenPlayed(turn).date);
    const rows = shown.flatMap((turn, index) => [
      dates[index] !== dates[index - 1] && html('h3', {}, dates[index]),
      entry(turn),
    ]);
    const nothing = shown.length === 0 && hint(text(turns.length > 0 ? 'replay.no_match' : 'replay.none'));
    const more = turns.length >= MOST_TURNS && hint(text('replay.only_latest', { count: turns.length }));
    keepingFocus(list, () => fill(list, rows, nothing, more));
    fill(chooser, filterOptions(turns, filter));
    markPicked();
  }

  /** @param {string} id */
  async function pick(id, substitute = false) {
    picked = id;
    markPicked();
    /** @type {RecordedTurn} */
    const turn = await get('turn', { id });
    if (picked !== id) return;
    pause();
    const readings = readingsCard(turn);
    const player = turnPlayer(turn, readings.showUpTo);
    pause = player.pause;
    fill(stage, player.element);
    fill(details, summaryCard(turn, substitute), turn.has_picture && pictureCard(id, role), readings.element);
  }

  async function narrow() {
    filter = chooser.value;
    showList();
    const shown = turns.filter((turn) => fits(turn, filter));
    if (shown.length > 0 && !shown.some(({ id }) => id === picked)) await pick(shown[0].id);
    scrollToPicked();
  }

  async function refresh() {
    ({ turns } = await get('turns'));
    showList();
    if (stage.hasChildNodes() || turns.length === 0) return;
    const wanted = turns.find(({ id }) => id === picked);
    await pick((wanted ?? turns[0]).id, !wanted && picked !== '');
    scrollToPicked();
  }

  return {
    element: html('div', { class: 'desk replay' }, card('replay.turns', chooser, list), stage, details),
    /** @param {PlotterState} state */
    onState(state) {
      if (state.turns === turnsPlayed || (state.busy && turnsPlayed >= 0)) return;
      turnsPlayed = state.turns - (state.turn ? 1 : 0);
      refresh().catch(complain);
    },
    onClose() {
      open = false;
      pause();
    },
  };
}
