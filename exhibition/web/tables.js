// These views depend on the kind of table. The keys are the state's `kind`.

import { moleStyle } from './boards/mole.js';
import { ovidStyle } from './boards/ovid.js';
import { boardView } from './boards/play.js';
import { tilesStyle } from './boards/tiles.js';
import { operatorView } from './plotter/operator.js';
import { playView } from './plotter/play.js';
import { replayView } from './plotter/replay.js';

/** @type {Record<string, Partial<Record<'play' | 'operator' | 'replay', import('./types.js').ViewMaker>>>} */
export const TABLES = {
  plotter: { play: playView, operator: operatorView, replay: replayView },
  tiles: { play: boardView(tilesStyle) },
  ovid: { play: boardView(ovidStyle) },
  mole: { play: boardView(moleStyle) },
};
