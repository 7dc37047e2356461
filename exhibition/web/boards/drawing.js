// The three tables from above. The style sheet colours each cell by its data attributes.

import { CELLS, fill, mark, set, svg, whenChanged } from '../dom.js';
import { text } from '../texts.js';

/** @import { BoardState } from './types.js' */

const PITCH = 100;

/** @param {number} cell */
const centre = (cell) => [(((cell - 1) % 3) - 1) * PITCH, (Math.floor((cell - 1) / 3) - 1) * PITCH];

/** @type {Record<string, () => SVGElement>} */
const SOCKETS = {
  tiles: () => svg('rect', { class: 'socket', x: -43, y: -43, width: 86, height: 86, rx: 8 }),
  ovid: () => svg('circle', { class: 'socket', r: 30 }),
  mole: () => svg('rect', { class: 'socket', x: -43, y: -43, width: 86, height: 86, rx: 22 }),
};

/** The lines along which a token may slide. */
const GRID = 'M-100-100h200v200h-200zM-100 0h200M0-100v200';
const DIAGONALS = `${GRID}M-100-100l200 200M100-100l-200 200`;
/** @type {Record<string, string>} */
const GROOVES = { orthogonal: GRID, lines: DIAGONALS, king: `${DIAGONALS}M0-100l100 100-100 100-100-100z` };

const moleFace = () =>
  svg('path', { class: 'mole-face', d: 'M-26 30v-26a26 28 0 0152 0v26zM-10-6v3M10-6v3M-4 8h8M-9 17q9 6 18 0' });

/**
 * @param {BoardState} first
 * @param {(cell: number) => void} [onTap]
 */
export function boardDrawing(first, onTap) {
  const cells = CELLS.map((cell) => {
    const face = svg('g');
    const element = svg(
      'g',
      { class: 'spot', 'data-cell': cell, transform: `translate(${centre(cell)})`, role: onTap ? 'button' : 'img' },
      SOCKETS[first.kind](),
      svg('text', { y: 6, 'aria-hidden': 'true' }, cell),
      face,
    );
    if (onTap) {
      set(element, {
        tabindex: 0,
        // A click comes only when the finger lifts, which is too late for a mole.
        onpointerdown: () => onTap(cell),
        onkeydown: (/** @type {KeyboardEvent} */ event) => ['Enter', ' '].includes(event.key) && onTap(cell),
      });
    }
    const show = whenChanged((/** @type {string} */ piece) => {
      set(element, { 'data-piece': piece });
      fill(face, piece === '@' ? moleFace() : piece !== '.' && mark(piece, first.kind === 'ovid' ? 14 : 24));
    });
    return { element, show };
  });
  const element = svg(
    'svg',
    { class: `board board-${first.kind}`, viewBox: '-165 -165 330 330', role: 'group' },
    svg('path', { class: 'grooves', d: GROOVES[first.rules] ?? '' }),
    cells.map((cell) => cell.element),
  );
  set(element, { 'aria-label': text(`board.${first.kind}`) });

  return {
    element,
    /** @param {BoardState} state */
    onState({ kind, board, table, prompt, outcome }) {
      // The mole's pixels blink and run through colours by themselves, and so does their picture.
      const pieces = kind === 'mole' ? board : (table ?? board);
      set(element, { 'data-outcome': outcome });
      cells.forEach(({ element: spot, show }, index) => {
        const cell = index + 1;
        const named = prompt.cells.includes(cell);
        const isMole = named && prompt.code === 'mole';
        show(isMole ? '@' : pieces[index]);
        set(spot, {
          'data-named': !isMole && (named || prompt.from === cell || prompt.to === cell),
          'aria-label': text('cells.holds', { cell, piece: text(isMole ? 'board.a_mole' : `piece.${pieces[index]}`) }),
        });
      });
    },
  };
}
