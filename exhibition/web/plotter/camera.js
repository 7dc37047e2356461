// This sets the camera up. One button finds the board and shows what was found, and a second saves that. If the board
// is not found, four clicks give its corners.

import { Failure, getPicture, post } from '../api.js';
import { button, card, finding, hint, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { fill, html, set, svg, write } from '../dom.js';
import { text } from '../texts.js';
import { cornerMarks, placeMark, pointsOf } from './camera-marks.js';

/**
 * The server's answer to `calibration/try`.
 * @typedef {object} Trial
 * @property {number} trial
 * @property {string} corners
 * @property {boolean} corners_in_config
 * @property {boolean} mirrored
 * @property {number} quarter_turns
 * @property {string | null} tied_by
 * @property {import('./camera-marks.js').Place[]} places
 * @property {string} picture
 */

/** The pattern differs from each of its turned and mirrored forms, and so shows which way round the picture is. */
const PATTERN = 'XXOO..X.O';
const NEXT_PIECE = /** @type {Record<string, string>} */ ({ '.': 'X', X: 'O', O: '.' });

/** @param {Trial} trial */
function remarksOn(trial) {
  const platformHidden = trial.places.some(({ name, holds }) => name === 'platform' && holds === '?');
  const remarks = {
    'camera.mirrored': trial.mirrored,
    'camera.turned': trial.quarter_turns > 0,
    'camera.tied.pattern': trial.tied_by === 'pattern',
    'camera.tied.nothing': trial.tied_by === null,
    'camera.platform.hidden': platformHidden,
    'camera.corners.config': trial.corners_in_config,
  };
  return Object.entries(remarks).flatMap(([key, holds]) => (holds ? hint(text(key, { corners: trial.corners })) : []));
}

export function cameraCard() {
  let board = PATTERN;
  let busy = false;
  /** @type {Trial | null} */
  let trial = null;
  const picture = html('img', { alt: text('camera.picture') });
  const overlay = svg('svg', { 'aria-hidden': 'true' });
  const frame = html('div', { class: 'camera', hidden: true, onclick: addCorner }, picture, overlay);
  // The field holds the corners, so that they can be typed as well as clicked.
  const field = html('input', {
    'aria-label': text('camera.corners'),
    placeholder: text('camera.corners'),
    oninput: showCorners,
  });
  const [prompt, pattern, result] = [hint(''), html('div', { class: 'thumb' }), html('div', { role: 'status' })];
  const calibrateButton = button('camera.calibrate', () => attempt(calibrate), 'primary');
  const saveButton = button('camera.save', () => attempt(save), 'primary');
  const byHand = html('details', { ontoggle: showCorners }, html('summary', {}, text('camera.by_hand')), prompt, field);

  /** Drops what was found, which no longer fits what the card shows. */
  function forget() {
    trial = null;
    saveButton.hidden = true;
    fill(result);
    const points = byHand.open ? pointsOf(field.value).slice(0, 4) : [];
    fill(overlay, cornerMarks(points, picture.naturalWidth));
  }

  function showCorners() {
    forget();
    frame.classList.toggle('picking', byHand.open);
    write(prompt, text(`camera.click.${Math.min(pointsOf(field.value).length, 4)}`));
  }

  /** @param {MouseEvent} event */
  function addCorner(event) {
    if (!byHand.open || busy) return;
    const box = picture.getBoundingClientRect();
    const point = [event.clientX - box.left, event.clientY - box.top];
    const before = pointsOf(field.value);
    const inPixels = point.map((along) => Math.round((along * picture.naturalWidth) / box.width));
    field.value = [...(before.length < 4 ? before.flat() : []), ...inPixels].join(' ');
    showCorners();
  }

  function showPattern() {
    const onTap = (/** @type {number} */ cell) => {
      if (busy) return;
      board = withPiece(board, cell, NEXT_PIECE[board[cell - 1]]);
      keepingFocus(pattern, showPattern);
      forget();
    };
    fill(pattern, smallBoard(board, { onTap }));
  }

  /** @param {Blob} bytes */
  async function showPicture(bytes) {
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(bytes);
    await picture.decode();
    set(overlay, { viewBox: `0 0 ${picture.naturalWidth} ${picture.naturalHeight}` });
    frame.hidden = false;
  }

  async function snap() {
    await showPicture(await getPicture('camera'));
    showCorners();
  }

  async function calibrate() {
    forget();
    fill(result, hint(text('camera.looking')));
    const corners = byHand.open && field.value.trim() ? field.value : null;
    /** @type {Trial} */
    const found = await post('calibration/try', { board, corners, lay_out: true });
    await showPicture(new Blob([Uint8Array.from(atob(found.picture), (letter) => letter.charCodeAt(0))]));
    trial = found;
    fill(overlay, found.places.map(placeMark));
    fill(result, finding(true, text('camera.found')), remarksOn(found));
    saveButton.hidden = false;
  }

  async function save() {
    const shown = trial;
    if (!shown) return;
    await post('calibration/keep', { trial: shown.trial });
    trial = null;
    saveButton.hidden = true;
    fill(result, finding(true, text('camera.calibrated')), remarksOn(shown));
  }

  /**
   * Does one thing at a time, so that a double click counts once.
   * @param {() => Promise<void>} work
   */
  async function attempt(work) {
    if (busy) return;
    busy = true;
    set(calibrateButton, { 'aria-disabled': 'true' });
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(result, finding(false, error.message), work === calibrate && hint(text('camera.unchanged')));
    } finally {
      busy = false;
      set(calibrateButton, { 'aria-disabled': null });
    }
  }

  showPattern();
  showCorners();
  attempt(snap);
  return card(
    'camera',
    frame,
    html('div', { class: 'beside' }, pattern, hint(text('camera.pattern'))),
    html(
      'div',
      { class: 'row' },
      calibrateButton,
      button('camera.snap', () => attempt(snap)),
      saveButton,
    ),
    result,
    byHand,
  );
}
