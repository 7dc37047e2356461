// A class presses Audit at once. Run it by hand after scripts/test: node benchmarks/workshop.js [OTHER_TTT...]

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { PROGRAM, startServer } from '../tests/page/harness.js';

const PUPILS = 30;
const PATIENCE_MS = 45_000;
const TICKS_IN_A_SECOND = 100;

/** @param {number | undefined} pid Its own time counts, and that of its children that have ended. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((total, ticks) => total + Number(ticks), 0) / TICKS_IN_A_SECOND;
}

/** @param {string} program */
async function measure(program) {
  const server = await startServer([], {}, { program });
  const { lua } = await (await fetch(`${server.url}api/workshop/starters`)).json();
  const [start, cpuAtStart, signal] = [performance.now(), cpuSeconds(server.pid), AbortSignal.timeout(PATIENCE_MS)];
  let [answered, lastMs, cpu] = [0, 0, 0];

  async function audit(/** @type {number} */ pupil) {
    const body = JSON.stringify({ language: 'lua', text: `${lua}\n-- pupil ${pupil}` });
    const reply = await fetch(`${server.url}api/workshop/audit`, { method: 'POST', body, signal });
    if (reply.ok)
      [answered, lastMs, cpu] = [answered + 1, performance.now() - start, cpuSeconds(server.pid) - cpuAtStart];
  }

  await Promise.allSettled(Array.from({ length: PUPILS }, (_, pupil) => audit(pupil)));
  await server.close();
  const rounded = (/** @type {number} */ seconds) => Number(seconds.toFixed(2));
  return { program, answered, last_answer_s: rounded(lastMs / 1000), cpu_s_each: rounded(cpu / answered) };
}

const results = [];
for (const program of [PROGRAM, ...process.argv.slice(2)]) results.push(await measure(resolve(program)));
console.table(results);
