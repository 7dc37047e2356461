// The parts of a Play view that every kind of table can use.

import { get } from './api.js';
import { fill, html, icon, mark, set, svg, whenChanged, write } from './dom.js';
import { complain, instruct } from './notices.js';
import { levelName, text } from './texts.js';

/** @import { Role, StrategyEntry, State } from './types.js' */

/** @typedef {'calm' | 'busy' | 'glad' | 'sorry' | 'puzzled' | 'broken'} Mood */
/** @typedef {{mood: Mood, headline: string, detail: string}} Speech */

/** @type {Record<Mood, [eyes: string, mouth: string]>} */
const FACES = {
  calm: ['M23 32v5M41 32v5', 'M24 45q8 6 16 0'],
  busy: ['M26 34v4M44 34v4', 'M28 47h10'],
  glad: ['M19 36q4-7 8 0M37 36q4-7 8 0', 'M22 43h20q-2 9-10 9t-10-9z'],
  sorry: ['M23 33v4M41 33v4', 'M28 47a4 3.5 0 108 0 4 3.5 0 10-8 0'],
  puzzled: ['M23 33v4M41 33v4M36 27l9-3', 'M25 48l14-3'],
  broken: ['M20 31l6 6m0-6l-6 6M38 31l6 6m0-6l-6 6', 'M23 48l4.5-3 4.5 3 4.5-3 4.5 3'],
};

/** The robot's face, and what it says. */
export function speechPanel() {
  const features = svg('path', { class: 'features' });
  const face = svg(
    'svg',
    { class: 'face', viewBox: '0 0 64 64', 'aria-hidden': 'true' },
    svg('path', { class: 'trim', d: 'M16 8h12v9H16zM36 8h12v9H36zM2 30h6v16H2zM56 30h6v16h-6z' }),
    svg('rect', { class: 'skull', x: 7, y: 15, width: 50, height: 45, rx: 9 }),
    features,
  );
  const headline = html('h2');
  const detail = html('p');
  const element = html(
    'section',
    { class: 'speech' },
    face,
    html('div', { class: 'bubble', role: 'status' }, headline, detail),
  );
  return {
    element,
    /** @param {Speech} speech */
    say(speech) {
      element.dataset.mood = speech.mood;
      set(features, { d: FACES[speech.mood].join('') });
      write(headline, speech.headline);
      write(detail, speech.detail);
    },
  };
}

/**
 * A button in the shape of a brick.
 * @param {'run' | 'stop'} name
 */
export const brickButton = (name) =>
  html('button', { class: `brick brick-${name}`, onclick: () => instruct(name) }, icon(name), text(name));

/**
 * A small picture of a piece.
 * @param {string} piece
 */
export const pieceBadge = (piece) =>
  svg(
    'svg',
    { class: `badge badge-${piece.toLowerCase()}`, viewBox: '-16 -16 32 32', 'aria-hidden': 'true' },
    mark(piece, 8),
  );

/**
 * The day's score, with a warning while it cannot be saved.
 * @param {object} [options]
 * @param {boolean} [options.twoPeople] Shows the games between two people, which have a score of their own.
 * @param {string} [options.opponent] The name of the table's own side.
 * @param {string[]} [options.names] The three labels, for a table that has no X and O.
 */
export function scorePanel({ twoPeople = false, opponent = text('score.robot'), names } = {}) {
  const sides = twoPeople ? ['x', 'draw', 'o'] : ['visitor', 'draw', 'robot'];
  const labels = names ?? [
    [pieceBadge('X'), text(twoPeople ? 'score.x' : 'score.visitor')],
    [text('score.draw')],
    [pieceBadge('O'), twoPeople ? text('score.o') : opponent],
  ];
  const counts = sides.map((side) => html('dd', { 'data-score': side }));
  const entries = labels.map((label, index) => html('div', {}, html('dt', {}, label), counts[index]));
  const unsaved = html('p', { class: 'unsaved', hidden: true }, icon('warning'), text('score.not_saved'));
  return {
    element: html('section', { class: 'score' }, html('h3', {}, text('score')), html('dl', {}, entries), unsaved),
    /** @param {State} state */
    onState(state) {
      /** @type {Record<string, string | number>} */
      const score = twoPeople ? state.two_people_score : state.score;
      sides.forEach((side, index) => write(counts[index], score[side]));
      unsaved.hidden = state.saving;
    },
  };
}

const LEVELS = ['easy', 'medium', 'flat'];

/**
 * Three levels to tap, and every other strategy in a list.
 * @param {Role} role
 */
export function difficultyPanel(role) {
  /** @param {string} name */
  async function pick(name) {
    if (!(await instruct('strategy', { name }))) list.value = shown;
  }
  const buttons = LEVELS.map((name) => html('button', { onclick: () => pick(name) }, levelName(name)));
  /** @type {HTMLSelectElement} */
  const list = html('select', { 'aria-label': text('difficulty.more'), onchange: () => pick(list.value) });
  /** @type {string[]} */
  let others = [];
  let current = '';
  let shown = '';

  const fillList = whenChanged((/** @type {{names: string[], picked: string}} */ { names, picked }) => {
    const options = names.map((name) => html('option', { value: name }, levelName(name)));
    fill(list, html('option', { value: '', hidden: true }, text('difficulty.more')), options);
    list.value = shown = names.includes(picked) ? picked : '';
    list.classList.toggle('picked', shown !== '');
  });
  function showList() {
    const names = [...new Set([...others, current])].filter((name) => name && !LEVELS.includes(name));
    fillList({ names, picked: current });
  }
  const refresh = () =>
    get('strategies').then((/** @type {{strategies: StrategyEntry[]}} */ folder) => {
      others = folder.strategies.map((entry) => entry.name);
      showList();
    }, complain);
  list.addEventListener('focus', refresh);
  refresh();

  const choices = html('fieldset', { class: 'choices', 'aria-label': text('difficulty') }, buttons, list);
  return {
    element: html('section', { class: 'difficulty' }, html('h3', {}, text('difficulty')), choices),
    /** @param {State} state */
    onState(state) {
      current = state.strategy;
      choices.disabled = state.busy || role !== 'operator';
      buttons.forEach((button, index) => set(button, { 'aria-pressed': String(LEVELS[index] === current) }));
      showList();
    },
  };
}
