// The other three tables on the page, each against its simulated table.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { after, before, describe, it } from 'node:test';
import { PHONE, PROGRAM, launchBrowser, openPage, startServer, tap } from './harness.js';

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * @param {string} config
 * @param {{speed?: number, flags?: string[], files?: Record<string, string>, screen?: BrowserContextOptions}} setting
 * @param {(page: Page, state: () => Promise<any>) => Promise<void>} story
 */
const at =
  (config, { speed = 20, flags = [], files = {}, screen = {} }, story) =>
  async () => {
    const options = ['--config', 'table.toml', '--speed', String(speed), ...flags];
    const server = await startServer(options, { 'table.toml': config, ...files });
    try {
      const { page, problems } = await openPage(browser, server.url, screen);
      await story(page, server.state).finally(() => page.close());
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

/** Reads the board off the drawing. */
const drawn = async (/** @type {Page} */ page) =>
  (await page.locator('.spot').evaluateAll((all) => all.map((spot) => spot.getAttribute('data-piece')))).join('');

/**
 * Two people take these cells in turn.
 * @param {Page} page
 * @param {number[]} cells
 */
async function takeTurns(page, cells) {
  for (const [turn, cell] of cells.entries()) {
    await hears(page, `${'XO'[turn % 2]} to move`);
    await tap(page, cell, 'XO'[turn % 2]);
  }
}

/**
 * Steps back through the game that has just been played, runs the morning check, and opens the card.
 * @param {Page} page
 * @param {{table: string, moves: number, result: string, card: RegExp}} expected
 */
async function visitOtherViews(page, expected) {
  await openView(page, 'Replay');
  await page.locator('.summary').getByText(expected.result).waitFor();
  await page.getByText('The rules agree').waitFor();
  assert.equal(await drawn(page), expected.table);
  await page.getByText(`Move ${expected.moves}:`).waitFor();
  await press(page, 'One step back');
  assert.notEqual(await drawn(page), expected.table);
  await page.getByRole('slider', { name: 'Step in the game' }).fill('0');
  assert.equal(await drawn(page), '.........');

  await openView(page, 'Operator');
  await page.getByText('Games finished: 1.').waitFor();
  assert.equal(await drawn(page), expected.table);
  await press(page, 'Run the check');
  await page.getByText(/^Passed/).waitFor();

  await page.goto(new URL('card.html', page.url()).href);
  const card = await page.locator('article').innerText();
  assert.match(card, expected.card);
  assert.doesNotMatch(card, /Run|platform|robot/);
}

describe('the servo tiles', () => {
  it(
    'are played by a tap, and not by scrolling or a right click',
    at('table = "tiles"', { screen: { viewport: { ...PHONE, height: 500 }, hasTouch: true } }, async (page, state) => {
      await hears(page, 'X to move');
      await page.locator('[data-cell="3"]').click({ button: 'right' });
      const box = await page.locator('[data-cell="9"]').boundingBox();
      assert.ok(box);
      const finger = await page.context().newCDPSession(page);
      for (const [step, type] of /** @type {const} */ (['touchStart', 'touchMove', 'touchMove']).entries()) {
        const touchPoints = [{ x: box.x + 20, y: box.y + 20 - 40 * step }];
        await finger.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
      await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await page.waitForFunction(() => window.scrollY > 0);

      await tap(page, 1);
      await page.getByRole('button', { name: 'Square 5: O' }).waitFor();
      await hears(page, 'X to move');
      await tap(page, 5, 'O');
      await hears(page, 'That square is taken');
      assert.equal((await state()).table, 'X...O....');
    }),
  );

  it(
    'give two people a score of their own, and have every view',
    at('table = "tiles"\ntiles.opponent = "person"', {}, async (page, state) => {
      await takeTurns(page, [1, 4, 2, 5, 9, 6]);
      await hears(page, 'O wins!');
      await page.locator('[data-score="o"]').getByText('1').waitFor();
      assert.equal(await page.locator('[data-score="x"]').innerText(), '0');
      const { score, table } = await state();
      assert.deepEqual([score.robot, score.visitor, score.draw], [0, 0, 0]);
      await visitOtherViews(page, { table, moves: 6, result: 'O wins!', card: /Press a free square[^]*Take turns/ });
    }),
  );

  it(
    'invite the next visitor, and do not scold them for the last one',
    at('table = "tiles"\ntiles.opponent = "person"\nexhibition.idle_s = 1', {}, async (page) => {
      await takeTurns(page, [1]);
      await hears(page, 'you may play on. O to move.');
      await tap(page, 1);
      await page.locator('[data-cell="1"][data-named]').waitFor();
      await hears(page, 'you may play on. O to move.');
    }),
  );

  it(
    'say that the score is not being saved',
    at('table = "tiles"', { flags: ['--state', 'file/state'], files: { file: '' } }, async (page) => {
      await page.getByText('The score is not being saved').waitFor();
      await openView(page, 'Operator');
      await page.getByText("The program's log says why").waitFor();
    }),
  );

  it('tell of a fault in the words of --texts, and name no Run button', async () => {
    const table = spawn(PROGRAM, ['emulate', 'tiles']);
    try {
      const [port] = await once(createInterface(table.stdout), 'line');
      const setting = {
        speed: 1,
        flags: ['--texts', 'own.json'],
        files: { 'own.json': '{"code.link_lost": "Fetch Ada."}' },
      };
      await at(`table = "tiles"\ndevice = "uno"\nport = "${port}"`, setting, async (page) => {
        await hears(page, 'X to move');
        table.kill();
        await hears(page, 'Fetch Ada.');
        await openView(page, 'Operator');
        assert.doesNotMatch(await page.locator('.finding.bad').innerText(), /Run/);
      })();
    } finally {
      table.kill();
    }
  });
});

describe("Ovid's Game", () => {
  it(
    'lets a player pick another token, keeps an objection up, and has every view',
    at('table = "ovid"\novid.opponent = "person"', {}, async (page, state) => {
      await takeTurns(page, [1, 4, 2, 5, 6, 7]);
      await hears(page, 'X to move');
      await tap(page, 1, 'empty');
      await tap(page, 9);
      await hears(page, 'The token of square 1 may not go to square 9');
      // The table's clock runs 20 times as fast, so this stands for 10 s in which nothing may happen.
      await page.waitForTimeout(500);
      assert.match(await page.locator('.bubble').innerText(), /may not go to square 9/);

      await tap(page, 2, 'empty');
      await hears(page, 'Where does it go?');
      await tap(page, 6, 'empty');
      await hears(page, 'Where does it go?');
      assert.equal((await state()).table, 'XX.OO.O..');
      await tap(page, 3);
      await hears(page, 'X wins!');
      await tap(page, 1);
      const { table } = await state();
      assert.equal(table, 'XXXOO.O..');
      const { days } = await (await page.request.get(new URL('api/stats', page.url()).href)).json();
      assert.deepEqual(days[0].refusals, { out_of_reach: 1 });
      await visitOtherViews(page, { table, moves: 7, result: 'X wins!', card: /a step along a line/ });
    }),
  );

  it(
    'makes its own move when simulated, and a tap meanwhile does no harm',
    at('table = "ovid"', { speed: 0.25 }, async (page, state) => {
      await takeTurns(page, [1]);
      await hears(page, /I put an O on square \d/);
      const { to } = (await state()).prompt;
      await page.keyboard.press(String(to));
      await hears(page, 'X to move');
      const { table } = await state();
      assert.equal(table.replaceAll('.', ''), 'XO');
      assert.equal(table[to - 1], 'O');
    }),
  );
});

const RELEASED_LOG = readFileSync('tests/samples/tables-v1.jsonl', 'utf8');

it(
  "lists only its own table's games from another log, and says where one was altered",
  at(
    'table = "ovid"',
    {
      flags: ['--replays', 'old.jsonl'],
      files: { 'old.jsonl': `${RELEASED_LOG.replace('"from":2', '"from":7')}{"ty` },
    },
    async (page) => {
      await page.goto(`${page.url()}#replay/gone`);
      await page.getByText('That game is no longer in the list').waitFor();
      await page.getByText(/The rules disagree with this recording\. Line \d+/).waitFor();
      assert.equal(await page.locator('.turns button').count(), 1);
    },
  ),
);

describe('the mole', () => {
  it(
    'gives its rules, scores in the colours of its pads, and has every view',
    at('table = "mole"\nmole.mole_ms = 10000', { speed: 2 }, async (page, state) => {
      await hears(page, 'Start a new game!');
      await page.getByText('Hit the mole before it hides').waitFor();
      await page.keyboard.press('Shift+N');
      await page.getByRole('button', { name: 'a mole' }).click();
      const pad = await page.locator('[data-piece="X"] .socket').evaluate((socket) => getComputedStyle(socket).fill);
      assert.equal(await page.locator('.badge-x').evaluate((badge) => getComputedStyle(badge).backgroundColor), pad);

      const moleOrEnd = page.locator('[data-piece="@"], svg[data-outcome]');
      while ((await moleOrEnd.getAttribute('data-outcome')) === null) {
        const cell = await moleOrEnd.getAttribute('data-cell');
        if (cell) await tap(page, Number(cell));
      }
      await hears(page, 'You win');
      const { board } = await state();
      const moves = board.replaceAll('.', '').length;
      await visitOtherViews(page, { table: board, moves, result: 'X wins!', card: /blinks orange/ });
    }),
  );
});

it(
  'gives a table that brings only a Play view the other views too',
  at('table = "tiles"\ntiles.opponent = "person"', {}, async (page) => {
    await takeTurns(page, [1, 4, 2, 5, 3]);
    await hears(page, 'X wins!');
    const body = "export const boardTable = () => ({ play: () => ({ element: document.createElement('p') }) });";
    await page.route('**/boards/views.js', (route) => route.fulfill({ contentType: 'text/javascript', body }));
    await page.reload();

    await openView(page, 'Replay');
    await page.locator('.summary').getByText('after 5 moves').waitFor();
    await page.locator('.record').getByText('XXXOO....').waitFor();
    await openView(page, 'Operator');
    await page.getByText('Between two people: X 1').waitFor();
    await page.goto(new URL('card.html', page.url()).href);
    await page.getByText('Press a free square').waitFor();
  }),
);
