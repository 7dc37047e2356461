// Plays back the games of one match.

import { hint, iconButton, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { EMPTY_BOARD, fill, html, set, write } from '../dom.js';
import { pieceBadge } from '../panels.js';
import { text } from '../texts.js';

/** @typedef {{starter: number, moves: number[], ending: string, side: number}} Game */
/** @typedef {{entries: number[], wins: number[], games: Game[]}} Match */

const MOVE_MS = 800;

/** @param {AbortSignal} closed */
export function playback(closed) {
  const element = html('section', { class: 'card playback' });
  let timer = 0;
  closed.addEventListener('abort', () => clearTimeout(timer));

  function clear() {
    clearTimeout(timer);
    fill(element, hint(text('tournament.about')), hint(text('tournament.pick')));
  }

  /**
   * @param {Match} match
   * @param {string[]} names Those of its two sides.
   * @param {number} side The one for which the games are marked as won or lost.
   */
  function show({ games }, names, side) {
    const [players, board, caption] = [html('div', { class: 'stack' }), html('div'), html('p', { role: 'status' })];
    let game = games[0];
    let moves = 0;

    /** @param {number} count */
    function showMoves(count, onwards = false) {
      clearTimeout(timer);
      moves = Math.max(0, Math.min(count, game.moves.length));
      const played = game.moves.slice(0, moves);
      const pieces = played.reduce((before, cell, index) => withPiece(before, cell, 'XO'[index % 2]), EMPTY_BOARD);
      fill(board, smallBoard(pieces, { latest: played.at(-1) }));
      const over = moves === game.moves.length;
      const facts = { name: names[game.side], number: moves, count: game.moves.length };
      write(caption, text(`tournament.${over ? game.ending : 'move'}`, facts));
      if (onwards && !over) timer = window.setTimeout(() => showMoves(moves + 1, true), MOVE_MS);
    }

    /** @param {number} index */
    function pick(index) {
      game = games[index];
      chips.forEach((chip, at) => set(chip, { 'aria-pressed': String(at === index) }));
      const player = (/** @type {number} */ turn) =>
        html('h2', {}, pieceBadge('XO'[turn]), html('span', {}, names[(game.starter + turn) % 2]));
      fill(players, player(0), player(1));
      showMoves(0, true);
    }

    const chips = games.map((each, index) => {
      const result = each.ending === 'won' && (each.side === side ? 'won' : 'lost');
      const label = text('tournament.game', { number: index + 1 });
      return html('button', { 'data-result': result, 'aria-label': label, onclick: () => pick(index) }, index + 1);
    });
    const controls = html(
      'div',
      { class: 'row' },
      iconButton('left', 'audit.back', () => showMoves(moves - 1)),
      iconButton('again', 'tournament.replay', () => showMoves(0, true)),
      iconButton('right', 'audit.on', () => showMoves(moves + 1)),
    );
    keepingFocus(element, () =>
      fill(element, players, board, caption, controls, html('div', { class: 'chips' }, chips)),
    );
    const firstWon = games.findIndex((each) => each.ending === 'won');
    pick(Math.max(firstWon, 0));
    element.scrollIntoView({ block: 'nearest' });
  }

  clear();
  return { element, show, clear };
}
