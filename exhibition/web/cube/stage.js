// This shows the cube beside its net. Dragging the cube twists it, and dragging beside it looks round it.

import { html, set } from '../dom.js';
import { text } from '../texts.js';
import { displayPainter } from './displays.js';
import { PLACES, displayAt, plus, twistPushing } from './geometry.js';
import { REACH, drawFace, drawSolid, placeUnder, seen, turned } from './solid.js';

/** @import { Place, Vector } from './geometry.js' */
/** @import { Frame, Twist } from './types.js' */

/** A finger must move this share of a face's width before it twists. */
const TWISTING_DRAG = 0.25;
const DEGREES_FOR_A_FACE = 55;
const LOOKING_KEYS = /** @type {Record<string, Vector>} */ ({
  ArrowLeft: [-0.4, 0],
  ArrowRight: [0.4, 0],
  ArrowUp: [0, 0.4],
  ArrowDown: [0, -0.4],
});

/**
 * Gives a canvas as many pixels as it covers, clears it, and returns its pen.
 * @param {HTMLCanvasElement} canvas
 * @param {number} shape Its height as a share of its width.
 */
function sharpPen(canvas, shape) {
  const width = Math.round(canvas.clientWidth * window.devicePixelRatio);
  if (width > 0 && canvas.width !== width) Object.assign(canvas, { width, height: width * shape });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return Object.assign(pen, { imageSmoothingQuality: 'medium' });
}

/** @type {(pen: CanvasRenderingContext2D, display: (place: Place) => CanvasImageSource) => void} */
function drawNet(pen, display) {
  const side = pen.canvas.width / 8;
  for (const place of PLACES) {
    pen.setTransform(side, 0, 0, side, side * (place.x + 0.5), side * (5.5 - place.y));
    drawFace(pen, place, display(place));
  }
}

/** @param {(twist: Twist) => Promise<boolean> | boolean} [onTwist] It returns whether the twist was taken. */
export function cubeStage(onTwist) {
  const solid = html('canvas', { class: 'solid', role: 'img', 'aria-label': text('cube.solid') });
  const net = html('canvas', { class: 'net', role: 'img', 'aria-label': text('cube.net') });
  const element = html('div', { class: 'cube-stage' }, solid, net);
  const painter = displayPainter(redraw);
  let view = new DOMMatrix().rotateAxisAngle(1, 0, 0, 27).rotateAxisAngle(0, 1, 0, -36);
  /** @type {Frame | undefined} */
  let frame;
  let turn = { began: 0, ms: 1 };
  /** @type {Twist | null} */
  let arrow = null;
  /** @type {Twist | null} The view turns against this twist, so that the half under the finger seems to move. */
  let countered = null;
  /** @type {{from: Vector, place: Place | undefined} | undefined} */
  let drag;
  let drawDue = false;

  function draw() {
    drawDue = false;
    if (!frame) return;
    const { attach, turning } = frame;
    const display = (/** @type {Place} */ place) => painter.canvases[displayAt(attach, place)];
    const time = Math.min((performance.now() - turn.began) / turn.ms, 1);
    const share = window.matchMedia('(prefers-reduced-motion)').matches ? 1 : time * time * (3 - 2 * time);
    const posed = turning && turning === countered ? turned(view, turning, -share) : view;
    drawSolid(sharpPen(solid, 1), { view: posed, displayAt: display, turning, share, arrow });
    drawNet(sharpPen(net, 6 / 8), display);
    set(element, { 'data-attach': attach });
    if (turning && share < 1) redraw();
  }

  function redraw() {
    if (!drawDue) requestAnimationFrame(draw);
    drawDue = true;
  }

  /** @param {Vector} by */
  function look([right, up]) {
    view = new DOMMatrix().rotateAxisAngle(-up, right, 0, DEGREES_FOR_A_FACE * Math.hypot(right, up)).multiply(view);
    redraw();
  }

  /** @param {PointerEvent} event */
  function pointOf({ offsetX, offsetY }) {
    const scale = (2 * REACH) / solid.clientWidth;
    return [scale * offsetX - REACH, REACH - scale * offsetY, 0];
  }

  /** @type {(place: Place, by: Vector) => Promise<void>} */
  async function push(place, by) {
    const likeness = (/** @type {Vector} */ direction) => {
      const [x, y] = seen(view, direction);
      return (x * by[0] + y * by[1]) / Math.hypot(x, y);
    };
    const directions = [place.right, place.up].flatMap((each) => [each, plus([0, 0, 0], each, -1)]);
    const { twist, opposite } = twistPushing(place, directions.sort((a, b) => likeness(b) - likeness(a))[0]);
    countered = opposite ? twist : null;
    if (!(await onTwist?.(twist))) countered = null;
  }

  set(solid, {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (!event.isPrimary) return;
      solid.setPointerCapture(event.pointerId);
      drag = {
        from: pointOf(event),
        place: onTwist && event.button === 0 ? placeUnder(view, pointOf(event)) : undefined,
      };
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      if (!drag || !event.isPrimary) return;
      const by = plus(pointOf(event), drag.from, -1);
      if (!drag.place) {
        drag.from = pointOf(event);
        look(by);
      } else if (Math.hypot(...by) >= TWISTING_DRAG) {
        push(drag.place, by);
        drag = undefined;
      }
    },
    onlostpointercapture: () => (drag = undefined),
  });
  new ResizeObserver(redraw).observe(solid);

  return {
    element,
    learn: painter.learn,
    knows: painter.knows,
    /**
     * @param {Frame} next
     * @param {number} twistMs
     */
    show(next, twistMs) {
      if (frame && countered && next.twists > frame.twists && (frame.turning ?? countered) === countered) {
        view = turned(view, countered, -1);
        countered = null;
      }
      if (next.turning !== frame?.turning || next.twists !== frame.twists)
        turn = { began: performance.now(), ms: twistMs };
      painter.paint((frame = next));
      redraw();
    },
    /** @param {Twist | null} twist */
    pointOut(twist) {
      arrow = twist;
      redraw();
    },
    /** @param {string} key */
    onKey: (key) => key in LOOKING_KEYS && look(LOOKING_KEYS[key]),
  };
}
