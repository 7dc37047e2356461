// The figures of each day, for the Operator view of any kind of table.

import { get, getPicture } from '../api.js';
import { button, card, hint } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { complain } from '../notices.js';
import { levelName, text } from '../texts.js';
import { download } from '../workshop/files.js';

/** @import { Day, DayState, Results } from './types.js' */

const SIDES = /** @type {const} */ (['visitor', 'draw', 'robot']);
/** The chart always spans these hours, so that one busy hour does not fill it. */
const USUAL_HOURS = [9, 17];

/** A table may replace these. All but `rowName` are keys of texts. */
const USUAL_WORDS = {
  visitor: 'score.visitor',
  draw: 'score.draw',
  robot: 'score.robot',
  total: 'figures.all_levels',
  rowName: levelName,
};
/** @typedef {typeof USUAL_WORDS} FigureWords */

/** @type {(day: Day, words: FigureWords) => HTMLElement} */
function resultsTable(day, words) {
  /** @type {(name: string, results: Results) => HTMLElement} */
  const row = (name, results) =>
    html(
      'tr',
      {},
      html('th', { scope: 'row' }, name),
      SIDES.map((side) => html('td', {}, results[side])),
    );
  const heads = SIDES.map((side) => html('th', { scope: 'col' }, text(words[side])));
  const levels = Object.entries(day.levels).map(([name, results]) => row(words.rowName(name), results));
  return html(
    'table',
    { class: 'figures' },
    html('thead', {}, html('tr', {}, html('td'), heads)),
    html('tbody', {}, levels),
    html('tfoot', {}, row(text(words.total), day)),
  );
}

/** @param {number[]} hours */
function hoursChart(hours) {
  const busy = [...USUAL_HOURS, ...hours.flatMap((games, hour) => (games > 0 ? [hour] : []))];
  const first = Math.min(...busy);
  const bar = (/** @type {number} */ games, /** @type {number} */ index) => {
    const words = text('figures.hour', { hour: first + index, games });
    const column = html('i');
    column.style.height = `${(3 * games) / Math.max(...hours, 1)}rem`;
    return html('li', { 'aria-label': words, title: words }, games > 0 && html('b', {}, games), column, first + index);
  };
  return html('ol', { class: 'hours' }, hours.slice(first, Math.max(...busy) + 1).map(bar));
}

/**
 * @param {string} key
 * @param {Record<string, number>} counts
 */
function byCode(key, counts) {
  const parts = Object.entries(counts).map(([code, count]) => `${count} × ${code}`);
  return hint(text(key, { list: parts.join(', ') || text('figures.no_codes') }));
}

/**
 * @param {Day} day
 * @param {FigureWords} words
 */
const dayReport = (day, words) => [
  html('p', {}, text('figures.games', { games: day.games, abandoned: day.abandoned })),
  resultsTable(day, words),
  Object.values(day.two_people).some(Boolean) && hint(text('figures.two_people', day.two_people)),
  hint(text('figures.hours')),
  hoursChart(day.hours),
  byCode('figures.refusals', day.refusals),
  byCode('figures.faults', day.faults),
];

/**
 * Shows the latest day, or the one that the operator picks.
 * @param {Partial<FigureWords>} [words]
 */
export function figuresCard(words) {
  /** @type {Day[]} */
  let days = [];
  let picked = '';
  const report = html('div', { class: 'stack' });
  const list = html('select', { 'aria-label': text('figures.day'), hidden: true });
  const saveCsv = () => getPicture('stats.csv').then((file) => download('days.csv', file), complain);

  const fillList = whenChanged((/** @type {string[]} */ dates) => {
    const options = dates.map((date) => html('option', { value: date }, date));
    fill(list, options).hidden = dates.length === 0;
  });
  function show() {
    const day = days.find((each) => each.day === picked) ?? days[0];
    fillList(days.map((each) => each.day));
    list.value = day?.day;
    fill(report, day ? dayReport(day, { ...USUAL_WORDS, ...words }) : hint(text('figures.none')));
  }
  list.addEventListener('change', () => {
    picked = list.value;
    show();
  });
  const refresh = whenChanged(() =>
    get('stats').then((/** @type {{days: Day[]}} */ reply) => {
      days = reply.days.reverse();
      show();
    }, complain),
  );

  return {
    element: card('figures', list, report, button('figures.csv', saveCsv)),
    /** @param {DayState} state */
    onState: ({ figures_revision: revision }) => refresh(revision),
  };
}
