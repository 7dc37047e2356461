// This is the cube's Play view.

import { html, icon, set, whenChanged } from '../dom.js';
import { instruct } from '../notices.js';
import { scorePanel, speechPanel } from '../panels.js';
import { playNotes } from '../sound.js';
import { text, textOr } from '../texts.js';
import { counterPanel, gameName, twistButtons } from './controls.js';
import { followCube } from './live.js';
import { cubeStage } from './stage.js';

/** @import { CubeState, Twist } from './types.js' */

/** @type {Record<'won' | 'lost', [number, number][]>} */
const TUNES = {
  won: [523, 659, 784, 1047].map((hertz) => [hertz, 130]),
  lost: [392, 330, 262].map((hertz) => [hertz, 220]),
};

/**
 * @param {CubeState} state
 * @param {boolean} inCharge
 * @returns {import('../panels.js').Speech}
 */
function speechFor({ fault, health, situation, problems, outcome, hint, game, twists }, inCharge) {
  if (situation === 'checking') return { mood: 'busy', headline: text('board.checking'), detail: '' };
  if (fault) return { mood: 'broken', headline: text('say.fault'), detail: fault.message };
  if (health.code === 'module_silent')
    return { mood: 'broken', headline: text('say.fault'), detail: health.message ?? '' };
  if (!problems) return { mood: 'busy', headline: text('board.wait'), detail: '' };
  if (outcome) {
    const headline = text(`cube.outcome.${outcome}`);
    return { mood: outcome === 'robot' ? 'sorry' : 'glad', headline, detail: text('cube.after', { twists }) };
  }
  if (problems.length > 0) return { mood: 'broken', headline: text('cube.stopped'), detail: problems[0].message };
  if (hint)
    return { mood: 'calm', headline: text('cube.follow'), detail: text('cube.away', { twists: hint.distance }) };
  const headline = textOr(`cube.goal.${game}`, gameName(game));
  return { mood: 'calm', headline, detail: text(inCharge ? 'cube.how' : 'watching.only') };
}

/** @type {(first: CubeState, role: import('../types.js').Role) => import('../types.js').View} */
export function cubePlayView(first, role) {
  let state = first;
  const inCharge = role === 'operator';
  const twist = (/** @type {Twist} */ name) => !state.outcome && instruct('twist', { twist: name });
  const stage = cubeStage(inCharge ? twist : undefined);
  const live = followCube(stage);
  const twists = twistButtons(twist, stage.pointOut);
  const speech = speechPanel();
  const counters = counterPanel();
  const score = scorePanel({ names: ['visitor', 'draw', 'robot'].map((side) => text(`cube.score.${side}`)) });

  const hint = html('button', { onclick: () => instruct('hint') }, text('cube.hint'));
  const next = html('button', { class: 'primary', onclick: () => instruct('next') }, icon('run'), text('cube.next'));
  const again = html('button', { onclick: () => instruct('clear') }, icon('again'), text('new_game'));
  const games = first.games.map((game) =>
    html('button', { onclick: () => instruct('play', { game }) }, gameName(game)),
  );
  const choices = html('fieldset', { class: 'choices', 'aria-label': text('cube.games') }, games);
  const sound = whenChanged((/** @type {CubeState['outcome']} */ outcome) => {
    if (outcome && state !== first) playNotes(outcome === 'robot' ? TUNES.lost : TUNES.won);
  });

  // The kit's protocol has no packet for the end of a game, so external modules have no score.
  const scored = games.length > 0;
  const actions = inCharge && [html('div', { class: 'row' }, next, hint, again), games.length > 0 && choices];
  return {
    element: html(
      'div',
      { class: 'play cube-play' },
      html('div', { class: 'stack' }, stage.element, inCharge && twists.element),
      html('div', { class: 'side' }, speech.element, counters.element, actions, scored && score.element),
    ),
    /** @param {CubeState} news */
    onState(news) {
      state = news;
      speech.say(speechFor(news, inCharge));
      for (const part of [live, score]) part.onState(news);
      // The state has no game while the morning check has the cube.
      if (news.counters) counters.show(news);
      twists.showHint(news.hint?.twist ?? null);
      twists.element.disabled = news.busy || Boolean(news.outcome);
      hint.hidden = !news.scrambled || Boolean(news.outcome);
      next.hidden = !news.outcome || news.outcome === 'robot';
      games.forEach((button, index) => set(button, { 'aria-pressed': String(first.games[index] === news.game) }));
      sound(news.outcome ?? null);
    },
    onMotion: live.onMotion,
    onKey(key) {
      stage.onKey(key);
      if (!inCharge) return;
      twists.onKey(key);
      if (key === 'n') again.click();
      if (key === 'h' && !hint.hidden) hint.click();
      if (key === 'Enter' && !next.hidden) next.click();
    },
  };
}
