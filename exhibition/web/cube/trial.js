// This is a pupil's own cube. The server plays the draft with all the twists so far, and sends the next few seconds.

import { Failure, post } from '../api.js';
import { finding, hint } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { text } from '../texts.js';
import { counterPanel, twistButtons } from './controls.js';
import { BEAT_MS, frameAt, runClock, wholeFrames } from './film.js';
import { cubeStage } from './stage.js';

/** @import { Film, Frame, Twist } from './types.js' */
/** @typedef {import('../workshop/editor.js').Draft} Draft */

const FILMED_BEATS = 500;
/** The next film is asked for this long before the present one ends. */
const AHEAD_BEATS = 100;
const LAST_BEAT = 15_000;

/** @param {(draft: Draft, line: number | null) => void} markLine */
export function trialCube(markLine) {
  /** @type {{draft: Draft, seed: number, twists: {beat: number, twist: Twist}[], over: boolean} | undefined} */
  let trial;
  /** @type {Film | undefined} */
  let film;
  /** @type {Frame | undefined} */
  let shown;
  /** @type {AbortController | undefined} */
  let asking;
  /** The clock stands still at `until`, the last beat whose frames are known. */
  let [beat, until] = [0, 0];

  const stage = cubeStage(twist);
  const buttons = twistButtons(twist, stage.pointOut);
  const counters = counterPanel();
  const report = html('div', { class: 'stack', role: 'status' });
  const printed = html('pre', { class: 'printed', hidden: true });
  const element = html('div', { class: 'stack' }, stage.element, buttons.element, report, counters.element, printed);

  const tell = whenChanged((/** @type {Pick<Frame, 'problems' | 'outcome'> & {note: string}} */ news) => {
    const { problems, outcome, note } = news;
    const verdict = outcome && finding(outcome !== 'robot', text(`cube.outcome.${outcome}`));
    fill(report, verdict, ...problems.map(({ message }) => finding(false, message)), note !== '' && hint(note));
    if (trial) markLine(trial.draft, problems[0]?.line ?? null);
  });

  const showPrinted = whenChanged((/** @type {string[]} */ lines) => {
    Object.assign(printed, { hidden: lines.length === 0, textContent: lines.join('\n') });
    printed.scrollTop = printed.scrollHeight;
  });

  async function askForFilm() {
    if (!trial) return;
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const { draft, seed, twists } = trial;
    const [from, to] = [Math.floor(beat), Math.min(Math.floor(beat) + FILMED_BEATS, LAST_BEAT)];
    try {
      /** @type {Film} */
      const reply = await post(
        'workshop/cube/film',
        { name: draft.name, text: draft.text, seed, twists, from, to },
        signal,
      );
      await stage.learn(reply.pictures);
      if (signal.aborted) return;
      if (reply.frames.length > 0) film = { ...reply, frames: wholeFrames(reply) };
      const last = reply.frames.at(-1);
      const allStopped = last?.problems.flatMap((problem) => problem.modules).length === 8;
      trial.over = reply.cut || allStopped || Boolean(last?.outcome) || to === LAST_BEAT;
      until = Math.max(reply.beats, beat);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Failure)) throw error;
      trial = undefined;
      tell({ problems: [{ ...error, message: error.message, line: null, modules: [] }], outcome: null, note: '' });
    }
    asking = undefined;
  }

  /** @param {Twist} name */
  function twist(name) {
    if (!trial || !film || shown?.outcome) return false;
    const free = (trial.twists.at(-1)?.beat ?? -Infinity) + film.twist_beats;
    const at = Math.max(Math.ceil(beat), free);
    if (at >= LAST_BEAT || at > beat + AHEAD_BEATS) return false;
    trial.twists.push({ beat: at, twist: name });
    until = Math.min(until, at);
    askForFilm();
    return true;
  }

  runClock(element, (beats) => {
    if (!trial || !film) return;
    beat = Math.min(beat + beats, until);
    if (!asking && !trial.over && beat > until - AHEAD_BEATS) askForFilm();
    const frame = frameAt(film.frames, beat);
    const ended = !asking && trial.over && beat === until && !frame.outcome && frame.problems.length === 0;
    tell({ problems: frame.problems, outcome: frame.outcome, note: ended ? text('cube.trial.ended') : '' });
    if (frame === shown) return;
    stage.show((shown = frame), film.twist_beats * BEAT_MS);
    counters.show(frame);
    showPrinted(frame.printed);
  });

  return {
    element,
    /** @param {Draft} draft */
    start(draft) {
      trial = { draft, seed: Math.floor(Math.random() * 2 ** 31), twists: [], over: false };
      [film, shown, beat, until] = [undefined, undefined, 0, 0];
      tell({ problems: [], outcome: null, note: text('editor.trying') });
      askForFilm();
    },
    /** @param {string} key */
    onKey(key) {
      for (const part of [stage, buttons]) part.onKey(key);
    },
  };
}
