// This draws a table of nine cells from above. The style sheet colours each cell by its data attributes.

import { CELLS, fill, mark, set, svg, whenChanged } from '../dom.js';
import { text } from '../texts.js';

/** @import { BoardPicture, BoardStyle } from './types.js' */

const PITCH = 100;

/** @param {number} cell */
const centre = (cell) => [(((cell - 1) % 3) - 1) * PITCH, (Math.floor((cell - 1) / 3) - 1) * PITCH];

/**
 * A cell is played by a click, so that scrolling or a right click plays nothing. Only a timed target is hit as soon as
 * it is touched, because a click comes when the finger lifts.
 * @param {SVGElement} spot
 * @param {() => void} tap
 */
function makeTappable(spot, tap) {
  let hit = false;
  set(spot, {
    tabindex: 0,
    onpointerdown(/** @type {PointerEvent} */ event) {
      hit = event.button === 0 && spot.dataset.piece === '@';
      if (hit) tap();
    },
    onclick() {
      if (!hit) tap();
      hit = false;
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      if (!event.repeat) tap();
    },
  });
}

/**
 * @param {BoardStyle} style
 * @param {{kind: string, rules: string}} first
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
    if (onTap) makeTappable(element, () => onTap(cell));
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
    /** @param {BoardPicture} state */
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
