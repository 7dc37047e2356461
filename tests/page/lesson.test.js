// A lesson in Python, with a pupil and a teacher in browsers of their own.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { answerQuestion, openView, press, saved, scratchFolder, serve, write } from './classroom.js';
import { PROGRAM, launchBrowser, openPage, playTurn, tap } from './harness.js';

/** @import { Browser, Page } from 'playwright-core' */
/** @import { TestContext } from 'node:test' */

/** These are the lesson's own programs: its three lines, the lines that win and block, and the one that never loses. */
const [FIRST, , LAST] = [...readFileSync('docs/teaching.md', 'utf8').matchAll(/```python\n([^]*?)```/g)].map(
  (block) => block[1],
);
const SHARED_PUPILS = join(process.env.TTT_SHARED ?? '../shared', 'cases/pupils');

/** @type {Browser} */
let browser;

/**
 * Opens a page that must cause no error and ask nothing of any other address.
 * @param {TestContext} test
 * @param {string} url
 */
async function visit(test, url) {
  const { page, problems } = await openPage(browser, url);
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  return page;
}

/**
 * Writes and audits some Python, and returns the server's reply once the page shows it.
 * @param {Page} page
 * @param {string} text
 */
async function audit(page, text) {
  await write(page, 'Python', text);
  const [reply] = await Promise.all([page.waitForResponse(/workshop\/audit/), press(page, 'Audit')]);
  await page.locator('.progress').waitFor({ state: 'detached' });
  return reply.json();
}

/** @param {Page} page */
const finding = (page) => page.locator('.finding').first().innerText();

/** @type {(page: Page, name: string) => Promise<void>} */
async function handIn(page, name) {
  await page.getByLabel('Your name').fill(name);
  await press(page, 'Hand in');
}

describe('a lesson', () => {
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  it("goes from a pupil's first error to the robot, and runs no Python on the host", async (test) => {
    const state = scratchFolder(test);
    const trap = join(state, 'python3');
    writeFileSync(trap, `#!/bin/sh\n: > ${state}/python-was-run\n`, { mode: 0o755 });
    const start = () => serve(test, ['--tokens', '--state', state], {}, { env: { PATH: state } });
    let server = await start();

    const pupil = await visit(test, `${server.url}#token=${server.pupil_token}`);
    await audit(pupil, FIRST.replace('empty_cells', 'emty_cells'));
    assert.match(await finding(pupil), /line 2.*NameError.*empty_cells/);
    assert.match(await pupil.locator('.wrong-line').innerText(), /emty_cells/);
    await audit(pupil, FIRST.replace('    return', '    print("looking")\n    while cells:\n        pass\n    return'));
    assert.match(await finding(pupil), /no answer within 2 s/);
    assert.match(await pupil.locator('.wrong-line').innerText(), /while cells|pass/);
    assert.equal(await pupil.locator('.printed').innerText(), 'looking');
    await audit(pupil, FIRST);
    assert.match(await finding(pupil), /can be beaten/);
    await press(pupil, 'Square 1: empty');
    await pupil.getByRole('button', { name: 'Square 2: O' }).waitFor();
    await handIn(pupil, '<i>Sam</i>');
    await pupil.getByText('Handed in as <i>Sam</i>.').waitFor();
    await audit(pupil, LAST);
    assert.match(await finding(pupil), /never loses/);
    await pupil.getByText('Your text has changed since').waitFor();
    await handIn(pupil, 'Zoë');
    await pupil.getByText('Handed in as Zoë.').waitFor();
    await openView(pupil, 'Class');
    await pupil.getByText('This is for the teacher').waitFor();

    await server.close();
    server = await start();
    const teacher = await visit(test, `${server.url}#token=${server.operator_token}`);
    await openView(teacher, 'Class');
    assert.match(await teacher.locator('.work').innerText(), /<i>Sam<\/i>[^]*Can be beaten[^]*Zoë[^]*Never loses/);
    const files = unzipSync((await saved(teacher, 'Download all')).bytes);
    assert.deepEqual([strFromU8(files['Zoë.py']), strFromU8(files['-i-Sam--i-.py'])], [LAST, FIRST]);

    await press(teacher, 'Tournament');
    await press(teacher, 'Start a tournament');
    await teacher.getByText('Zoë wins!').waitFor();
    await teacher.getByRole('button', { name: /^Zoë against <i>Sam<\/i>: \d+ won, 0 lost/ }).click();
    await teacher.getByText('Zoë wins this game.').waitFor();
    assert.equal(await teacher.locator('main i').count(), 0);

    await press(teacher, 'Handed in');
    await press(teacher, '<i>Sam</i>');
    await teacher.getByText('<i>Sam</i> can be beaten').waitFor();
    await answerQuestion(teacher, true, () => press(teacher, 'Remove'));
    await teacher.getByText('Handed in: 1 ').waitFor();
    await press(teacher, 'Zoë');
    await press(teacher, 'Put on the robot');
    await teacher.getByText('The robot now plays Zoë.').waitFor();

    await server.close();
    server = await start();
    await teacher.close();
    const table = await visit(test, `${server.url}#token=${server.operator_token}`);
    for (const cell of [5, 9, 8]) {
      await tap(table, cell);
      await playTurn(table);
    }
    assert.equal((await server.state()).table, 'OOO.X..XX');
    assert.equal((await server.state()).last?.rule, 'I win', 'The reason is in the words of the pupil.');
    assert.equal((await server.state()).strategy, 'Zoë');
    assert.ok(!existsSync(join(state, 'python-was-run')));
  });

  it('gives a file the audit that the command line gives it, whatever ran before', async (test) => {
    const server = await serve(test, ['--config', 'quick.toml'], { 'quick.toml': 'strategy_time_limit_ms = 1500' });
    const page = await visit(test, `${server.url}#workshop`);
    await page.getByLabel('Its name').fill('mine.py');

    const stuck = await audit(page, 'def choose(board):\n    return sum(range(10**12))\n');
    assert.match(stuck.message, /on the board \.{9}.*within 1\.5 s.*one long calculation/);
    const greedy = await audit(page, 'def choose(board):\n    return len(bytes(600_000_000))\n');
    assert.equal(greedy.code, 'strategy_memory');
    await audit(page, 'import random, builtins\nrandom.choice = builtins.enumerate = None\n');

    const some = 'import random\ndef choose(board):\n    cells = empty_cells(board)\n';
    const texts = [
      FIRST,
      `${some}    return random.choice(cells[:2]) if len(cells) > 6 else cells[-1], "è " + str(len(cells))\n`,
      'def choose(board):\n    return winning_cells(board, "X")[0]\n',
      'def choose(board)\n    return 5\n',
    ];
    // The one that is correct but slow would only measure the two clocks.
    const shared = existsSync(SHARED_PUPILS) ? readdirSync(SHARED_PUPILS).filter((name) => !/minimax/.test(name)) : [];
    for (const text of [...texts, ...shared.map((name) => readFileSync(join(SHARED_PUPILS, name), 'utf8'))]) {
      const { printed, line, ...inBrowser } = await audit(page, text);
      writeFileSync(join(server.folder, 'mine.py'), (await saved(page, 'Save as a file')).bytes);
      const run = spawnSync(PROGRAM, ['audit', '--json', '--strategy', 'mine.py'], { cwd: server.folder });
      const atTerminal = JSON.parse(run.stdout.toString());
      assert.deepEqual(inBrowser, Object.fromEntries(Object.keys(inBrowser).map((key) => [key, atTerminal[key]])));
      assert.ok(inBrowser.positions === 4520 || (await finding(page)) === atTerminal.message, `${line} ${printed}`);
    }
  });

  it('lets a pupil at another computer replace their work with their code, and hand in unfinished work', async (test) => {
    const server = await serve(test);
    await server.ask('class/hand-in', { language: 'rules', text: 'rules = []', name: 'Pat', key: 'abcd2345' });
    const context = await browser.newContext();
    await context.addInitScript(() => (localStorage.language ??= 'lua'));
    const { page } = await openPage(context, `${server.url}#workshop`);
    await write(page, 'Lua', 'function choose(');
    await handIn(page, 'pat');
    await page.getByLabel('Your code').fill('ABCD 2345');
    await press(page, 'Replace my work');
    await press(page, 'Hand it in unfinished');
    await page.getByText('It does not work yet').waitFor();
    const { work } = await server.ask('class');
    assert.deepEqual([work.length, work[0].language, /line 1/.test(work[0].problem)], [1, 'lua', true]);
  });
});
