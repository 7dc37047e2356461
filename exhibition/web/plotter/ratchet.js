// The drive of a plotter with stepping motors.

import { set, svg } from '../dom.js';

/**
 * Draws a wheel of four knobs with its pawl, centred on the origin. `turn` gives it a quarter turn for each step.
 * @param {number} stepMm
 */
export function ratchet(stepMm) {
  const knobs = [0, 90, 180, 270].map((angle) =>
    svg('path', { class: 'knob', d: 'M0 0h5.5', transform: `rotate(${angle})` }),
  );
  const wheel = svg('g', {}, knobs, svg('circle', { class: 'axle-end', r: 1.8 }));
  const pawl = svg('path', { class: 'pawl', d: 'M0 0v8' });
  return {
    element: svg(
      'g',
      { 'data-ratchet': '' },
      svg('circle', { class: 'plastic black', r: 8.5 }),
      wheel,
      svg('g', { transform: 'translate(0 -13)' }, pawl, svg('circle', { class: 'axle-end', r: 2 })),
    ),
    /** @param {number} mm */
    turn(mm) {
      const steps = mm / stepMm;
      set(wheel, { transform: `rotate(${45 + 90 * steps})` });
      set(pawl, { transform: `rotate(${-35 * Math.sin(Math.PI * steps) ** 2})` });
    },
  };
}
