// The attract loop: while nobody plays, the drawing shows example games. The robot itself stays still.

import { settings } from '../api.js';
import { withPiece } from '../desk.js';
import { EMPTY_BOARD, html, set, write } from '../dom.js';
import { text } from '../texts.js';
import { piecesOn } from './drawing.js';

/** @import { Geometry, Piece, Point, Pose } from './types.js' */
/** @typedef {{pose: Pose, pieces: Piece[]}} Frame */

/** The cells of each game in the order of play. X starts. */
const GAMES = ['25819734', '1259734', '152374689'];
const FRAME_MS = 50;
const MM_PER_FRAME = 9;
/** Between the games the true table is shown for this many frames. */
const REST_FRAMES = 120;

/**
 * Yields the frames of the games for ever, and null while the true table is to be shown.
 * @param {Geometry} geometry
 * @returns {Generator<Frame | null, never>}
 */
function* exampleFrames(geometry) {
  let board = EMPTY_BOARD;
  let head = geometry.neutral;

  /** @param {number} count */
  function* hold(count, holding = false) {
    const pieces = [...piecesOn(geometry, board), ...(holding ? [] : [{ ...geometry.platform, piece: 'O' }])];
    const pose = { ...head, jaws: holding ? 0 : 1, lamp: false, holding, looked: [] };
    for (let frame = 0; frame < count; frame++) yield { pose, pieces };
  }
  /** @param {Point} to */
  function* travel(to, holding = false) {
    for (let left = Math.ceil(Math.hypot(to.x - head.x, to.y - head.y) / MM_PER_FRAME); left > 0; left--) {
      head = { x: head.x + (to.x - head.x) / left, y: head.y + (to.y - head.y) / left };
      yield* hold(1, holding);
    }
    yield* hold(6, holding);
  }

  for (let game = 0; ; game++) {
    for (let frame = 0; frame < REST_FRAMES; frame++) yield null;
    board = EMPTY_BOARD;
    for (const [turn, cell] of [...GAMES[game % GAMES.length]].map(Number).entries()) {
      const isRobots = turn % 2 === 1;
      yield* hold(16);
      if (isRobots) yield* travel(geometry.platform);
      if (isRobots) yield* travel(geometry.cells[cell - 1], true);
      board = withPiece(board, cell, isRobots ? 'O' : 'X');
      if (isRobots) yield* travel(geometry.neutral);
    }
    yield* hold(50);
  }
}

/**
 * The loop starts by itself, unless this browser has switched it off or asks for less motion.
 * @param {Geometry} geometry
 * @param {(frame: Frame | null) => void} show Gets null when the true table is to be shown again.
 */
export function attractLoop(geometry, show) {
  const ribbon = html('p', { class: 'ribbon', hidden: true }, text('attract.example'));
  const toggle = html('button', { class: 'quiet', hidden: true });
  let invited = false;
  let timer = 0;

  const wanted = () =>
    settings.attract ? settings.attract === 'yes' : !window.matchMedia('(prefers-reduced-motion: reduce)').matches;

  /** @param {Frame | null} frame */
  function showFrame(frame) {
    if (frame || !ribbon.hidden) show(frame);
    ribbon.hidden = !frame;
  }

  function restart(atOnce = false) {
    clearInterval(timer);
    showFrame(null);
    write(set(toggle, { hidden: !invited }), text(wanted() ? 'attract.stop' : 'attract.start'));
    if (!invited || !wanted()) return;
    const frames = exampleFrames(geometry);
    for (let frame = 0; atOnce && frame < REST_FRAMES; frame++) frames.next();
    timer = window.setInterval(() => showFrame(frames.next().value), FRAME_MS);
  }

  toggle.addEventListener('click', () => {
    settings.attract = wanted() ? 'no' : 'yes';
    restart(true);
  });

  return {
    ribbon,
    toggle,
    /** @param {boolean} now Whether the page is inviting the next visitor. */
    invite(now) {
      if (now === invited) return;
      invited = now;
      restart();
    },
  };
}
