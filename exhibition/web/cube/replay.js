// This shows the cube's games in the Replay view.

import { get } from '../api.js';
import { finding, hint, iconButton } from '../desk.js';
import { fill, html, icon, set } from '../dom.js';
import { text } from '../texts.js';
import { counterPanel, gameName } from './controls.js';
import { BEAT_MS, frameAt, runClock, wholeFrames } from './film.js';
import { cubeStage } from './stage.js';

/** @import { ListedGame } from '../types.js' */
/** @import { Film, Frame } from './types.js' */

/** @param {ListedGame} game */
async function filmPlayer(game) {
  /** @type {Film} */
  const film = await get('game/film', { id: game.id });
  if (film.frames.length === 0) return { element: hint(text('cube.film.cut')), step() {} };
  const frames = wholeFrames(film);
  const first = frames[0].beat;
  const stage = cubeStage();
  await stage.learn(film.pictures);
  const counters = counterPanel();
  const slider = html('input', { type: 'range', min: first, max: film.beats, 'aria-label': text('games.timeline') });
  const toggle = html('button', { onclick: () => go(beat >= film.beats ? first : beat, !playing) });
  // A step leads to the last frame before a twist, when the modules have drawn all that the one before has changed.
  const stops = frames.filter(
    (frame, at) => frames[at + 1]?.turning && (!frame.turning || frames[at + 1].twists > frame.twists),
  );
  const stopBeats = [first, ...stops.map((frame) => frame.beat), film.beats];
  let [beat, playing] = [first, false];
  /** @type {Frame | undefined} */
  let shown;

  /** @type {(wanted: number, play: boolean) => void} */
  function go(wanted, play) {
    beat = Math.min(wanted, film.beats);
    slider.valueAsNumber = beat;
    if (!shown || playing !== (play && beat < film.beats)) {
      playing = play && beat < film.beats;
      fill(set(toggle, { 'aria-label': text(playing ? 'cube.pause' : 'cube.play') }), icon(playing ? 'pause' : 'run'));
    }
    if (shown === frameAt(frames, beat)) return;
    shown = frameAt(frames, beat);
    stage.show(shown, film.twist_beats * BEAT_MS);
    counters.show(shown);
  }
  /** @param {number} by */
  const step = (by) =>
    go(
      (by < 0 ? stopBeats.filter((stop) => stop < beat).at(-1) : stopBeats.find((stop) => stop > beat)) ?? beat,
      false,
    );

  const back = iconButton('left', 'games.back', () => step(-1));
  const on = iconButton('right', 'games.on', () => step(1));
  const last = frames[frames.length - 1];
  const element = html(
    'section',
    { class: 'card cube-film' },
    stage.element,
    html('div', { class: 'scrubber' }, toggle, back, slider, on),
    counters.element,
    game.game === null && hint(text('cube.film.external')),
    film.cut && hint(text('cube.film.cut')),
    !film.cut && last.outcome !== game.outcome && finding(false, text('cube.film.differs')),
    last.problems.map((problem) => finding(false, problem.message)),
  );
  slider.addEventListener('input', () => go(slider.valueAsNumber, false));
  go(first, false);
  runClock(element, (beats) => playing && go(beat + beats, true));
  return { element, step };
}

/** @type {import('../types.js').GameStyle} */
export const cubeGames = {
  headline: ({ game, level, outcome }) =>
    game === null
      ? gameName(game)
      : text('cube.headline', {
          game: gameName(game),
          level,
          outcome: text(outcome ? `cube.score.${outcome}` : 'games.unfinished'),
        }),
  agrees: 'cube.agrees',
  player: filmPlayer,
};
