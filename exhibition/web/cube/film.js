// A film is a game that the server has played again. The Replay view and the Workshop both show one.

/** @import { Film, Frame } from './types.js' */

export const BEAT_MS = 20;
const KEPT_LINES = 40;

/**
 * Returns the frames with all their displays and printed lines, because the server sends only what is new.
 * @param {Film} film
 */
export function wholeFrames({ frames }) {
  let { displays } = frames[0];
  /** @type {string[]} */
  let printed = [];
  return frames.map((frame) => {
    displays = { ...displays, ...frame.displays };
    printed = [...printed, ...frame.printed].slice(-KEPT_LINES);
    return { ...frame, displays, printed };
  });
}

/** @type {(frames: Frame[], beat: number) => Frame} */
export const frameAt = (frames, beat) => frames.filter((frame) => frame.beat <= beat).at(-1) ?? frames[0];

/**
 * Tells `advance` how many beats have passed, before each repaint, until `element` has left the page.
 * @param {Element} element
 * @param {(beats: number) => void} advance
 */
export function runClock(element, advance) {
  const LONGEST_STEP_MS = 250; // A tab that was hidden goes on where it was.
  let before = performance.now();
  function step() {
    if (!element.isConnected) return;
    const now = performance.now();
    advance(Math.min(now - before, LONGEST_STEP_MS) / BEAT_MS);
    before = now;
    requestAnimationFrame(step);
  }
  requestAnimationFrame(step);
}
