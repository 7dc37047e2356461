// Setting the camera up on the page, as a new user would. The tests judge the simulated table.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchBrowser, openPage, playTurn, startServer, tap, virtualCorners } from './harness.js';

describe('the camera card', () => {
  /** @type {import('playwright-core').Browser} */
  let browser;
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let server;
  /** @type {import('playwright-core').Page} */
  let page;
  /** @type {string[]} */
  let problems;

  const button = (/** @type {string} */ name) => page.getByRole('button', { name, exact: true });
  const openView = (/** @type {string} */ name) => page.getByRole('link', { name, exact: true }).click();
  const ask = (/** @type {string} */ path, /** @type {object} */ fields) =>
    fetch(`${server.url}api/${path}`, { method: 'POST', body: JSON.stringify(fields) });

  /** Starts a new game with one move by each side, and goes back to the card. */
  async function playOpening() {
    await ask('clear', {});
    await ask('accept', {});
    await openView('Play');
    await tap(page, 1);
    await playTurn(page);
    assert.equal((await server.state()).table, 'X...O....');
    await openView('Operator');
    await page.locator('.camera').waitFor();
  }

  before(async () => {
    browser = await launchBrowser();
    server = await startServer(['--speed', '100', '--sensor', 'camera', '--no-record']);
    ({ page, problems } = await openPage(browser, server.url));
    await playOpening();
  });
  after(async () => {
    await browser.close();
    await server.close();
    assert.deepEqual(problems, []);
  });

  it('finds the board at a double click, shows it before saving, and leaves the game alone', async () => {
    const { pieces } = await server.state();
    await button('Calibrate').dblclick();
    await page.getByText('not saved yet').waitFor();
    const seen = await page.locator('.place').evaluateAll((all) => all.map((one) => one.getAttribute('data-seen')));
    assert.equal(seen.join(''), 'XXOO..X.O' + 'OOX');
    const [x, y] = ((await page.locator('[data-place="1"] polygon').getAttribute('points')) ?? '').split(/[ ,]/);
    const [trueX, trueY] = virtualCorners()[0];
    assert.ok(Math.hypot(Number(x) - trueX, Number(y) - trueY) < 4);
    if (process.env.TTT_SCREENSHOT) await page.screenshot({ path: process.env.TTT_SCREENSHOT });

    await button('Save').dblclick();
    await page.getByText('Calibrated.').waitFor();
    assert.deepEqual((await server.state()).pieces, pieces);
    await playOpening();
  });

  it('refuses guessed corners, and the robot plays on', async () => {
    await page.getByText('Click the corners instead').click();
    for (const guess of ['275 195 430 195 440 355 268 355', '195 180 385 180 390 372 185 372', '1 2 3']) {
      await page.getByLabel('Corners').fill(guess);
      await button('Calibrate').click();
      await page.getByText('Nothing was changed.').waitFor();
      assert.equal(await button('Save').isVisible(), false);
    }
    await playOpening();
  });

  it('takes four clicks for the corners', async () => {
    if (!(await page.getByLabel('Corners').isVisible())) await page.getByText('Click the corners instead').click();
    await page.getByLabel('Corners').fill('');
    const picture = page.locator('.camera');
    const scale = await picture
      .locator('img')
      .evaluate((/** @type {HTMLImageElement} */ image) => image.width / image.naturalWidth);
    for (const [x, y] of virtualCorners()) await picture.click({ position: { x: x * scale, y: y * scale } });
    await button('Calibrate').click();
    await button('Save').click();
    await page.getByText('Calibrated.').waitFor();
    await playOpening();
  });
});
