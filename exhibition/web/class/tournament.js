// The tournament, made for a projector. The server plays it in a moment, so the page reveals it a round at a time.

import { get, post } from '../api.js';
import { button, hint } from '../desk.js';
import { fill, html, write } from '../dom.js';
import { complain } from '../notices.js';
import { levelName, text } from '../texts.js';
import { playback } from './playback.js';

/** @import { Match } from './playback.js' */
/**
 * @typedef {object} Standing
 * @property {number} entry
 * @property {string} name
 * @property {boolean} built_in
 * @property {number} rank
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {string | null} problem
 */
/**
 * @typedef {object} Tournament
 * @property {string | null} id
 * @property {boolean} running
 * @property {number} played
 * @property {number} total
 * @property {string[]} left_out
 * @property {Standing[]} standings
 * @property {Match[]} matches
 */

const ROUND_MS = 1000;
const MOST_NAMED_WINNERS = 3;

/** @param {Standing} row */
const nameOf = ({ name, built_in: builtIn }) => (builtIn ? text('tournament.level', { name: levelName(name) }) : name);

/**
 * @param {Tournament} tournament
 * @param {number} shown How many matches the table holds.
 */
function headline({ running, played, total, standings }, shown) {
  if (shown < total) {
    return text(running || shown < played ? 'tournament.progress' : 'tournament.stopped', { shown, total });
  }
  const names = standings.filter((row) => row.rank === 1).map(nameOf);
  if (names.length === 1) return text('tournament.winner', { name: names[0] });
  const key = names.length > MOST_NAMED_WINNERS ? 'tournament.many_winners' : 'tournament.winners';
  return text(key, { count: names.length, names: new Intl.ListFormat(text('language')).format(names) });
}

/**
 * Draws the standings, with a square for each pair. The columns are in the order of the rows.
 * @param {Standing[]} standings
 * @param {Map<string, Match>} matches
 * @param {(match: Match, names: string[], side: number) => void} watch
 */
function crossTable(standings, matches, watch) {
  /** @type {(row: Standing, column: Standing) => HTMLElement} */
  function square(row, column) {
    const match = matches.get(String([row.entry, column.entry].sort((a, b) => a - b)));
    if (!match) return html('td', { class: row === column ? 'square own' : 'square' });
    const side = match.entries.indexOf(row.entry);
    const [wins, losses] = [match.wins[side], match.wins[1 - side]];
    const label = text('tournament.match', { name: nameOf(row), other: nameOf(column), wins, losses });
    const onclick = () => watch(match, (side === 0 ? [row, column] : [column, row]).map(nameOf), side);
    const result = wins !== losses && (wins > losses ? 'won' : 'lost');
    const inside = [html('span', {}, `${wins}–${losses}`), html('b', {}, '−=+'[1 + Math.sign(wins - losses)])];
    const attributes = { 'data-result': result, 'aria-label': label, title: label, onclick };
    return html('td', { class: 'square' }, html('button', attributes, inside));
  }
  const counts = /** @type {const} */ (['wins', 'draws', 'losses']);
  const head = html(
    'tr',
    {},
    html('th', { class: 'rank' }),
    html('th', { class: 'name' }, text('class.name')),
    html('th', { class: 'count' }, text('tournament.points')),
    counts.map((key) => html('th', { class: 'count minor' }, text(`menace.${key}`))),
    standings.map((row) => html('th', { class: 'square', title: nameOf(row) }, html('span', {}, nameOf(row)))),
  );
  const rows = standings.map((row) =>
    html(
      'tr',
      { 'data-leading': row.rank === 1 && row.points > 0 },
      html('td', { class: 'rank' }, row.rank),
      html('th', { class: 'name', scope: 'row', title: row.problem ?? nameOf(row) }, nameOf(row)),
      html('td', { class: 'count' }, row.points),
      counts.map((key) => html('td', { class: 'count minor' }, row[key])),
      standings.map((column) => square(row, column)),
    ),
  );
  const table = html('table', { class: 'cross' }, head, rows);
  table.style.setProperty('--rows', String(standings.length));
  return table;
}

/**
 * @param {HTMLElement} tabs
 * @param {AbortSignal} closed
 * @returns {import('../types.js').View}
 */
export function tournamentBench(tabs, closed) {
  const [title, table, notes] = [html('h2', { role: 'status' }), html('div', { class: 'league' }), hint('')];
  const levels = html('input', { type: 'checkbox' });
  const skip = button('tournament.skip', () => reveal(true), 'quiet');
  const stop = button('tournament.stop', () => post('class/tournament/stop').catch(complain), 'quiet');
  const games = playback(closed);
  /** @type {Map<string, Match>} */
  const matches = new Map();
  /** @type {string | null} */
  let id = null;
  let round = 0;
  let timer = 0;
  let requests = 0;

  /** @param {Tournament} news */
  function show(news) {
    if (news.id !== id) {
      matches.clear();
      games.clear();
    }
    const changed = news.id !== id || news.matches.length > 0;
    [id, round] = [news.id, Math.floor(news.standings.length / 2)];
    for (const match of news.matches) matches.set(String(match.entries), match);
    if (changed) fill(table, crossTable(news.standings, matches, games.show));
    write(title, headline(news, matches.size));
    write(notes, news.left_out.length > 0 ? text('tournament.left_out', { names: news.left_out.join(', ') }) : '');
    [skip.hidden, stop.hidden] = [matches.size >= news.played, !news.running];
    if (news.running || matches.size < news.played) timer = window.setTimeout(reveal, ROUND_MS);
  }

  /** Shows one more round, or all that has been played. */
  async function reveal(all = false) {
    clearTimeout(timer);
    const request = ++requests;
    /** @type {Tournament | undefined} */
    const news = await get('class/tournament', all ? {} : { from: String(matches.size), count: String(round) }).catch(
      () => undefined,
    );
    if (closed.aborted || request !== requests) return;
    if (!news) timer = window.setTimeout(() => reveal(all), ROUND_MS);
    else if (news.id === null) lose();
    else if (news.id !== id && !all) reveal(true);
    else show(news);
  }

  /** The server has no tournament. If the page was showing one, the server has been restarted. */
  function lose() {
    skip.hidden = stop.hidden = true;
    if (id !== null) write(title, text('tournament.lost'));
  }

  async function start() {
    const news = await post('class/tournament', { levels: levels.checked }).catch(complain);
    if (!news) return;
    clearTimeout(timer);
    requests += 1;
    show(news);
  }

  skip.hidden = stop.hidden = true;
  reveal(true);
  const options = html('label', {}, levels, text('tournament.levels'));
  const controls = [skip, stop, options, button('tournament.start', start, 'primary')];
  return {
    element: html(
      'div',
      { class: 'tournament' },
      html('div', { class: 'row toolbar' }, tabs, title, controls),
      table,
      html('div', { class: 'stack' }, games.element, notes),
    ),
  };
}
