// What pneumatic pliers add to the head.

import { set, svg } from '../dom.js';
import { tile } from './bricks.js';

/** Draws the pump, the valve, their hoses and the cylinder, with the grip point at the origin. */
export function pneumatics() {
  const rod = svg('path', { class: 'piston' });
  const lever = svg('path', { class: 'pawl', d: 'M0 0v-7' });
  return {
    element: svg(
      'g',
      { 'data-pneumatics': '' },
      svg('path', { class: 'hose', d: 'M43 -47C43 -54 54 -54 54 -46M54 -34C54 -22 30 -20 14 -20' }),
      tile('blue', [39, -48, 8, 20], 2),
      svg('path', { class: 'piston', d: 'M43 -28v3H32' }),
      tile('slate', [49, -46, 10, 12], 2),
      svg('g', { transform: 'translate(54 -38)' }, lever),
      rod,
      tile('blue', [-8, -24, 24, 8], 2),
    ),
    /** @param {number} jaws From 0 for shut to 1 for open. */
    work(jaws) {
      set(rod, { d: `M-8 -20h${-10 - 9 * jaws}` });
      set(lever, { transform: `rotate(${jaws < 0.5 ? 35 : -35})` });
    },
  };
}
