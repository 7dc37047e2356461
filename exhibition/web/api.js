// The page reaches the server only through this module.

import { text } from './texts.js';

/** A refusal by the server, or no answer from it. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{line?: number | null, printed?: string[]}} details What the Workshop is told about a draft that failed.
   */
  constructor(code, message, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** Settings of this browser. They are kept for the page's life where it may store nothing. */
export const settings = (() => {
  try {
    return window.localStorage;
  } catch {
    return /** @type {Storage} */ ({});
  }
})();

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {string} token
 */
async function send(path, request = {}, token = settings.token ?? '') {
  const headers = token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : undefined;
  const reply = await fetch(`api/${path}`, { ...request, headers }).catch(() => {
    throw new Failure('offline', text('offline'));
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({ code: 'http', message: reply.statusText }));
  throw new Failure(problem.code, problem.message, problem);
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export const get = async (path, query) => (await send(query ? `${path}?${new URLSearchParams(query)}` : path)).json();

/**
 * Asks which role a token gives, without storing it.
 * @param {string} [token] By default, the stored one.
 * @returns {Promise<import('./types.js').Role>}
 */
export const roleOf = async (token) => (await (await send('access', {}, token)).json()).role;

/** @param {string} path */
export const getPicture = async (path) => (await send(path)).blob();

/**
 * @param {string} path
 * @param {object} fields
 * @param {AbortSignal} [signal] Abandons the request.
 */
export const post = async (path, fields = {}, signal = undefined) =>
  (await send(path, { method: 'POST', body: JSON.stringify(fields), signal })).json();

/** The server sends something every three seconds. */
const SILENCE_MS = 8000;
const RETRY_MS = 1000;

/**
 * Follows the server's news for as long as the page lives.
 * @param {object} listener
 * @param {(state: import('./types.js').State) => void} listener.onState
 * @param {(motion: object) => void} listener.onMotion
 * @param {(online: boolean) => void} listener.onLink
 * @param {() => void} listener.onStream A new stream has opened, perhaps to a program that was restarted.
 */
export function watch({ onState, onMotion, onLink, onStream }) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /** @param {number} delayMs */
  function reopenAfter(delayMs) {
    clearTimeout(timer);
    timer = window.setTimeout(reopen, delayMs);
  }

  /** Polls the state, because a server that has no place for another stream still answers single requests. */
  async function askInstead() {
    source?.close();
    reopenAfter(RETRY_MS);
    const state = await get('state').catch(() => null);
    onLink(state !== null);
    if (state) onState(state);
  }

  function reopen() {
    source?.close();
    // A browser has six connections for a server. Hidden tabs must not hold them all, or Stop would have to wait.
    if (document.hidden) return;
    source = new EventSource('api/events');
    source.onerror = askInstead;
    source.onopen = onStream;
    const listeners = { state: onState, motion: onMotion, alive: () => {} };
    for (const [name, listener] of Object.entries(listeners)) {
      source.addEventListener(name, (event) => {
        reopenAfter(SILENCE_MS);
        onLink(true);
        listener(JSON.parse(event.data));
      });
    }
    clearTimeout(timer);
    timer = window.setTimeout(askInstead, SILENCE_MS);
  }

  document.addEventListener('visibilitychange', reopen);
  reopen();
}
