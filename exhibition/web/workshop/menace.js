// MENACE's matchboxes and their beads: the robot's own, and a set that learns as you watch.

import { get, post, settings } from '../api.js';
import { button, card, hint } from '../desk.js';
import { CELLS, fill, html, mark, set, svg, write } from '../dom.js';
import { complain } from '../notices.js';
import { levelName, text } from '../texts.js';

/** @typedef {{board: string, beads: number[], used: boolean}} Box */
/** @typedef {{wins: number, draws: number, losses: number}} Tally */
/** @typedef {{opponent: string, games: number}} Round */
/** @typedef {Tally & {boxes: Box[], curve?: Tally[]}} Learning */

const MOST_GAMES = 5000;
const FIRST_BOXES_IN_A_ROW = 16;
const OPPONENTS = ['random', 'easy', 'medium', 'flat'];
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
    // A long number is set smaller, so that it keeps clear of its neighbours.
    const label = svg('text', { 'font-size': Math.min(11, 34 / String(count).length) }, count);
    const radius = 7 + 8 * Math.sqrt(count / sum(beads));
    const bead = count > 0 ? [svg('circle', { class: 'bead', r: radius }), label] : [];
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
 * @param {Set<number>} unfolded The turns whose boxes are all shown.
 */
function boxRows(boxes, unfolded) {
  return [0, 1, 2, 3].map((turn) => {
    const all = boxes.filter(({ board }) => board.split('O').length - 1 === turn);
    all.sort((one, other) => Number(other.used) - Number(one.used) || sum(other.beads) - sum(one.beads));
    const used = all.filter((box) => box.used).length;
    const row = html('div', { class: 'stack' });
    function draw() {
      const shown = unfolded.has(turn) ? all : all.slice(0, Math.min(used || all.length, FIRST_BOXES_IN_A_ROW));
      const onclick = () => {
        unfolded.add(turn);
        draw();
      };
      const more = text('menace.show_all', { shown: shown.length, boxes: all.length });
      fill(
        row,
        html('h3', {}, text('menace.turn', { turn: turn + 1, used, boxes: all.length })),
        html('div', { class: 'boxes' }, shown.map(matchbox)),
        shown.length < all.length && html('button', { class: 'quiet', onclick }, more),
      );
    }
    draw();
    return row;
  });
}

/**
 * Draws the share of losses, draws and wins in each stretch of games, from the bottom up.
 * @param {Tally[]} curve
 */
function learningCurve(curve) {
  const [LEFT, TOP, WIDTH, HEIGHT] = [42, 8, 250, 100];
  const gamesIn = (/** @type {Tally} */ tally) => sum(RESULTS.map((each) => tally[each]));
  const total = sum(curve.map(gamesIn));
  const across = Math.max(total, 10);
  const x = (/** @type {number} */ games) => LEFT + (WIDTH * games) / across;
  let played = 0;
  const bars = curve.flatMap((tally) => {
    const [from, to] = [x(played), x((played += gamesIn(tally)))];
    let y = TOP + HEIGHT;
    return RESULTS.map((result) => {
      const height = (HEIGHT * tally[result]) / gamesIn(tally);
      return svg('rect', { class: result, x: from, y: (y -= height), width: 0.88 * (to - from), height });
    });
  });
  const shares = [0, 50, 100].map((percent) =>
    svg('text', { x: LEFT - 5, y: TOP + HEIGHT * (1 - percent / 100), 'text-anchor': 'end' }, `${percent}%`),
  );
  const counts = [0, Math.round(across / 2), across].map((games) =>
    svg('text', { x: x(games), y: TOP + HEIGHT + 12, 'text-anchor': 'middle' }, games),
  );
  const unit = svg('text', { x: x(across / 2), y: TOP + HEIGHT + 27, 'text-anchor': 'middle' }, text('menace.games'));
  const frame = { class: 'curve', viewBox: '0 0 310 144', role: 'img', 'aria-label': text('menace.curve') };
  return [svg('svg', frame, bars, shares, counts, unit), hint(text('menace.curve'))];
}

/**
 * The server plays the practice anew from its seed and rounds, so they are all that the browser has to keep.
 * @returns {{seed: number, opponent: string, rounds: Round[]}}
 */
function keptPractice() {
  const fresh = { seed: Math.floor(1e9 * Math.random()), opponent: OPPONENTS[0], rounds: [] };
  return settings.practice ? JSON.parse(settings.practice) : fresh;
}

export function menaceBench() {
  const unfolded = new Set();
  const [tally, curve, boxes] = [
    html('dl', { class: 'tally', role: 'status' }),
    html('div', { class: 'stack' }),
    html('div', { class: 'stack' }),
  ];
  const about = html('p');
  const opponents = OPPONENTS.map((name) =>
    html('option', { value: name }, text('menace.against', { name: levelName(name) })),
  );
  const opponent = html('select', { 'aria-label': text('menace.opponent'), onchange: () => practise(0) }, opponents);
  const more = (/** @type {number} */ count) =>
    html('button', { onclick: () => practise(count) }, text('menace.more', { count }));
  const controls = html(
    'div',
    { class: 'row' },
    opponent,
    [1, 10, 100].map(more),
    button('menace.forget', forget, 'quiet'),
  );
  const tabs = [button('menace.practice', () => practise(0)), button('menace.robots', showRobots)];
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
      boxRows(
        learning.boxes.filter(({ board }) => !practising || board.replaceAll('.', '').length % 2 === 0),
        unfolded,
      ),
    );
  }

  /** @param {number} count How many more games to play. */
  function practise(count) {
    const { seed, rounds } = keptPractice();
    const room = MOST_GAMES - sum(rounds.map((round) => round.games));
    const [games, last] = [Math.min(count, room), rounds.at(-1)];
    if (last?.opponent === opponent.value) last.games += games;
    else if (games > 0) rounds.push({ opponent: opponent.value, games });
    settings.practice = JSON.stringify({ seed, opponent: opponent.value, rounds });
    show(true, post('workshop/practice', { seed, rounds }));
    if (games === room) write(about, text('menace.full', { games: MOST_GAMES }));
  }

  function forget() {
    delete settings.practice;
    practise(0);
  }

  function showRobots() {
    show(false, get('workshop/menace'));
  }

  opponent.value = keptPractice().opponent;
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
