// The parts that the Operator, Replay and Workshop views share.

import { CELLS, html, icon, mark, svg } from './dom.js';
import { text } from './texts.js';

/** @import { Child } from './dom.js' */

/**
 * @param {string} key The title's.
 * @param {...(Child | Child[])} children
 */
export const card = (key, ...children) => html('section', { class: 'card' }, html('h2', {}, text(key)), ...children);

/**
 * Shows good or bad news, with a sign as well as a colour.
 * @param {boolean} good
 * @param {string} words
 */
export const finding = (good, words) =>
  html('p', { class: `finding ${good ? 'good' : 'bad'}` }, icon(good ? 'good' : 'warning'), html('span', {}, words));

/** @param {string} words */
export const hint = (words) => html('p', { class: 'hint' }, words);

/**
 * @param {string} key The label's.
 * @param {() => unknown} onclick
 * @param {string} [style]
 */
export const button = (key, onclick, style) => html('button', { onclick, class: style }, text(key));

/**
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} key The label's.
 * @param {() => unknown} onclick
 */
export const iconButton = (picture, key, onclick) =>
  html('button', { onclick, 'aria-label': text(key), title: text(key) }, icon(picture));

/**
 * Draws a plain 3×3 board.
 * @param {string} board
 * @param {object} [options]
 * @param {number | null} [options.latest] The move just made.
 * @param {number[]} [options.better] Cells that would have been better.
 * @param {(cell: number) => void} [options.onTap] Makes the cells buttons.
 */
export function smallBoard(board, { latest, better = [], onTap } = {}) {
  const square = (/** @type {number} */ cell) => {
    const piece = board[cell - 1];
    const attributes = {
      'data-holds': piece,
      'data-latest': cell === latest,
      'data-better': better.includes(cell),
      'aria-label': text('cells.holds', { cell, piece: text(`piece.${piece}`) }),
    };
    const shown = 'XO'.includes(piece)
      ? svg('svg', { viewBox: '-16 -16 32 32' }, mark(piece, 8))
      : piece === '?'
        ? html('b', {}, '?')
        : html('small', {}, cell);
    const inside = better.includes(cell) ? icon('good') : shown;
    return onTap
      ? html('button', { ...attributes, onclick: () => onTap(cell) }, inside)
      : html('span', { ...attributes, role: 'img' }, inside);
  };
  return html('div', { class: 'board' }, CELLS.map(square));
}

/**
 * @param {string} board
 * @param {number} cell
 * @param {string} piece
 */
export const withPiece = (board, cell, piece) => board.slice(0, cell - 1) + piece + board.slice(cell);

/**
 * Redraws a part that holds buttons, and leaves the keyboard's focus on the button in the same place.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 */
export function keepingFocus(part, redraw) {
  const place = [...part.querySelectorAll('button')].findIndex((each) => each === document.activeElement);
  redraw();
  part.querySelectorAll('button')[place]?.focus();
}

/**
 * Times are shown as the table's own clock had them, as `ttt replay` shows them, whatever zone the browser is in.
 * @param {{at: string}} recording
 */
export function whenPlayed({ at }) {
  const day = new Date(`${at.slice(0, 10)}T12:00`);
  return { date: day.toLocaleDateString(undefined, { dateStyle: 'medium' }), time: at.slice(11, 19) };
}
