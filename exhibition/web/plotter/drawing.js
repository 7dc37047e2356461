// The plotter from above, built to the config's geometry.

import { CELLS, fill, mark, set, svg, whenChanged, write } from '../dom.js';
import { text } from '../texts.js';
import { polarArm } from './arm.js';
import { STUD, at, brick, gear, label, playingPiece, studPattern, tile } from './bricks.js';
import { pneumatics } from './pneumatics.js';
import { ratchet } from './ratchet.js';

/** @import { Axis, Geometry, Piece, Point, Pose } from './types.js' */

/** The baseplate reaches this far beyond the end stops. */
const BORDER = 48;
/** The trolley's beam runs this far behind the grip point, so that the pliers can be seen. */
const BEAM = -44;
/** Between reports the head glides, and covers about two thirds of the way in this time. */
const GLIDE_MS = 45;
const LINES = ['123', '456', '789', '147', '258', '369', '159', '357'].map((line) => [...line].map(Number));

/** @param {Point} point */
const railMark = ({ x, y }) => svg('circle', { class: 'peg', cx: x, cy: y, r: 3.2 });

/**
 * Pieces in the middle of their cells.
 * @param {Geometry} geometry
 * @param {string} board
 * @returns {Piece[]}
 */
export const piecesOn = (geometry, board) =>
  geometry.cells
    .map((centre, index) => ({ ...centre, piece: board[index] }))
    .filter(({ piece }) => 'XO'.includes(piece));

export const dropFocus = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();

/** @param {Geometry} geometry */
const cellSize = ({ cells }) => ({ x: Math.abs(cells[1].x - cells[0].x), y: Math.abs(cells[3].y - cells[0].y) });

/** @param {Geometry} geometry */
function grid(geometry) {
  const { cells } = geometry;
  const size = cellSize(geometry);
  const left = Math.min(cells[0].x, cells[8].x) - size.x / 2;
  const top = Math.min(cells[0].y, cells[8].y) - size.y / 2;
  return [
    ...[1, 2].map((line) => tile('black', [left + line * size.x - 2, top, 4, 3 * size.y], 0.7)),
    ...[1, 2].map((line) => tile('black', [left, top + line * size.y - 2, 3 * size.x, 4], 0.7)),
  ];
}

/**
 * The smallest rectangle that leaves room for a piece at each of these places.
 * @param {{x: number, y: number}[]} places
 */
function fenceRound(places) {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - 21, Math.min(...ys) - 21];
  return { x, y, width: Math.max(...xs) + 21 - x, height: Math.max(...ys) + 21 - y };
}

/**
 * Whether a piece at `place` would reach into the rectangle.
 * @param {{x: number, y: number}} place
 * @param {{x: number, y: number, width: number, height: number}} area
 */
const reaches = (place, { x, y, width, height }) =>
  place.x + 16 > x && place.x - 16 < x + width && place.y + 16 > y && place.y - 16 < y + height;

/**
 * A fence round the references, so that they are not taken for a part of the board. If it would take in a cell or the
 * platform, each reference gets its own.
 * @param {Geometry} geometry
 */
function references({ robot_reference: robot, visitor_reference: visitor, empty_reference: bare, cells, platform }) {
  const all = fenceRound([robot, visitor, bare]);
  const scattered = [platform, ...cells].some((place) => reaches(place, all));
  const fences = scattered ? [robot, visitor, bare].map((place) => fenceRound([place])) : [all];
  return [
    ...fences.map((fence) => svg('rect', { class: 'fence', ...fence, rx: 5 })),
    svg('g', { class: 'reference', transform: at(robot) }, playingPiece('O', 1)),
    svg('g', { class: 'reference', transform: at(visitor) }, playingPiece('X', 1)),
    svg('rect', { class: 'bare', x: bare.x - 16, y: bare.y - 16, width: 32, height: 32, rx: 2 }),
    ...fences.map(({ x, y, width, height }) =>
      label(text('plotter.references'), { x: x + width / 2, y: y + height + 6 }),
    ),
  ];
}

/**
 * The robot's name in plates, if there is room for it above the board.
 * @param {Geometry} geometry
 */
function sign(geometry) {
  const { cells, platform } = geometry;
  const y = STUD * Math.floor((Math.min(cells[0].y, cells[8].y) - cellSize(geometry).y / 2) / STUD) - 7 * STUD;
  const left = STUD * Math.round(cells[1].x / STUD - 8.5);
  const area = { x: left - STUD, y, width: 17 * STUD, height: 5 * STUD };
  const fixed = [geometry.robot_reference, geometry.visitor_reference, geometry.empty_reference];
  if (y < 0 || platform.x > left - 32 || fixed.some((place) => reaches(place, area))) return [];
  return ['red', 'yellow', 'blue'].flatMap((colour, letter) => {
    const x = left + 6 * STUD * letter - STUD;
    return [brick(colour, [x + 2 * STUD, y + STUD, STUD, 4 * STUD]), brick(colour, [x, y, 5 * STUD, STUD])];
  });
}

/**
 * The baseplate. An arm's pivot and places may lie to the left of the origin, or above it.
 * @param {Geometry} geometry
 * @returns {[x: number, y: number, width: number, height: number]}
 */
function plate(geometry) {
  const { pivot, neutral, platform, cells, robot_reference, visitor_reference, empty_reference } = geometry;
  const places = pivot ? [pivot, neutral, platform, ...cells, robot_reference, visitor_reference, empty_reference] : [];
  const left = Math.min(0, ...places.map(({ x }) => x)) - BORDER;
  const top = Math.min(0, ...places.map(({ y }) => y)) - BORDER;
  return [left, top, geometry.x_axis.length_mm + BORDER - left, geometry.y_axis.length_mm + BORDER - top];
}

/** @param {Geometry} geometry */
function fixedParts(geometry) {
  const { x_axis: across, y_axis: down, platform } = geometry;
  const height = down.length_mm + 2 * BORDER;
  const rail = (/** @type {number} */ x) => [
    tile('slate', [x, -BORDER + STUD / 2, 2 * STUD, height - STUD], 2),
    svg('path', { class: 'belt', d: `M${x + STUD} ${-BORDER + STUD}v${height - 3 * STUD}` }),
    brick('red', [x - STUD / 2, height - BORDER - 2.5 * STUD, 3 * STUD, 2 * STUD], 2.5),
  ];
  return svg(
    'g',
    { 'aria-hidden': 'true' },
    brick('baseplate', plate(geometry), 0),
    geometry.pivot ? [] : [...rail(-40), ...rail(across.length_mm + 24)],
    down.marks_mm.length > 0 ? tile('black', [-24, 0, STUD, down.length_mm], 1.5) : [],
    down.marks_mm.map((y) => railMark({ x: -20, y })),
    grid(geometry),
    (geometry.guide_tiles ?? []).map(({ x, y }) =>
      svg('g', { 'data-guide-tile': '' }, tile('white', [x - 8, y - 8, 16, 16], 0.7)),
    ),
    tile('red', [platform.x - 24, platform.y - 18, 48, 36], 3),
    label(text('plotter.platform'), { x: platform.x, y: platform.y + 27 }),
    references(geometry),
    geometry.guide_tiles?.length ? [] : sign(geometry),
  );
}

/**
 * The robot's computer, beyond the head's reach.
 * @param {Geometry} geometry
 */
function computer({ x_axis: across, y_axis: down }) {
  const screen = svg('text', { class: 'lcd-text', x: 56, y: 20.5 });
  const body = svg(
    'g',
    { transform: at({ x: across.length_mm - 168, y: down.length_mm }), 'aria-hidden': 'true' },
    svg('path', { class: 'cable', d: `M112 14C150 14 150 34 188 36M0 26C-60 26-80 38 ${144 - across.length_mm} 36` }),
    tile('yellow', [0, 0, 112, 40], 3.5),
    brick('yellow', [0, 0, 16, 40], 0),
    brick('yellow', [96, 0, 16, 40], 0),
    svg('rect', { class: 'lcd', x: 32, y: 9, width: 48, height: 22, rx: 2.5 }),
    screen,
    svg('circle', { class: 'plastic red', cx: 24, cy: 20, r: 4.2 }),
    svg('circle', { class: 'plastic green', cx: 88, cy: 20, r: 4.2 }),
  );
  return { body, screen };
}

/**
 * The wheel that drives an axis.
 * @param {Axis} axis
 * @param {number} radius
 */
function driveWheel({ step_mm: step }, radius) {
  if (step) return ratchet(step);
  const element = gear(radius);
  return { element, turn: (/** @type {number} */ mm) => set(element, { transform: `rotate(${4 * mm})` }) };
}

/**
 * The trolley that carries the head between two rails.
 * @param {Axis} across
 * @param {Element} head
 * @param {Element} wheel
 */
function gantry(across, head, wheel) {
  const element = svg(
    'g',
    { 'aria-hidden': 'true', class: 'trolley' },
    tile('green', [-40, BEAM + 2, across.length_mm + 80, 16], 7),
    svg('path', { class: 'belt', d: `M-24 ${BEAM + 14}h${across.length_mm + 48}` }),
    across.marks_mm.map((x) => railMark({ x, y: BEAM + 7 })),
    brick('yellow', [-44, BEAM - 2, 24, 40], 4),
    across.marks_mm.length > 0 ? [tile('white', [-34, -6, 10, 12], 2), tile('red', [-24, -2, 3, 4], 0)] : [],
    svg('g', { transform: at({ x: -32, y: BEAM + 18 }) }, wheel),
    brick('yellow', [across.length_mm + 20, BEAM - 2, 24, 40], 4),
    head,
  );
  return {
    element,
    /** @param {Point} grip */
    place({ x, y }) {
      set(element, { transform: at({ x: 0, y }) });
      set(head, { transform: at({ x, y: 0 }) });
      return [x, y];
    },
  };
}

/** @param {Geometry} geometry */
function movingParts({ x_axis: across, y_axis: down, sensor_offset: offset, pneumatic, pivot }) {
  const sensor = pivot ? { x: -offset.y, y: offset.x } : offset;
  const wheels = [driveWheel(across, 7), driveWheel(down, 6)];
  const air = pneumatic ? pneumatics() : null;
  const lamp = svg('circle', { class: 'lamp', transform: at(sensor), r: 24, fill: 'url(#glow)' });
  const held = playingPiece('O', 6);
  const jaw = svg('g', {}, tile('red', [-22, BEAM + 20, 6, -BEAM - 8], 4), tile('black', [-18, -6, 3, 14], 0));
  const head = svg(
    'g',
    { class: 'head' },
    lamp,
    held,
    jaw,
    tile('red', [16, BEAM + 20, 6, -BEAM - 8], 4),
    tile('black', [15, -6, 3, 14], 0),
    svg('path', { class: 'arm', fill: 'none', d: `M20 -12V${sensor.y - 12}H${sensor.x}` }),
    svg('g', { transform: at(sensor) }, tile('blue', [-6, -18, 12, 24], 4), svg('circle', { class: 'lens', r: 3.2 })),
    brick('yellow', [-32, BEAM - 2, 64, 24], 5),
    tile('slate', [-10, BEAM + 2, 34, 16], 1),
    svg('g', { transform: at({ x: -19, y: BEAM + 10 }) }, wheels[0].element),
    svg('circle', { class: 'axle-end', cx: 0, cy: BEAM + 10, r: 3 }),
    svg('circle', { class: 'axle-end', cx: 14, cy: BEAM + 10, r: 3 }),
    air?.element ?? [],
  );
  const carrier = pivot ? polarArm(pivot, head, wheels[1].element) : gantry(across, head, wheels[1].element);
  return {
    trolley: carrier.element,
    /** @param {Pose} pose */
    place(pose) {
      set(carrier.element, { 'data-lamp': pose.lamp });
      set(jaw, { transform: at({ x: -9 * pose.jaws, y: 0 }) });
      set(held, { visibility: pose.holding ? 'visible' : 'hidden' });
      carrier.place(pose).forEach((mm, index) => wheels[index].turn(mm));
      air?.work(pose.jaws);
    },
  };
}

/**
 * @typedef {object} Marks
 * @property {number[]} [looked] Lit up, as they are read.
 * @property {number | null} [target] Where the robot's piece is going.
 * @property {number[]} [questioned] What the referee or the sensor objects to.
 * @property {string | null} [wanted] The board as it should be, for the questioned cells.
 * @property {string} [board] For the winning line.
 */

/**
 * @param {Geometry} geometry
 * @param {Marks} marks
 */
function overlays(geometry, { questioned = [], wanted = null, board = '' }) {
  const size = cellSize(geometry);
  const flag = (/** @type {number} */ cell) => {
    const piece = wanted?.[cell - 1];
    return svg(
      'g',
      { class: 'question', transform: at(geometry.cells[cell - 1]), 'data-questioned': cell },
      svg('rect', { x: 5 - size.x / 2, y: 5 - size.y / 2, width: size.x - 10, height: size.y - 10, rx: 5 }),
      piece && piece !== '.' && board[cell - 1] === '.' && svg('g', { class: 'ghost' }, mark(piece, 8.5)),
      svg('circle', { cx: size.x / 2 - 9, cy: 9 - size.y / 2, r: 7.5 }),
      svg('text', { x: size.x / 2 - 9, y: 9 - size.y / 2 }, wanted ? '!' : '?'),
    );
  };
  const won = LINES.filter((line) => ['XXX', 'OOO'].includes(line.map((cell) => board[cell - 1]).join('')));
  const stroke = (/** @type {number[]} */ line) => {
    const [from, to] = [geometry.cells[line[0] - 1], geometry.cells[line[2] - 1]];
    return svg('path', { class: 'winning-line', d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  };
  return { above: questioned.map(flag), below: questioned.length === 0 ? won.map(stroke) : [] };
}

/**
 * @param {Geometry} geometry
 * @param {(cell: number) => void} [onTap] Makes the cells buttons.
 */
export function plotterDrawing(geometry, onTap) {
  const size = cellSize(geometry);
  const cells = CELLS.map((cell) => {
    const square = svg(
      'g',
      { class: 'cell', transform: at(geometry.cells[cell - 1]), 'data-cell': cell, role: onTap ? 'button' : 'img' },
      svg('rect', { x: 4 - size.x / 2, y: 4 - size.y / 2, width: size.x - 8, height: size.y - 8, rx: 3 }),
      svg('circle', { class: 'aim', r: 13 }),
      svg('text', { x: 11 - size.x / 2, y: 12 - size.y / 2 }, cell),
    );
    if (!onTap) return square;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      event.stopPropagation();
      onTap(cell);
    };
    // After a tap nothing has the focus, so that Enter means Run and not the button that was pressed last.
    return set(square, {
      tabindex: 0,
      onclick() {
        dropFocus();
        onTap(cell);
      },
      onkeydown,
      onmousedown: (event) => event.preventDefault(),
    });
  });
  const [below, pieces, above] = [1, 2, 3].map(() => svg('g', { class: 'layer', 'aria-hidden': 'true' }));
  const { body, screen } = computer(geometry);
  const { trolley, place } = movingParts(geometry);
  const glow = svg('radialGradient', { id: 'glow' }, svg('stop', { offset: 0.25 }), svg('stop', { offset: 1 }));
  const viewBox = plate(geometry).join(' ');
  const element = svg('svg', { class: 'plotter', viewBox, role: 'group', 'aria-label': text('plotter.picture') });
  fill(element, svg('defs', {}, studPattern(), glow), fixedParts(geometry), body, cells, below, pieces, trolley, above);

  /** @type {Pose} */
  let shown = { ...geometry.neutral, jaws: 1, lamp: false, holding: false, looked: [] };
  let goal = shown;
  let frame = 0;
  place(shown);

  /** @param {number} since */
  function glide(since) {
    frame = requestAnimationFrame((now) => {
      const share = 1 - Math.exp(-Math.max(now - since, 1) / GLIDE_MS);
      const towards = (/** @type {'x' | 'y' | 'jaws'} */ key) => shown[key] + share * (goal[key] - shown[key]);
      const arrived = Math.hypot(goal.x - shown.x, goal.y - shown.y, 10 * (goal.jaws - shown.jaws)) < 0.1;
      shown = arrived ? goal : { ...goal, x: towards('x'), y: towards('y'), jaws: towards('jaws') };
      place(shown);
      frame = 0;
      if (!arrived) glide(now);
    });
  }

  const showOverlays = whenChanged((/** @type {Marks} */ marks) => {
    const parts = overlays(geometry, marks);
    fill(above, parts.above);
    fill(below, parts.below);
  });

  return {
    element,
    /** @param {Pose} pose */
    moveTo(pose) {
      goal = pose;
      if (frame === 0) glide(performance.now());
    },
    showPieces: whenChanged((/** @type {Piece[]} */ lying) => {
      fill(
        pieces,
        lying.map((piece) => svg('g', { transform: at(piece), 'data-piece': piece.piece }, playingPiece(piece.piece))),
      );
    }),
    /** @param {Marks} marks */
    showMarks({ looked = [], target, ...rest }) {
      cells.forEach((square, index) => {
        const holds = text(`piece.${rest.board?.[index] ?? '?'}`);
        set(square, { 'aria-label': text('cells.holds', { cell: index + 1, piece: holds }) });
        set(square, { 'data-looked': looked.includes(index + 1), 'data-target': target === index + 1 });
      });
      showOverlays(rest);
    },
    /** @param {string} words A few letters for the computer's screen. */
    display: (words) => write(screen, words),
  };
}
