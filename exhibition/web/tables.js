// These views depend on the kind of table. The keys are the state's `kind`.

import { moleStyle } from './boards/mole.js';
import { ovidStyle } from './boards/ovid.js';
import { tilesStyle } from './boards/tiles.js';
import { boardTable } from './boards/views.js';
import { cubeTable } from './cube/views.js';
import { plotterCard } from './plotter/card.js';
import { operatorView } from './plotter/operator.js';
import { playView } from './plotter/play.js';
import { replayView } from './plotter/replay.js';
import { cardFromTexts } from './table/card.js';
import { tableOperatorView } from './table/operator.js';
import { tableReplayView } from './table/replay.js';

/** @import { Table } from './types.js' */

/** @type {Record<string, Table>} */
const TABLES = {
  plotter: { play: playView, operator: operatorView, replay: replayView, card: plotterCard },
  tiles: boardTable(tilesStyle),
  ovid: boardTable(ovidStyle),
  mole: boardTable(moleStyle),
  cube: cubeTable,
};

/**
 * Returns a table's views and card. The general ones stand in for those that it does not bring.
 * @param {string} kind
 */
export function viewsOf(kind) {
  const table = TABLES[kind];
  return { operator: tableOperatorView(table), replay: tableReplayView(table), card: cardFromTexts, ...table };
}
