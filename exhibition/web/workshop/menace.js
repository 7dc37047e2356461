// MENACE's matchboxes and their beads: the robot's own, and a set that learns as you watch.

import { get, post } from '../api.js';
import { button, card, hint } from '../desk.js';
import { CELLS, fill, html, mark, set, svg, write } from '../dom.js';
import { complain } from '../notices.js';
import { levelName, text } from '../texts.js';

/** @typedef {{board: string, beads: number[], used: boolean}} Box */
/** @typedef {{wins: number, draws: number, losses: number}} Tally */
/** @typedef {Tally & {boxes: Box[], curve?: Tally[]}} Learning */

const MOST_GAMES = 5000;
const MOST_BOXES_IN_A_ROW = 16;
const RESULTS = /** @type {const} */ (['losses', 'draws', 'wins']);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * A bead's area is its cell's share of the box.
 * @param {Box} box
 */
function matchbox({ board, beads }) {
  const square = (/** @type {number} */ cell) => {
    const [piece, count] = [board[cell - 1], beads[cell - 1]];
    const centre = `translate(${20 + 32 * ((cell - 1) % 3)} ${20 + 32 * Math.floor((cell - 1) / 3)})`;
    const bead =
      count > 0
        ? [svg('circle', { class: 'bead', r: 7 + 8 * Math.sqrt(count / sum(beads)) }), svg('text', {}, count)]
        : [];
    return svg('g', { transform: centre }, piece === '.' ? bead : mark(piece, 7));
  };
  const counts = CELLS.filter((cell) => beads[cell - 1] > 0).map((cell) =>
    text('cells.holds', { cell, piece: beads[cell - 1] }),
  );
  const frame = {
    class: 'matchbox',
    viewBox: '0 0 104 104',
    role: 'img',
    'aria-label': `${board}. ${counts.join('. ')}`,
  };
  return svg('svg', frame, svg('path', { class: 'lines', d: 'M36 6v92M68 6v92M6 36h92M6 68h92' }), CELLS.map(square));
}

/**
 * Draws one row of boxes for each of MENACE's turns, fullest box first. A row with no used box shows fresh ones.
 * @param {Box[]} boxes
 */
function boxRows(boxes) {
  return [0, 1, 2, 3].flatMap((turn) => {
    const all = boxes.filter(({ board }) => board.split('O').length - 1 === turn);
    const used = all.filter((box) => box.used).sort((one, other) => sum(other.beads) - sum(one.beads));
    return [
      html('h3', {}, text('menace.turn', { turn: turn + 1, used: used.length, boxes: all.length })),
      html('div', { class: 'boxes' }, (used.length > 0 ? used : all).slice(0, MOST_BOXES_IN_A_ROW).map(matchbox)),
    ];
  });
}

/**
 * Draws the share of losses, draws and wins in each stretch of games, from the bottom up.
 * @param {Tally[]} curve
 */
function learningCurve(curve) {
  const bars = curve.flatMap((tally, x) => {
    let y = 1;
    return RESULTS.map((result) => {
      const height = tally[result] / sum(RESULTS.map((each) => tally[each]));
      return svg('rect', { class: result, x, y: (y -= height), width: 0.88, height });
    });
  });
  const frame = { class: 'curve', viewBox: `0 0 ${Math.max(curve.length, 20)} 1`, preserveAspectRatio: 'none' };
  return [svg('svg', { ...frame, role: 'img', 'aria-label': text('menace.curve') }, bars), hint(text('menace.curve'))];
}

export function menaceBench() {
  const seed = Math.floor(1e9 * Math.random());
  const [tally, curve, boxes] = [
    html('dl', { class: 'tally', role: 'status' }),
    html('div', { class: 'stack' }),
    html('div', { class: 'stack' }),
  ];
  const about = html('p');
  const opponents = ['random', 'easy', 'medium', 'flat'].map((name) =>
    html('option', { value: name }, text('menace.against', { name: levelName(name) })),
  );
  const opponent = html('select', { 'aria-label': text('menace.opponent'), onchange: () => practise(0) }, opponents);
  const more = (/** @type {number} */ count) =>
    html('button', { onclick: () => practise(games + count) }, text('menace.more', { count }));
  const controls = html(
    'div',
    { class: 'row' },
    opponent,
    [1, 10, 100].map(more),
    button('menace.forget', () => practise(0), 'quiet'),
  );
  const tabs = [button('menace.practice', () => practise(games)), button('menace.robots', showRobots)];
  let games = 0;
  let requests = 0;

  /**
   * @param {boolean} practising
   * @param {Promise<Learning>} asked
   */
  async function show(practising, asked) {
    const request = ++requests;
    tabs.forEach((tab, index) => set(tab, { 'aria-pressed': String(practising === (index === 0)) }));
    controls.hidden = !practising;
    write(about, text(practising ? 'menace.practice.about' : 'menace.robots.about'));
    const learning = await asked.catch(complain);
    if (!learning || request !== requests) return;
    const count = (/** @type {(typeof RESULTS)[number]} */ result) =>
      html('div', {}, html('dt', { class: result }, text(`menace.${result}`)), html('dd', {}, learning[result]));
    fill(tally, [...RESULTS].reverse().map(count));
    fill(curve, learning.curve?.length ? learningCurve(learning.curve) : []);
    fill(
      boxes,
      boxRows(learning.boxes.filter(({ board }) => !practising || board.replaceAll('.', '').length % 2 === 0)),
    );
  }

  /** @param {number} count */
  function practise(count) {
    games = Math.min(count, MOST_GAMES);
    show(true, post('workshop/practice', { games, seed, opponent: opponent.value }));
  }

  function showRobots() {
    show(false, get('workshop/menace'));
  }

  practise(0);
  return {
    element: html(
      'div',
      { class: 'columns menace' },
      card(
        'menace',
        hint(text('menace.about')),
        html('div', { class: 'choices' }, tabs),
        about,
        controls,
        tally,
        curve,
      ),
      card('menace.boxes', boxes),
    ),
    /** This is called when the robot has finished a game. */
    onGame: () => controls.hidden && showRobots(),
  };
}
