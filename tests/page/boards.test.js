// The other three tables on the page, each against its simulated table.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { launchBrowser, openPage, startServer, tap } from './harness.js';

/** @import { Browser, Page } from 'playwright-core' */

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * @param {string} config
 * @param {number} speed
 * @param {(page: Page, state: () => Promise<any>) => Promise<void>} story
 */
const at = (config, speed, story) => async () => {
  const server = await startServer(['--config', 'table.toml', '--speed', String(speed)], { 'table.toml': config });
  try {
    const { page, problems } = await openPage(browser, server.url);
    await story(page, server.state);
    await page.close();
    assert.deepEqual(problems, []);
  } finally {
    await server.close();
  }
};

/**
 * @param {Page} page
 * @param {string} words
 */
const hears = (page, words) => page.locator('.bubble').getByText(words).waitFor();

it(
  'plays the tiles against the computer',
  at('table = "tiles"', 20, async (page, state) => {
    await hears(page, 'X to move');
    await tap(page, 1);
    await page.getByRole('button', { name: 'Square 5: O' }).waitFor();
    await tap(page, 5, 'O');
    await hears(page, 'That square is taken');
    assert.equal((await state()).table, 'X...O....');
  }),
);

it(
  "referees two people at Ovid's Game",
  at('table = "ovid"\novid.opponent = "person"', 20, async (page, state) => {
    for (const [turn, cell] of [1, 4, 2, 5, 6, 7].entries()) {
      await hears(page, `${'XO'[turn % 2]} to move`);
      await tap(page, cell, 'XO'[turn % 2]);
    }
    await tap(page, 6, 'empty');
    await hears(page, 'Where does it go?');
    await tap(page, 3);
    await hears(page, 'X wins!');
    assert.equal((await state()).table, 'XXXOO.O..');
  }),
);

it(
  'lets a mole be hit',
  at('table = "mole"\nmole.mole_ms = 10000', 0.5, async (page, state) => {
    await hears(page, 'Start a new game!');
    await page.getByRole('button', { name: 'New game' }).click();
    await page.getByRole('button', { name: 'a mole' }).click();
    await page.locator('[data-piece="X"]').waitFor();
    assert.match((await state()).table, /^\.*X\.*$/);
  }),
);
