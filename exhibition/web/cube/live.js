// This keeps a stage showing the cube that the server runs.

import { get } from '../api.js';

/** @import { CubeState, Frame } from './types.js' */

/** A page that has no event stream gets no frames, and asks for one when none has come for this long. */
const QUIET_MS = 900;

/** @param {ReturnType<typeof import('./stage.js').cubeStage>} stage */
export function followCube(stage) {
  /** @type {Frame | undefined} */
  let latest;
  let [twistMs, heardAt, asking] = [1, -Infinity, false];

  async function askForScene() {
    if (asking) return;
    asking = true;
    const before = latest;
    // The frame of the page says so if the server cannot be reached.
    const scene = await get('scene').catch(() => null);
    if (scene) await stage.learn(scene.pictures);
    asking = false;
    if (!scene?.frame.displays) return;
    if (latest === before) stage.show((latest = scene.frame), twistMs);
    else show();
  }

  function show() {
    if (latest && stage.knows(latest)) stage.show(latest, twistMs);
    else askForScene();
  }

  return {
    /** @param {CubeState} state */
    onState(state) {
      twistMs = state.twist_ms;
      if (performance.now() - heardAt > QUIET_MS) askForScene();
    },
    /** @param {Frame} frame */
    onMotion(frame) {
      [latest, heardAt] = [frame, performance.now()];
      show();
    },
  };
}
