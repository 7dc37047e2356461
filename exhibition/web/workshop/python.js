// Works out what a pupil's Python answers, in a worker of this browser. The server is sent those answers to audit or to
// play, and never runs the Python.

import { Failure, get } from '../api.js';
import { text } from '../texts.js';

/** @import { Draft } from './editor.js' */
/** @typedef {{worker: Worker, limitMs: number}} Python */
/** @typedef {{result?: string, crash?: string}} News */

const FILES = ['pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];
const POSITIONS = 4520;
const WATCH_EVERY_MS = 250;
/** The runner ends a slow move by itself. A worker that stays silent this much longer is stuck in one operation. */
const GRACE_MS = 4000;
/** Pyodide reports nothing if a browser cannot compile it. */
const LONGEST_START_MS = 120_000;

/** @type {Promise<Python> | undefined} */
let started;
let ready = false;
/** Each run waits for the one before it. */
let queue = Promise.resolve('');
/** The answers that were last worked out for every board. */
let latest = { name: '', text: '', answers: '' };

/** @param {string} name */
async function fetchFile(name) {
  const offline = () => Promise.reject(new Failure('offline', text('offline')));
  const reply = await fetch(`libraries/${name}`).catch(offline);
  if (!reply.ok) throw new Failure('no_python', text('python.missing'));
  return [name, await reply.blob().catch(offline)];
}

/** @returns {Promise<Python>} */
async function start() {
  const [given, files] = await Promise.all([get('workshop/python'), Promise.all(FILES.map(fetchFile))]);
  const worker = new Worker(new URL('python-worker.js', import.meta.url), { type: 'module' });
  worker.postMessage({ files: Object.fromEntries(files), runner: given.runner });
  /** @type {News} */
  const news = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => resolve({ crash: event.message ?? '' });
    window.setTimeout(() => resolve({ crash: '' }), LONGEST_START_MS);
  });
  ready = news.crash === undefined;
  if (ready) return { worker, limitMs: given.time_limit_ms };
  worker.terminate();
  throw new Failure('no_python', text('python.cannot_start', { reason: news.crash ?? '' }));
}

/** Starts Python unless it is running. That takes seconds, so the Workshop calls this before it is needed. */
export function warmUp() {
  if (!started) (started = start()).catch(() => (started = undefined));
  return started;
}

/**
 * Makes the table of answers for a run that the runner could not finish.
 * @param {Draft} draft
 * @param {{kind: string, text: string, hint: string}} error
 * @param {string} board It is empty if the file was still loading.
 * @param {number} limitMs
 */
const brokenTable = (draft, error, board, limitMs) =>
  JSON.stringify({
    format: 'ttt-answers',
    version: 1,
    source: draft.text,
    time_limit_ms: limitMs,
    printed: [],
    stopped: true,
    errors: [{ ...error, line: 0, boards: board ? [board] : [] }],
    answers: {},
  });

/**
 * @param {Draft} draft
 * @param {string} board
 * @param {(words: string) => void} tell
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function run(draft, board, tell, signal) {
  if (!ready) tell(text('python.starting'));
  const { worker, limitMs } = await warmUp();
  signal.throwIfAborted();
  let [lastBoard, moves, silentMs] = ['', 0, 0];
  let watch = 0;
  worker.postMessage({ text: draft.text, name: draft.name, board, seconds: limitMs / 1000 });
  /** @type {News} */
  const end = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (typeof data === 'string') [lastBoard, moves, silentMs] = [data, moves + 1, 0];
      else resolve(data);
    };
    watch = window.setInterval(() => {
      silentMs += WATCH_EVERY_MS;
      if (signal.aborted || silentMs > limitMs + GRACE_MS) return resolve({});
      if (!board) tell(text(moves < POSITIONS ? 'python.working' : 'python.chance', { moves, positions: POSITIONS }));
    }, WATCH_EVERY_MS);
  });
  clearInterval(watch);
  // A worker never gives memory back, so one that has used it all is replaced too.
  if (!end.result || end.result.includes('"errors":[{"kind":"memory"')) {
    worker.terminate();
    [started, ready] = [undefined, false];
    warmUp();
  }
  signal.throwIfAborted();
  const error = end.crash
    ? { kind: 'error', text: end.crash, hint: '' }
    : { kind: 'timeout', text: '', hint: text('python.stuck') };
  const answers = end.result ?? brokenTable(draft, error, lastBoard, limitMs);
  if (!board && answers.includes('"errors":[]')) latest = { ...draft, answers };
  return answers;
}

/**
 * Returns the fields that stand for a draft in a request. For Python they hold its answers.
 * @param {Draft} draft
 * @param {(words: string) => void} tell Is told how the work is going.
 * @param {AbortSignal} signal
 * @param {string} board If one is given, only that board is answered.
 */
export async function withAnswers(draft, tell, signal, board = '') {
  if (draft.language !== 'python') return draft;
  const known = () => !board && latest.name === draft.name && latest.text === draft.text && latest.answers;
  const next = () => known() || run(draft, board, tell, signal);
  return { language: draft.language, name: draft.name, answers: await (queue = queue.then(next, next)) };
}
