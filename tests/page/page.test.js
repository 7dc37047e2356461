// The page as its users meet it, against the built program and its simulated robot. The tests judge the simulated
// table through the server, and never wait for a fixed time.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { PHONE, launchBrowser, openPage, playTurn, startServer, tap } from './harness.js';

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @type {Browser} */
let browser;

/**
 * One visit to a fresh server, which must cause no error and ask nothing of the internet.
 * @param {{flags?: string[], files?: Record<string, string>, at?: string, screen?: BrowserContextOptions}} setting
 * @param {(page: Page, server: Server) => Promise<void>} story
 */
const visit =
  ({ flags = [], files = {}, at = '', screen = {} }, story) =>
  async () => {
    const server = await startServer(['--speed', '100', ...flags], files);
    const { page, problems } = await openPage(browser, server.url + at, screen);
    try {
      await story(page, server);
    } finally {
      await page.close();
      await server.close();
      assert.deepEqual(problems, []);
    }
  };

/** @param {Page} page */
const speech = (page) => page.locator('.bubble').innerText();

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

describe('the page', () => {
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  it(
    'plays a whole game on a phone, and counts it',
    visit({ screen: { viewport: PHONE } }, async (page, server) => {
      let state = await server.state();
      while (!state.last?.outcome) {
        await tap(page, (state.table ?? '').indexOf('.') + 1);
        await playTurn(page);
        state = await server.state();
        assert.equal(await page.locator('[data-piece="X"]').count(), state.table?.match(/X/g)?.length);
      }
      assert.equal(state.last.outcome, 'robot');
      assert.match(await speech(page), /I win!/);
      assert.equal(await page.locator('[data-score="robot"]').innerText(), '1');
      assert.equal(await page.locator('.winning-line').count(), 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    }),
  );

  it(
    'catches a cheat, names the square, and plays on once it is put back',
    visit({}, async (page, server) => {
      await page.locator('.play').waitFor();
      await page.keyboard.press('1');
      await playTurn(page, () => page.keyboard.press('Enter'));
      assert.match(await speech(page), /The centre is part of the most lines/);

      await tap(page, 5, 'empty');
      await tap(page, 2);
      await playTurn(page);
      assert.match(await speech(page), /A piece is missing\. Please put square 5 back/);
      assert.equal(await page.locator('[data-questioned]').getAttribute('data-questioned'), '5');
      assert.equal((await server.state()).table, 'XX.......');

      await tap(page, 5, 'O');
      await playTurn(page);
      assert.equal((await server.state()).table, 'XXO.O....');
      assert.match(await speech(page), /so I blocked you/);
    }),
  );

  it(
    'changes the difficulty, and shows translated texts',
    visit({ flags: ['--texts', 'de.json'], files: { 'de.json': '{"level.easy": "Leicht"}' } }, async (page, server) => {
      await press(page, 'Leicht');
      await page.getByRole('button', { name: 'Leicht', pressed: true }).waitFor();
      assert.equal((await server.state()).strategy, 'easy');
    }),
  );
});
