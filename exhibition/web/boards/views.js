// This turns a BoardStyle into all that the page needs of a table of nine cells.

import { smallBoard } from '../desk.js';
import { EMPTY_BOARD } from '../dom.js';
import { cardFromTexts } from '../table/card.js';
import { reasonFor, text } from '../texts.js';
import { boardDrawing } from './drawing.js';
import { boardView } from './play.js';

/** @import { GameStyle, ListedGame, Table } from '../types.js' */
/** @import { BoardMove, BoardStyle } from './types.js' */

/**
 * @param {BoardStyle} style
 * @param {ListedGame} game
 * @param {Pick<BoardMove, 'board' | 'from'> & {to: number | null}} position The cells of the move are marked.
 */
function drawPosition(style, game, { board, from, to }) {
  const drawing = boardDrawing(style, { kind: game.kind, rules: game.rules });
  drawing.onState({ board, table: null, outcome: null, prompt: { code: '', message: '', cells: [], from, to } });
  return drawing.element;
}

/**
 * @param {BoardStyle} style
 * @param {BoardMove} move
 * @param {number} number
 */
function describeMove(style, move, number) {
  const values = { number, side: move.side, from: move.from ?? '', to: move.to };
  const remark = move.reason ? (style.remark?.(move) ?? reasonFor(move.reason, move.to)) : '';
  return `${text(move.from ? 'games.slides' : 'games.takes', values)} ${remark}`.trim();
}

/** Only a damaged log has a move that cannot be drawn, and the game's summary says where it differs. */
const isMove = (/** @type {any} */ record) => record.type === 'move' && /^[XO.]{9}$/.test(record.board);

/**
 * @param {BoardStyle} style
 * @returns {GameStyle}
 */
const gameStyle = (style) => ({
  headline: ({ outcome }) => text(outcome ? `board.wins.${outcome}` : 'games.unfinished'),
  thumbnail: ({ board }) => smallBoard(board),
  frames: (game, records) => [
    {
      caption: text('games.start'),
      draw: () => drawPosition(style, game, { board: EMPTY_BOARD, from: null, to: null }),
    },
    ...records.filter(isMove).map((move, index) => ({
      caption: describeMove(style, move, index + 1),
      draw: () => drawPosition(style, game, move),
    })),
  ],
});

/**
 * @param {BoardStyle} style
 * @returns {Table}
 */
export const boardTable = (style) => ({
  play: (first, role) => boardView(style, first, role),
  picture: (first) => boardDrawing(style, first),
  games: gameStyle(style),
  figures: { robot: style.opponentKey ?? 'score.robot' },
  card(state) {
    const card = cardFromTexts(state);
    style.fitCard?.(state, card);
    return card;
  },
});
