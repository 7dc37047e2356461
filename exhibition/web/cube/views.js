// This is all that the page needs of the twisting cube.

import { hint } from '../desk.js';
import { html, write } from '../dom.js';
import { cardFromTexts } from '../table/card.js';
import { text } from '../texts.js';
import { gameName } from './controls.js';
import { followCube } from './live.js';
import { cubePlayView } from './play.js';
import { cubeGames } from './replay.js';
import { cubeStage } from './stage.js';
import { cubeWorkshopView } from './workshop.js';

/** @import { CubeState } from './types.js' */

/** The operator sees the cube, and why any packets were dropped. */
function operatorPicture() {
  const stage = cubeStage();
  const live = followCube(stage);
  const drops = hint('');
  return {
    element: html('div', { class: 'stack' }, stage.element, drops),
    /** @param {CubeState} state */
    onState(state) {
      live.onState(state);
      const counts = Object.entries(state.drops ?? {}).filter(([, count]) => count > 0);
      const list = counts.map(([reason, count]) => `${count} × ${reason}`).join(', ');
      write(drops, list && text('cube.drops', { list }));
    },
    onMotion: live.onMotion,
  };
}

/** @type {import('../types.js').Table} */
export const cubeTable = {
  play: cubePlayView,
  workshop: cubeWorkshopView,
  games: cubeGames,
  picture: operatorPicture,
  figures: {
    visitor: 'cube.score.visitor',
    draw: 'cube.score.draw',
    robot: 'cube.score.robot',
    total: 'cube.all_games',
    rowName: gameName,
  },
  /** @param {CubeState} state */
  card(state) {
    const card = cardFromTexts(state);
    // External modules bring a game of their own, so only the step about twisting holds.
    return state.games.length > 0 ? card : { ...card, steps: card.steps.slice(0, 1), footer: '' };
  },
};
