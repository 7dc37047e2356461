// This is the Replay view of any table that brings none of its own. It lists the games, and steps through one.

import { get } from '../api.js';
import { card, finding, hint, iconButton, keepingFocus, whenPlayed } from '../desk.js';
import { fill, html, set, write } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';

/** @import { GameStyle, ListedGame, Table, TableState, ViewMaker } from '../types.js' */

/** The server lists no more games than this. */
const MOST_GAMES = 200;

/**
 * Shows each record of the log as its fields.
 * @type {GameStyle & Required<Pick<GameStyle, 'frames'>>}
 */
const PLAIN = {
  headline: (game) => game.words,
  frames: (_game, records) =>
    records.map(({ type, ...fields }) => {
      const rows = Object.entries(fields).flatMap(([name, value]) => [
        html('dt', {}, name),
        html('dd', {}, typeof value === 'string' ? value : JSON.stringify(value)),
      ]);
      return { caption: type, draw: () => html('dl', { class: 'record' }, rows) };
    }),
};

/**
 * Steps through a game's frames, beginning at the last.
 * @param {ReturnType<typeof PLAIN.frames>} frames
 */
function framePlayer(frames) {
  const last = frames.length - 1;
  const stage = html('div', { class: 'table' });
  const caption = html('p', { role: 'status' });
  const slider = html('input', { type: 'range', min: 0, max: last, 'aria-label': text('games.timeline') });
  /** @param {number} wanted */
  function show(wanted) {
    const index = Math.min(Math.max(wanted, 0), last);
    slider.value = String(index);
    fill(stage, frames[index].draw());
    write(caption, frames[index].caption);
  }
  const step = (/** @type {number} */ by) => show(slider.valueAsNumber + by);
  slider.addEventListener('input', () => step(0));
  show(last);
  const controls = html(
    'div',
    { class: 'scrubber' },
    iconButton('left', 'games.back', () => step(-1)),
    slider,
    iconButton('right', 'games.on', () => step(1)),
  );
  return { element: html('section', { class: 'card frames' }, stage, controls, caption), step };
}

/**
 * @param {GameStyle} style
 * @param {ListedGame} game
 * @param {string | null | undefined} strategy
 * @param {boolean} substitute The game that was asked for is gone, and this one is shown in its place.
 */
function summaryCard(style, game, strategy, substitute) {
  const { date, time } = whenPlayed(game);
  const at = `${date}, ${time}`;
  return html(
    'section',
    { class: 'card summary' },
    substitute && hint(text('games.gone')),
    html('h2', {}, style.headline(game)),
    hint(strategy ? text('replay.facts', { at, strategy }) : at),
    finding(
      !game.difference,
      game.difference ? text('games.differs', { why: game.difference }) : text(style.agrees ?? 'games.agrees'),
    ),
  );
}

/**
 * @param {Table} table
 * @returns {ViewMaker}
 */
export const tableReplayView = (table) => () => {
  const style = table.games ?? PLAIN;
  // The address holds the chosen game, as #replay/ID, so that a reload or a link keeps it.
  let picked = location.hash.split('/')[1] ?? '';
  let gamesEnded = -1;
  let open = true;
  /** @type {ReturnType<typeof framePlayer> | undefined} */
  let player;
  const list = html('div', { class: 'turns' });
  const [stage, details] = [html('div', { class: 'stack' }), html('div', { class: 'stack' })];

  /** @param {ListedGame} game */
  const entry = (game) =>
    html(
      'button',
      { 'data-id': game.id, 'data-status': game.difference && 'fault', onclick: () => pick(game.id).catch(complain) },
      style.thumbnail?.(game),
      html('span', {}, html('time', { datetime: game.at }, whenPlayed(game).time), style.headline(game)),
    );

  function markPicked() {
    for (const row of list.querySelectorAll('button')) set(row, { 'aria-pressed': String(row.dataset.id === picked) });
    if (open && picked) history.replaceState(null, '', `#replay/${picked}`);
  }

  /** @param {string} id */
  async function pick(id, substitute = false) {
    picked = id;
    markPicked();
    const { game, records } = await get('game', { id });
    const made = (await style.player?.(game)) ?? framePlayer((style.frames ?? PLAIN.frames)(game, records));
    if (picked !== id) return;
    player = made;
    fill(stage, player.element);
    fill(details, summaryCard(style, game, records[0].strategy, substitute));
  }

  async function refresh() {
    /** @type {{games: ListedGame[]}} */
    const { games } = await get('games');
    const dates = games.map((game) => whenPlayed(game).date);
    const rows = games.flatMap((game, index) => [
      dates[index] !== dates[index - 1] && html('h3', {}, dates[index]),
      entry(game),
    ]);
    const nothing = games.length === 0 && hint(text('games.none'));
    const more = games.length >= MOST_GAMES && hint(text('games.only_latest', { count: games.length }));
    keepingFocus(list, () => fill(list, rows, nothing, more));
    markPicked();
    if (player || games.length === 0) return;
    const wanted = games.find(({ id }) => id === picked);
    await pick((wanted ?? games[0]).id, !wanted && picked !== '');
  }

  return {
    element: html('div', { class: 'desk replay' }, card('games', list), stage, details),
    /** @param {TableState} state */
    onState(state) {
      if (state.games_ended === gamesEnded) return;
      gamesEnded = state.games_ended;
      refresh().catch(complain);
    },
    onKey(key) {
      if (key === 'ArrowLeft' || key === 'ArrowRight') player?.step(key === 'ArrowLeft' ? -1 : 1);
    },
    onClose() {
      open = false;
    },
  };
};
