// What viewers cost the robot, on the wall clock. Run it by hand after scripts/test: node benchmarks/viewers.js

import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../tests/page/harness.js';

const STOPS = 10;

/**
 * @param {number} viewers
 * @param {number} stalled How many of them never read.
 */
async function measure(viewers, stalled) {
  const server = await startServer();
  const post = async (/** @type {string} */ instruction) =>
    (await fetch(`${server.url}api/${instruction}`, { method: 'POST' })).json();
  const sockets = Array.from({ length: viewers }, () => connect(Number(new URL(server.url).port), '127.0.0.1'));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  for (const socket of sockets) socket.write('GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n');
  for (const socket of sockets.slice(stalled)) socket.resume();

  /** Milliseconds from an instruction until the robot is at rest. */
  async function timed(/** @type {string} */ instruction) {
    const start = performance.now();
    for (let state = await post(instruction); state.busy; state = await server.state()) await sleep(20);
    return performance.now() - start;
  }

  const turnMs = await timed('run');
  let slowestStopMs = 0;
  for (let stop = 0; stop < STOPS; ++stop) {
    await post('run');
    await sleep(300 + 100 * stop);
    slowestStopMs = Math.max(slowestStopMs, await timed('stop'));
  }
  for (const socket of sockets) socket.destroy();
  await server.close();
  return { viewers, stalled, turn_ms: Math.round(turnMs), slowest_stop_ms: Math.round(slowestStopMs) };
}

const [alone, watched] = [await measure(0, 0), await measure(50, 20)];
console.table([alone, watched]);
console.log(`A watched turn takes ${(watched.turn_ms / alone.turn_ms).toFixed(3)} times as long.`);
