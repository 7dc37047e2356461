// This draws a table of nine cells from above. The style sheet colours each cell by its data attributes.

import { CELLS, fill, mark, set, svg, whenChanged } from '../dom.js';
import { text } from '../texts.js';

/** @import { BoardState, BoardStyle } from './types.js' */

const PITCH = 100;

/** @param {number} cell */
const centre = (cell) => [(((cell - 1) % 3) - 1) * PITCH, (Math.floor((cell - 1) / 3) - 1) * PITCH];

/**
 * @param {BoardStyle} style
 * @param {BoardState} first
 * @param {(cell: number) => void} [onTap]
 */
export function boardDrawing(style, first, onTap) {
  const cells = CELLS.map((cell) => {
    const face = svg('g');
    const element = svg(
      'g',
      { class: 'spot', 'data-cell': cell, transform: `translate(${centre(cell)})`, role: onTap ? 'button' : 'img' },
      style.socket(),
      svg('text', { y: 6, 'aria-hidden': 'true' }, cell),
      face,
    );
    if (onTap) {
      set(element, {
        tabindex: 0,
        // A click comes only when the finger lifts, which is too late for a timed game.
        onpointerdown: () => onTap(cell),
        onkeydown: (/** @type {KeyboardEvent} */ event) => ['Enter', ' '].includes(event.key) && onTap(cell),
      });
    }
    const show = whenChanged((/** @type {string} */ piece) => {
      set(element, { 'data-piece': piece });
      fill(face, piece === '@' ? style.target?.face() : piece !== '.' && mark(piece, style.markSize));
    });
    return { element, show };
  });
  const element = svg(
    'svg',
    { class: `board board-${first.kind}`, viewBox: '-165 -165 330 330', role: 'group' },
    svg('path', { class: 'grooves', d: style.grooves?.[first.rules] ?? '' }),
    cells.map((cell) => cell.element),
  );
  set(element, { 'aria-label': text(`board.${first.kind}`) });

  return {
    element,
    /** @param {BoardState} state */
    onState({ board, table, prompt, outcome }) {
      const pieces = style.drawsGameBoard ? board : (table ?? board);
      set(element, { 'data-outcome': outcome });
      cells.forEach(({ element: spot, show }, index) => {
        const cell = index + 1;
        const named = prompt.cells.includes(cell);
        const target = named && prompt.code === style.target?.prompt ? style.target : undefined;
        show(target ? '@' : pieces[index]);
        set(spot, {
          'data-named': !target && (named || prompt.from === cell || prompt.to === cell),
          'aria-label': text('cells.holds', { cell, piece: text(target ? target.textKey : `piece.${pieces[index]}`) }),
        });
      });
    },
  };
}
