// The polar arm, which turns about its pivot and extends.

import { set, svg } from '../dom.js';
import { at, brick, gear } from './bricks.js';

/** @import { Point } from './types.js' */

/** The fixed beam is this long, and the slide runs in it. */
const SLEEVE = 64;
/** The slide ends this far behind the grip point, where the head begins. */
const NECK = 30;

/**
 * Draws the turntable and the arm. `head` is drawn as if the arm pointed down, and so is `wheel`, the slide's drive.
 * @param {Point} pivot
 * @param {Element} head
 * @param {Element} wheel
 */
export function polarArm(pivot, head, wheel) {
  const slide = svg('rect', { class: 'plastic green', x: -7, width: 14 });
  const rack = svg('path', { class: 'belt' });
  const turning = svg(
    'g',
    {},
    gear(30),
    slide,
    rack,
    brick('yellow', [-16, -32, 32, SLEEVE + 16], 7),
    svg('circle', { class: 'axle-end', r: 4 }),
    svg('g', { transform: at({ x: 0, y: SLEEVE / 2 }) }, wheel),
    head,
  );
  return {
    element: svg(
      'g',
      { 'aria-hidden': 'true', class: 'trolley', 'data-arm': '', transform: at(pivot) },
      brick('black', [-40, -40, 80, 80], 2),
      turning,
    ),
    /**
     * Returns the arm's angle and its reach.
     * @param {Point} grip
     */
    place({ x, y }) {
      const reach = Math.hypot(x - pivot.x, y - pivot.y);
      const degrees = (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI;
      const length = Math.max(reach - NECK, 0);
      set(turning, { transform: `rotate(${degrees - 90})` });
      set(slide, { height: length });
      set(rack, { d: `M0 ${length}V0` });
      set(head, { transform: at({ x: 0, y: reach }) });
      return [degrees, reach];
    },
  };
}
