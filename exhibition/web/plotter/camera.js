// This shows the camera's picture. Four clicks set the board's corners, and a button calibrates.

import { Failure, getPicture, post } from '../api.js';
import { button, card, finding, hint, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { fill, html, set, svg, write } from '../dom.js';
import { instruct } from '../notices.js';
import { text } from '../texts.js';

/** @import { PlotterState } from './types.js' */

/** The pattern has one X, one O and one empty cell in every row and column. */
const PATTERN = 'XO..XOO.X';
const NEXT_PIECE = /** @type {Record<string, string>} */ ({ '.': 'X', X: 'O', O: '.' });

/** @param {() => PlotterState} currentState */
export function cameraCard(currentState) {
  let board = PATTERN;
  const picture = html('img', { alt: text('camera.picture') });
  const overlay = svg('svg', { 'aria-hidden': 'true' });
  const frame = html('div', { class: 'camera', hidden: true, onclick: addCorner }, picture, overlay);
  // The field holds the corners, so that they can be typed as well as clicked.
  const field = html('input', {
    'aria-label': text('camera.corners'),
    placeholder: text('camera.corners'),
    oninput: showCorners,
  });
  const [prompt, pattern, result] = [html('p'), html('div', { class: 'thumb' }), html('div', { role: 'status' })];
  const calibrateButton = button('camera.calibrate', () => attempt(calibrate), 'primary');

  const numbers = () => (field.value.match(/-?[\d.]+/g) ?? []).map(Number);

  function showCorners() {
    const all = numbers();
    const points = Array.from({ length: Math.min(all.length >> 1, 4) }, (_, index) =>
      all.slice(2 * index, 2 * index + 2),
    );
    const radius = picture.naturalWidth / 45;
    const pin = (/** @type {number[]} */ [x, y], /** @type {number} */ index) =>
      svg(
        'g',
        {},
        svg('circle', { cx: x, cy: y, r: radius }),
        svg('text', { x, y, 'font-size': 1.3 * radius }, index + 1),
      );
    fill(overlay, svg(points.length === 4 ? 'polygon' : 'polyline', { points: points.join(' ') }), points.map(pin));
    write(prompt, text(`camera.click.${points.length}`));
    calibrateButton.disabled = all.length !== 8;
  }

  /** @param {MouseEvent} event */
  function addCorner(event) {
    const box = picture.getBoundingClientRect();
    const point = [event.clientX - box.left, event.clientY - box.top];
    const before = numbers().length < 8 ? numbers() : [];
    field.value = [...before, ...point.map((along) => Math.round((along * picture.naturalWidth) / box.width))].join(
      ' ',
    );
    showCorners();
  }

  function showPattern() {
    const onTap = (/** @type {number} */ cell) => {
      board = withPiece(board, cell, NEXT_PIECE[board[cell - 1]]);
      keepingFocus(pattern, showPattern);
    };
    fill(pattern, smallBoard(board, { onTap }));
  }

  async function snap() {
    const bytes = await getPicture('camera');
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(bytes);
    await picture.decode();
    set(overlay, { viewBox: `0 0 ${picture.naturalWidth} ${picture.naturalHeight}` });
    frame.hidden = false;
    showCorners();
  }

  async function calibrate() {
    const { table } = currentState(); // The simulator has no hands to lay the pattern out, so the page does.
    if (table) await post('clear', { board });
    try {
      await post('calibrate', { corners: field.value, board });
      await snap();
    } finally {
      if (table) await instruct('clear', { board: table });
    }
    fill(result, finding(true, text('camera.calibrated')));
  }

  /** @param {() => Promise<void>} work */
  function attempt(work) {
    fill(result);
    work().catch((error) => {
      if (!(error instanceof Failure)) throw error;
      fill(result, finding(false, error.message));
    });
  }

  showPattern();
  showCorners();
  attempt(snap);
  return card(
    'camera',
    frame,
    prompt,
    html('div', { class: 'beside' }, pattern, hint(text('camera.pattern'))),
    html(
      'div',
      { class: 'row' },
      field,
      button('camera.snap', () => attempt(snap)),
      calibrateButton,
    ),
    result,
  );
}
