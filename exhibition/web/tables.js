// The views that depend on the kind of table. The keys are the state's `kind`.

import { boardView } from './boards/play.js';
import { operatorView } from './plotter/operator.js';
import { playView } from './plotter/play.js';
import { replayView } from './plotter/replay.js';

/** @type {Record<string, Partial<Record<'play' | 'operator' | 'replay', import('./types.js').ViewMaker>>>} */
export const TABLES = {
  plotter: { play: playView, operator: operatorView, replay: replayView },
  tiles: { play: boardView },
  ovid: { play: boardView },
  mole: { play: boardView },
};
