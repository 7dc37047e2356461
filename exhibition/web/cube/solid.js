// This draws the cube in three dimensions, by parallel projection, and finds what lies under a finger.

import { AXIS_COLOURS, PLACES, TURNS, along, cross, plus } from './geometry.js';

/** @import { Place, Square, Vector } from './geometry.js' */
/** @import { Twist } from './types.js' */

/** The picture reaches this far from the cube's centre, each way. */
export const REACH = 2;
const CASING = '#10151f';
/** A display has 240 pixels, on a face that is 260 wide. */
const SCREEN = 240 / 260;

/** @type {(view: DOMMatrix, vector: Vector) => Vector} */
export function seen(view, [x, y, z]) {
  const point = view.transformPoint({ x, y, z });
  return [point.x, point.y, point.z];
}

/** @type {(view: DOMMatrix, twist: Twist, share: number) => DOMMatrix} */
export function turned(view, twist, share) {
  const [x, y, z] = along(TURNS[twist].axis);
  return view.rotateAxisAngle(x, y, z, share * TURNS[twist].degrees);
}

/** @type {(view: DOMMatrix, square: Square) => Square & {facing: number}} */
function project(view, square) {
  const [centre, right, up] = [square.centre, square.right, square.up].map((vector) => seen(view, vector));
  return { centre, right, up, facing: cross(right, up)[2] };
}

/**
 * Returns the place that shows at a point of the picture.
 * @param {DOMMatrix} view
 * @param {Vector} point
 */
export const placeUnder = (view, point) =>
  PLACES.find((place) => {
    const { centre, right, up, facing } = project(view, place);
    const offset = plus(point, centre, -1);
    return facing > 0 && [right, up].every((edge) => Math.abs(cross(offset, edge)[2]) <= facing / 2);
  });

/**
 * Draws a face of a module in a square whose sides are 1, about the origin, with y downwards.
 * @param {CanvasRenderingContext2D} pen
 * @param {Place} place
 * @param {CanvasImageSource} display
 */
export function drawFace(pen, place, display) {
  Object.assign(pen, { fillStyle: CASING }).fillRect(-0.504, -0.504, 1.008, 1.008);
  pen.rotate((place.degrees * Math.PI) / 180);
  pen.drawImage(display, -SCREEN / 2, -SCREEN / 2, SCREEN, SCREEN);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {DOMMatrix} view
 * @param {Square} square
 * @param {(facing: number) => void} draw It is called only if the square faces the viewer.
 */
function within(pen, view, square, draw) {
  const { centre, right, up, facing } = project(view, square);
  if (facing <= 0.001) return;
  pen.save();
  pen.transform(right[0], right[1], -up[0], -up[1], centre[0], centre[1]);
  draw(facing);
  pen.restore();
}

/**
 * Draws the axle of each half that turns, with its letter, either those behind the cube or those before it.
 * @type {(pen: CanvasRenderingContext2D, view: DOMMatrix, near: boolean) => void}
 */
function drawAxles(pen, view, near) {
  AXIS_COLOURS.forEach((colour, axis) => {
    const [foot, tip] = [1, 1.85].map((length) => seen(view, along(axis, length)));
    if (tip[2] > 0 !== near) return;
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 0.035, lineCap: 'round' });
    pen.stroke(new Path2D(`M${foot[0]} ${foot[1]}L${tip[0]} ${tip[1]}`));
    pen.save();
    pen.transform(0.01, 0, 0, -0.01, tip[0], tip[1]);
    pen.fill(new Path2D('M-12 0a12 12 0 1024 0a12 12 0 10-24 0'));
    Object.assign(pen, { fillStyle: '#fff', font: 'bold 17px sans-serif', textAlign: 'center' });
    pen.fillText('xyz'[axis], 0, 4.5);
    pen.restore();
  });
}

/**
 * Draws an arrow on each side of the half that a twist would turn.
 * @type {(pen: CanvasRenderingContext2D, view: DOMMatrix, twist: Twist) => void}
 */
function drawArrows(pen, view, twist) {
  const { axis, degrees } = TURNS[twist];
  const arrow = new Path2D('M-.7 -.07H.3V-.22L.72 0L.3 .22V.07H-.7z');
  for (const normal of [1, 2].flatMap((step) => [1, -1].map((length) => along((axis + step) % 3, length)))) {
    const right = cross(along(axis, degrees / 90), normal);
    within(pen, view, { centre: plus(normal, along(axis, 0.5)), right, up: cross(normal, right) }, () => {
      Object.assign(pen, { fillStyle: '#ffc81e', strokeStyle: CASING, lineWidth: 0.03, lineJoin: 'round' });
      pen.fill(arrow);
      pen.stroke(arrow);
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {object} scene
 * @param {DOMMatrix} scene.view
 * @param {(place: Place) => CanvasImageSource} scene.displayAt
 * @param {Twist | null} scene.turning
 * @param {number} scene.share This much of the twist is done.
 * @param {Twist | null} scene.arrow
 */
export function drawSolid(pen, { view, displayAt, turning, share, arrow }) {
  const half = pen.canvas.width / 2;
  pen.setTransform(half / REACH, 0, 0, -half / REACH, half, half);
  drawAxles(pen, view, false);
  const axis = turning ? TURNS[turning].axis : 0;
  // Each half is convex, so it is enough to draw the further one first.
  for (const side of seen(view, along(axis))[2] > 0 ? [-1, 1] : [1, -1]) {
    const posed = turning && side > 0 ? turned(view, turning, share) : view;
    const cut = { centre: [0, 0, 0], right: along((axis + 1) % 3, -side), up: along((axis + 2) % 3) };
    within(pen, posed, cut, () => Object.assign(pen, { fillStyle: '#2b3446' }).fillRect(-0.99, -0.99, 1.98, 1.98));
    for (const place of PLACES.filter(({ centre }) => centre[axis] * side > 0)) {
      within(pen, posed, place, (facing) => {
        drawFace(pen, place, displayAt(place));
        Object.assign(pen, { fillStyle: CASING, globalAlpha: 0.4 * (1 - facing) ** 2 }).fillRect(-0.5, -0.5, 1, 1);
      });
    }
  }
  drawAxles(pen, view, true);
  if (arrow && !turning) drawArrows(pen, view, arrow);
}
