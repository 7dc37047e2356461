// The Workshop loses no work, and claims nothing that did not happen.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { answerQuestion, editorOf, openView, press, saved, serve, write } from './classroom.js';
import { DESKTOP, launchBrowser, openPage } from './harness.js';

/** @import { Browser, Page } from 'playwright-core' */

/** @type {Browser} */
let browser;

/**
 * Opens the Workshop at the rule list, so that these tests do not pay for starting Python.
 * @param {import('node:test').TestContext} test
 * @param {string[]} flags
 * @param {Record<string, string>} files
 */
async function visit(test, flags = [], files = {}) {
  const server = await serve(test, flags, files);
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: 'reduce' });
  await context.addInitScript(() => (localStorage.language ??= 'rules'));
  const { page, problems } = await openPage(context, `${server.url}#workshop`);
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.locator('.choices [value][aria-pressed="true"]').waitFor();
  return { server, page, context };
}

/** @type {(page: Page, name: string, text: string) => Promise<void>} */
const openFile = (page, name, text) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** @param {Page} page */
const draftText = async (page) => (await saved(page, 'Save as a file')).text;

/** @param {Page} page */
const gamesPlayed = async (page) =>
  (await page.locator('.tally dd').allInnerTexts()).reduce((total, count) => total + Number(count), 0);

/** @type {(page: Page, name: string) => Promise<unknown>} */
const practise = (page, name) => Promise.all([page.waitForResponse('**/practice'), press(page, name)]);

describe('the Workshop', () => {
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  it('says that the robot plays a draft only while it does', async (test) => {
    const { page, server } = await visit(test);
    await write(page, 'Lua', 'function choose(board) return 5 ) end');
    await press(page, 'Put on the robot');
    assert.match(await page.locator('.finding').innerText(), /line 1/);
    assert.equal((await server.state()).strategy, 'flat');

    await write(page, 'Rule list', 'rules = ["side"]');
    await press(page, 'Put on the robot');
    await page.getByText('The robot now plays My strategy').waitFor();
    await server.ask('strategy', { name: 'My strategy', language: 'rules', text: 'rules = []' });
    await page.getByText('The robot now plays').waitFor({ state: 'detached' });
  });

  for (const table of ['ovid', 'mole']) {
    it(`offers no strategy to a table that uses none: ${table}`, async (test) => {
      const files = { 'table.toml': `table = "${table}"\n${table === 'mole' ? '[mole]\nlevel = "easy"' : ''}` };
      const { page, server } = await visit(test, ['--config', 'table.toml'], files);
      assert.equal((await server.ask('state')).uses_strategy, false);
      assert.ok(await page.getByRole('button', { name: 'Put on the robot' }).isDisabled());
      await page.getByText('picks its moves without a strategy').waitFor();
    });
  }

  it('does not show a draft named easy as that level', async (test) => {
    const { page } = await visit(test);
    await page.getByLabel('Its name').fill('easy');
    await press(page, 'Put on the robot');
    await page.getByText('The robot now plays').waitFor();
    await openView(page, 'Play');
    assert.equal(await page.getByRole('button', { name: 'Easy' }).getAttribute('aria-pressed'), 'false');
  });

  it('asks before a file replaces a draft, even a hidden one', async (test) => {
    const { page } = await visit(test);
    await write(page, 'Lua', '-- an hour of work');
    await write(page, 'Rule list', 'rules = []');
    assert.match(await answerQuestion(page, false, () => openFile(page, 'other.lua', '-- other')), /Lua.*other\.lua/);
    await press(page, 'Lua');
    assert.equal(await draftText(page), '-- an hour of work');

    await answerQuestion(page, true, () => openFile(page, 'pat.LUA.txt', '\ufeff-- other\r\n'));
    await page.getByText('-- other').waitFor();
    const file = await saved(page, 'Save as a file');
    assert.deepEqual([file.name, file.text], ['pat.lua', '-- other\n']);
  });

  it('lets no second tab overwrite newer work', async (test) => {
    const { page, context, server } = await visit(test);
    await write(page, 'Rule list', '# older');
    const { page: second } = await openPage(context, `${server.url}#workshop`);
    // Chromium passes what is stored from tab to tab a moment later, so each waits for the other's work.
    await editorOf(second).getByText('# older').waitFor();
    await write(second, 'Rule list', '# newer');
    await page.bringToFront();
    await editorOf(page).getByText('# newer').waitFor();
    await page.getByLabel('Its name').fill('Pat');
    await editorOf(page).press('ControlOrMeta+End');
    await page.keyboard.type('!');
    await editorOf(second).getByText('# newer!').waitFor();
    await second.reload();
    await second.locator('.choices [value][aria-pressed="true"]').waitFor();
    assert.equal(await draftText(second), '# newer!');

    // A tab gets no event for its own writing, so this is a change that it has slept through.
    await editorOf(second).focus();
    await second.evaluate(() => (localStorage['draft.rules'] = '# newest'));
    await second.keyboard.insertText('?');
    assert.equal(await draftText(second), '# newest');
  });

  it('shows what a failed script printed, and marks its line', async (test) => {
    const { page } = await visit(test);
    await write(page, 'Lua', 'function choose(board)\n  print("I see " .. board)\n  return nothing.here\nend');
    await press(page, 'Audit');
    await page.locator('.finding.bad').waitFor();
    assert.deepEqual(await page.locator('.printed').allInnerTexts(), ['I see .........']);
    assert.equal(await page.locator('.wrong-line').textContent(), '  return nothing.here');

    await write(page, 'Rule list', '# mine\nrules = ["blok"]');
    await press(page, 'Audit');
    assert.equal(await page.locator('.wrong-line').textContent(), 'rules = ["blok"]');
  });

  it('saves mine.lua as mine.lua', async (test) => {
    const { page } = await visit(test);
    await write(page, 'Lua', '-- mine');
    await page.getByLabel('Its name').fill('mine.lua');
    assert.equal((await saved(page, 'Save as a file')).name, 'mine.lua');
  });

  it("keeps MENACE's practice through other views and other opponents", async (test) => {
    const { page } = await visit(test);
    await practise(page, 'Watch MENACE learn');
    await practise(page, '+100');
    await openView(page, 'Play');
    await openView(page, 'Workshop');
    await press(page, 'Watch MENACE learn');
    await page.locator('.tally dd').first().waitFor();
    assert.equal(await gamesPlayed(page), 100);

    const wins = await page.locator('.tally dd').first().innerText();
    await page.getByLabel('Opponent').selectOption('flat');
    await practise(page, '+100');
    await page.locator('.curve text', { hasText: '200' }).waitFor();
    assert.equal(await gamesPlayed(page), 200);
    assert.equal(await page.locator('.tally dd').first().innerText(), wins, 'Nobody beats flat.');
  });

  it("shows all of MENACE's boxes on request, and keeps long counts apart", async (test) => {
    const { page } = await visit(test);
    await page.route('**/practice', (route) =>
      route.continue({ postData: JSON.stringify({ games: 5000, seed: 1, opponent: 'random' }) }),
    );
    await press(page, 'Watch MENACE learn');
    const widest = await page
      .locator('.matchbox')
      .first()
      .evaluate((box) => Math.max(...[...box.querySelectorAll('text')].map((count) => count.getBBox().width)));
    assert.ok(widest < 27, `A count is ${widest} wide, in a cell of 32.`);
    await press(page, '16 of 183 are shown. Show them all');
    assert.equal(await page.locator('.boxes').last().locator('.matchbox').count(), 183);
  });

  it('shows the place in the queue', async (test) => {
    const { page, server } = await visit(test);
    const others = new AbortController();
    const text = 'function choose(board) for i = 1, 1e7 do end return empty_cells(board)[1] end';
    for (const ticket of 'abcd') {
      server.ask(`workshop/audit?ticket=${ticket}`, { language: 'lua', text }, others).catch(() => {});
      while ((await server.ask(`workshop/queue?ticket=${ticket}`)).place === null);
    }
    await press(page, 'Audit');
    await page.getByText(/You are number [1-4] in the queue/).waitFor();
    others.abort();
    await page.getByText('can be beaten').waitFor();
  });

  it('has a plain editor, and says why Python is missing, where the libraries were not fetched', async (test) => {
    const { page } = await visit(test);
    await page.route('**/libraries/*', (route) => route.fulfill({ status: 404, body: '{}' }));
    await page.reload();
    await write(page, 'Rule list', 'rules = ["win"]');
    await press(page, 'Audit');
    await page.getByText('can be beaten').waitFor();
    await press(page, 'Python');
    await press(page, 'Audit');
    await page.getByText('installed without Python').waitFor();
  });
});
