// The routes of the Workshop and the class, without a browser.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder, serve } from './classroom.js';

const WEAK = { language: 'rules', text: 'rules = ["side"]' };
const SOUND = { language: 'rules', text: readFileSync('game/lists/flat.toml', 'utf8') };
const BROKEN = { language: 'lua', text: 'function choose(board) return 5 ) end' };
const KEY = 'pats-secret';

/**
 * Asks until the reply is the wanted one.
 * @param {() => Promise<any>} ask
 * @param {(reply: any) => boolean} wanted
 */
async function until(ask, wanted) {
  for (let tries = 0; tries < 3000; ++tries, await sleep(20)) {
    const reply = await ask();
    if (wanted(reply)) return reply;
  }
  throw new Error('The reply never came.');
}

it('keeps the old strategy if a new one fails, also after a restart', async (test) => {
  const state = scratchFolder(test);
  const files = {
    'syntax.lua': BROKEN.text,
    'syntax.py': 'def choose(board)\n    return 5\n',
    'late.lua': 'function choose(board) return #empty_cells(board) > 7 and empty_cells(board)[1] or nil end',
    'fine.lua': 'function choose(board) return empty_cells(board)[1] end',
  };
  const flags = ['--state', state, '--strategies', '.'];
  const server = await serve(test, flags, files);
  for (const fields of [BROKEN, { name: 'syntax.lua' }, { name: 'syntax.py' }, { name: 'late.lua' }]) {
    assert.equal((await server.ask('strategy', fields)).http, 422, JSON.stringify(fields));
    assert.equal((await server.state()).strategy, 'flat');
  }
  assert.equal((await server.ask('strategy', { name: 'fine.lua' })).strategy, 'fine.lua');
  await server.close();

  const again = await serve(test, flags, { 'fine.lua': BROKEN.text });
  assert.equal((await again.state()).strategy, 'flat');
});

it('accepts a script that follows its game from move to move', async (test) => {
  const follower = `function choose(board)
    moves = board:find('O') and moves + 1 or 0
    assert(moves == select(2, board:gsub('O', '')), 'lost track')
    return empty_cells(board)[1]
  end`;
  const server = await serve(test, ['--strategies', '.'], { 'follower.lua': follower });
  assert.equal((await server.ask('strategy', { name: 'follower.lua' })).strategy, 'follower.lua');
  const rare = follower.replace('return', "assert(board ~= 'OOXX....X') return");
  assert.match((await server.ask('strategy', { language: 'lua', text: rare })).message, /OOXX\.{4}X/);
});

it('gives each audit its place, and drops those that are abandoned', async (test) => {
  const server = await serve(test);
  const slow = { language: 'lua', text: 'function choose(b) for i = 1, 1e7 do end return empty_cells(b)[1] end' };
  const place = async (/** @type {number} */ ticket) => (await server.ask(`workshop/queue?ticket=${ticket}`)).place;
  const clients = Array.from({ length: 6 }, () => new AbortController());
  for (const [ticket, client] of clients.entries()) {
    server.ask(`workshop/audit?ticket=${ticket}`, slow, client).catch(() => {});
    await until(() => place(ticket), Number.isInteger);
  }
  const last = await place(5);
  assert.deepEqual([await place(0), await place(4)], [0, last - 1]);

  // The first audit would run for 20 s. It is still running, so nothing below has left the queue by finishing.
  clients[4].abort();
  await until(
    () => place(4),
    (now) => now === null,
  );
  assert.deepEqual([await place(0), await place(5)], [0, last - 1]);
  for (const client of clients) client.abort();
  assert.equal((await server.ask('workshop/audit', WEAK, { signal: AbortSignal.timeout(15_000) })).positions, 4520);
});

it('answers a client that has only finished sending', async (test) => {
  const server = await serve(test);
  const body = JSON.stringify({ language: 'lua', text: 'while true do end' });
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.end(`POST /api/workshop/audit HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  assert.match(Buffer.concat(await socket.toArray()).toString(), /^HTTP\/1\.1 422 [^]*strategy_timeout/);
});

it('lets a pupil hand in and replace only their own, and do nothing of the teacher', async (test) => {
  const server = await serve(test, ['--tokens']);
  /** @type {(path: string, fields?: object) => Promise<any>} */
  const pupil = (path, fields) => server.ask(path, fields, { token: server.pupil_token });
  const { id } = await pupil('class/hand-in', { ...WEAK, name: 'Pat Lee', key: KEY });
  const stranger = await pupil('class/hand-in', { ...SOUND, name: ' pat  LEE', key: 'another-secret' });
  assert.deepEqual([stranger.http, stranger.code], [409, 'name_taken']);
  assert.equal((await pupil('class/hand-in', { ...BROKEN, name: 'Pat Lee', key: KEY })).code, 'strategy_syntax');
  assert.equal((await server.ask(`class/work?id=${id}`)).text, WEAK.text);
  await pupil('class/hand-in', { ...SOUND, name: 'Pat Lee', key: KEY });

  const listing = await server.ask('class');
  assert.deepEqual([listing.work.length, listing.work[0].mistakes, listing.work[0].can_lose], [1, 0, false]);
  assert.equal(listing.pupils_link, `${server.url}#token=${server.pupil_token}`);
  assert.ok(!JSON.stringify([listing, await server.ask(`class/work?id=${id}`)]).includes(KEY));
  for (const path of ['class', `class/work?id=${id}`, 'class/tournament']) assert.equal((await pupil(path)).http, 403);
  for (const path of ['class/remove', 'class/tournament', 'class/tournament/stop', 'strategy']) {
    assert.equal((await pupil(path, { id, ...WEAK })).http, 403, path);
  }
  assert.equal((await server.ask('class/hand-in', { ...WEAK, name: 'Sam', key: KEY }, { token: '' })).http, 401);
});

it('holds a class to its limits, and never takes a name for a path', async (test) => {
  const state = scratchFolder(test);
  const server = await serve(test, ['--state', state]);
  const handIn = (/** @type {object} */ fields) =>
    server.ask('class/hand-in', { ...WEAK, name: 'Pat', key: KEY, ...fields });
  for (const fields of [{ name: ' ' }, { name: 'a\nb' }, { name: 'n'.repeat(121) }, { key: 'short' }]) {
    assert.equal((await handIn(fields)).code, 'bad_field', JSON.stringify(fields));
  }
  assert.equal((await handIn({ language: 'python', text: 'pass', unfinished: true })).code, 'bad_field');
  assert.equal((await handIn({ language: 'python', answers: '{}', unfinished: true })).code, 'bad_answer_table');
  assert.equal((await handIn({ text: '#'.repeat(128 * 1024 + 1) })).code, 'file_too_large');
  assert.equal((await handIn({ text: '#'.repeat(4 * 1024 * 1024) })).http, 413);

  for (const name of ['../out', '<b>', 'Zoë']) assert.equal((await handIn({ name })).name, name);
  assert.equal((await handIn({ name: 'A fourth' })).code, 'class_full');
  for (let pupil = 4; pupil <= 61; ++pupil) {
    assert.equal((await handIn({ name: `Pupil ${pupil}`, key: KEY + pupil })).http, pupil <= 60 ? 200 : 409);
  }
  assert.equal((await handIn({ name: 'Zoë' })).http, 200);
  assert.equal(readdirSync(join(state, 'class')).filter((name) => /^[0-9a-f]+\.json$/.test(name)).length, 60);
  assert.equal((await server.ask('class/remove', { id: '../exhibition-sim' })).http, 404);
});

it('does not claim to have stored work that it could not write', async (test) => {
  const server = await serve(test, ['--state', '.'], { class: 'This file is in the way.' });
  assert.equal((await server.ask('class/hand-in', { ...WEAK, name: 'Pat', key: KEY })).code, 'file_unwritable');
  assert.deepEqual((await server.ask('class')).work, []);
});

it('opens work of version 1, and leaves alone what it cannot read', async (test) => {
  const state = scratchFolder(test);
  const folder = join(state, 'class');
  cpSync('tests/samples/class-v1', folder, { recursive: true });
  writeFileSync(join(folder, 'newer.json'), '{"version": 2}');
  writeFileSync(join(folder, 'torn.json'), '{"version": 1, "ke');
  const server = await serve(test, ['--state', state]);
  const { work, unreadable } = await server.ask('class');
  const [ada, zoe] = work;
  assert.deepEqual([ada.name, ada.language, ada.can_lose, ada.problem], ['Ada', 'lua', true, null]);
  assert.deepEqual([zoe.name, zoe.language], ['Zoë', 'python']);
  assert.match(unreadable.sort().join('\n'), /newer\.json.*newer version.*\n.*torn\.json/);

  const stored = await server.ask(`class/work?id=${ada.id}`);
  assert.equal((await server.ask('workshop/audit', stored)).mistakes, ada.mistakes);
  assert.equal((await server.ask('workshop/audit', await server.ask(`class/work?id=${zoe.id}`))).line, 1);
  assert.equal((await server.ask('class/hand-in', { ...WEAK, name: 'Ada', key: 'wrong-secret' })).http, 409);
  assert.equal((await server.ask('class/hand-in', { ...WEAK, name: 'Ada', key: 'adas-secret' })).id, ada.id);
  await server.ask('class/remove', { id: zoe.id });
  assert.deepEqual(readdirSync(folder, { recursive: true }).sort(), [
    `${ada.id}.json`,
    'newer.json',
    'removed',
    `removed/${zoe.id}.json`,
    'torn.json',
  ]);
});

it('plays a tournament whose table is the sum of its games', async (test) => {
  const server = await serve(test);
  await server.ask('class/hand-in', { ...SOUND, name: 'Sound', key: KEY });
  await server.ask('class/hand-in', { ...BROKEN, name: 'Broken', key: KEY, unfinished: true });
  assert.equal((await server.ask('class/tournament', {})).code, 'no_strategies');
  await server.ask('class/hand-in', { ...WEAK, name: 'Weak', key: KEY });
  assert.equal((await server.ask('class/tournament', { levels: true, seed: 5 })).http, 202);
  const result = await until(
    () => server.ask('class/tournament'),
    ({ running }) => !running,
  );
  assert.deepEqual([result.left_out, result.total, result.matches.length], [['Broken'], 10, 10]);

  const LINES = ['123', '456', '789', '147', '258', '369', '159', '357'];
  const points = [0, 0, 0, 0, 0];
  for (const { entries, games } of result.matches) {
    for (const { starter, moves } of games) {
      const lastMover = (moves.length - 1) % 2;
      const cells = moves.filter((/** @type {number} */ _, /** @type {number} */ at) => at % 2 === lastMover).join('');
      const won = LINES.some((line) => [...line].every((cell) => cells.includes(cell)));
      assert.ok(won || moves.length === 9);
      points[entries[(starter + lastMover) % 2]] += won ? 2 : 1;
      points[entries[(starter + lastMover + 1) % 2]] += won ? 0 : 1;
    }
  }
  for (const row of result.standings) assert.equal(row.points, points[row.entry], row.name);
  const part = await server.ask('class/tournament?from=2&count=3');
  assert.deepEqual(part.matches, result.matches.slice(2, 5));
  assert.equal((await server.ask('class/tournament?from=-1')).code, 'bad_field');
});

it("allows the worker that runs a pupil's Python no connection", async (test) => {
  const reply = await fetch(`${(await serve(test)).url}workshop/python-worker.js`);
  assert.equal(
    reply.headers.get('Content-Security-Policy'),
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'",
  );
});

it('sends a library compressed, and not again to a browser that has it', async (test) => {
  const server = await serve(test);
  const fetchRaw = async (/** @type {Record<string, string>} */ headers) =>
    (await once(get(`${server.url}libraries/pyodide.asm.wasm`, { headers }), 'response'))[0].resume();
  const [plain, packed] = [await fetchRaw({}), await fetchRaw({ 'Accept-Encoding': 'gzip, deflate' })];
  assert.equal(Number(plain.headers['content-length']), readFileSync('node_modules/pyodide/pyodide.asm.wasm').length);
  assert.ok(packed.headers['content-length'] < plain.headers['content-length'] / 2);
  assert.equal((await fetchRaw({ 'If-None-Match': plain.headers.etag })).statusCode, 304);
});
