// The plotter's Play and Operator views through a day: what they say must be so on the simulated table.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { launchBrowser, openPage, playTurn, startServer, tap } from './harness.js';

/** @import { Browser, Page } from 'playwright-core' */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * @param {{speed?: number, files?: Record<string, string>, at?: string}} setting
 * @param {(page: Page, server: Server) => Promise<void>} story
 */
const visit =
  ({ speed = 200, files = {}, at = '' }, story) =>
  async () => {
    const flags = ['--speed', String(speed), '--config', 'robot.toml', '--state', 'state', '--no-record'];
    const server = await startServer(flags, { 'robot.toml': '', ...files });
    try {
      const { page, problems } = await openPage(browser, server.url + at);
      await story(page, server).finally(() => page.close());
      assert.deepEqual(problems, []);
    } finally {
      await server.close();
    }
  };

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
const hears = (page, words) => page.locator('.bubble').getByText(words).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
const openView = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** @type {(page: Page, title: string) => import('playwright-core').Locator} */
const card = (page, title) => page.locator('.card', { has: page.getByRole('heading', { name: title, exact: true }) });

/** @param {Page} page */
const marked = (page) =>
  page.locator('[data-questioned]').evaluateAll((all) => all.map((each) => each.getAttribute('data-questioned')));

/**
 * The state file that release 1.0.0 leaves with this board on the table.
 * @param {string} board
 * @param {boolean} counted
 */
function leftWith(board, counted) {
  const score = { day: '2026-03-14', robot: 12, visitor: 3, draw: 7 };
  const game = { expected: `${board} visitor`, table: board, counted, turns: 81 };
  const fields = { ...score, ...game, strategy: 'flat', first_strategy: 'flat', version: 1 };
  return { 'state/exhibition-sim.json': JSON.stringify(fields) };
}

describe("the plotter's Play view", () => {
  it(
    'shows the result after a restart, and judges the next game by itself',
    visit({ files: leftWith('XX.OOO..X', true) }, async (page, server) => {
      await hears(page, 'I win!');
      await press(page, 'New game');
      await hears(page, 'Shall we play?');
      await tap(page, 8);
      await tap(page, 9);
      await playTurn(page, () => page.keyboard.press('Enter'));
      await hears(page, 'One piece at a time, please! Look at squares 8 and 9');
      assert.deepEqual(await marked(page), ['8', '9']);
      assert.equal((await server.state()).table, '.......XX');
      assert.ok(await page.getByRole('button', { name: 'Accept as it lies' }).isHidden());

      await tap(page, 8, 'empty');
      await hears(page, 'Ready?');
      assert.deepEqual(await marked(page), []);
    }),
  );

  it(
    'asks for a last Run, and counts the win without one',
    visit({ files: leftWith('XX.OO....', false) }, async (page) => {
      await tap(page, 3);
      await hears(page, 'Press Run once more');
      await press(page, 'New game');
      await page.locator('[data-score="visitor"]').getByText('1').waitFor();
    }),
  );

  it(
    'lights the step Park while the head is on its way home',
    visit({ speed: 2 }, async (page) => {
      await tap(page, 1);
      await page.evaluate(() => {
        const park = /** @type {HTMLElement} */ (document.querySelector('.steps li:last-child'));
        const note = () => {
          const head = document.querySelector('.head')?.getAttribute('transform') ?? '';
          if (park.hasAttribute('aria-current')) park.dataset.litAt ??= head.match(/[\d.]+/)?.[0];
        };
        new MutationObserver(note).observe(park, { attributeFilter: ['aria-current'] });
      });
      await playTurn(page);
      const litAtMm = Number(await page.locator('.steps li:last-child').getAttribute('data-lit-at'));
      assert.ok(litAtMm > 24, `lit at ${litAtMm} mm`);
    }),
  );

  it(
    'says that clearing a half-cleared board starts afresh',
    visit({ files: leftWith('XX.OO....', false) }, async (page, server) => {
      await tap(page, 4, 'empty');
      await hears(page, 'Clear all nine squares to start afresh');
      await playTurn(page);
      await hears(page, /put square 4 back.*Or clear the board to start afresh/);
      await tap(page, 4, 'O');
      await hears(page, "It's your move");
      assert.equal((await server.state()).table, 'XX.OO....');
    }),
  );

  it(
    'invites the next visitor, shows example games, and begins a new game at a tap',
    visit(
      { files: { ...leftWith('XX.OO....', false), 'robot.toml': 'exhibition.idle_s = 1' } },
      async (page, server) => {
        await hears(page, 'First clear the nine squares');
        await press(page, 'Show examples');
        await page.getByText('An example game').waitFor();
        await page.waitForFunction(() => document.querySelectorAll('[data-piece="X"]').length === 1);
        assert.equal((await server.state()).table, 'XX.OO....');
        await press(page, 'Hide examples');
        assert.equal(await page.locator('[data-piece="X"]').count(), 2);

        await tap(page, 9);
        assert.equal((await server.state()).table, '........X');
      },
    ),
  );
});

describe("the plotter's Operator view", () => {
  /** @type {(page: Page, fault: string) => Promise<void>} */
  async function tryFault(page, fault) {
    await page.getByRole('combobox', { name: 'Fault' }).selectOption(fault);
    await press(page, 'Break it');
    await openView(page, 'Play');
    await press(page, 'New game');
    await playTurn(page);
    await openView(page, 'Operator');
  }

  it(
    'says when the robot has coped, and shows a flat battery until it is mended',
    visit({ at: '#operator' }, async (page) => {
      await tryFault(page, 'start-anywhere');
      await card(page, 'Try a fault').getByText('the robot coped').waitFor();
      await card(page, 'Health').getByText('Ready to play').waitFor();

      await tryFault(page, 'flat-battery');
      await card(page, 'Health').getByText('battery has only').waitFor();
      assert.ok(Number(await page.getByLabel('Battery: flat').getAttribute('value')) < 7);
      await press(page, 'Mend it');
      await card(page, 'Health').getByText('It has been mended').waitFor();
      await press(page, 'Home');
      await page.getByText('At pegs 0, 0').waitFor();
      await openView(page, 'Play');
      await hears(page, /Shall we play\?|It's your move/);
    }),
  );

  it(
    'gives a standing fault once, with what ends it',
    visit({ at: '#operator' }, async (page, server) => {
      const endings = { 'flat-battery': 'notices by itself', 'belt-jam': 'press Home', 'failed-grip': 'press Run or' };
      for (const [fault, ending] of Object.entries(endings)) {
        await tryFault(page, fault);
        await Promise.all([page.waitForResponse('**/check'), press(page, 'Run the check')]);
        while ((await server.state()).busy) await page.waitForTimeout(50);
        await card(page, 'Morning check').getByText('Failed').waitFor();
        const { message = '' } = (await server.state()).health;
        await card(page, 'Health').getByText(message).waitFor();
        assert.equal((await page.locator('main').innerText()).split(message).length, 2, fault);
        assert.match(await card(page, 'Health').innerText(), new RegExp(ending));
      }
    }),
  );

  it(
    'runs the morning check, and gives the figures of each day',
    visit({ at: '#operator', files: leftWith('XX.OO....', false) }, async (page, server) => {
      const figures = card(page, 'Figures for the day');
      await figures.getByText('Games finished: 22.').waitFor();
      await press(page, 'Run the check');
      await card(page, 'Morning check').getByText('Passed').waitFor();
      await page.getByText('All findings').click();
      await page.getByText(/^pliers: /).waitFor();

      await fetch(`${server.url}api/place`, { method: 'POST', body: '{"cell": 3}' });
      await fetch(`${server.url}api/run`, { method: 'POST' });
      await figures.getByText('Games finished: 1.').waitFor();
      assert.deepEqual(await figures.locator('tbody tr > *').allTextContents(), ['Unbeatable', '1', '0', '0']);
      await figures.getByRole('combobox').selectOption('2026-03-14');
      assert.deepEqual(await figures.locator('tfoot td').allTextContents(), ['3', '7', '12']);

      const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save all days as CSV')]);
      assert.match(
        readFileSync(await download.path(), 'utf8'),
        /^day,games,robot,visitor,draw.*\n2026-03-14,22,12,3,7,/,
      );
    }),
  );
});
