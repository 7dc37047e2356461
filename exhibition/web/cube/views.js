// This is all that the page needs of the twisting cube.

import { followCube } from './live.js';
import { cubePlayView } from './play.js';
import { cubeGames } from './replay.js';
import { cubeStage } from './stage.js';
import { cubeWorkshopView } from './workshop.js';

/** @type {import('../types.js').Table} */
export const cubeTable = {
  play: cubePlayView,
  workshop: cubeWorkshopView,
  games: cubeGames,
  picture() {
    const stage = cubeStage();
    return { element: stage.element, ...followCube(stage) };
  },
};
