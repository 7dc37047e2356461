// The frame of the page: tokens, keys, phones, the kiosk, the volume and the languages.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { PHONE, SIDEWAYS, launchBrowser, openPage, playTurn, startServer, tap } from './harness.js';

/** @import { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core' */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * @param {{flags?: string[], files?: Record<string, string>, at?: string, screen?: BrowserContextOptions}} setting
 * @param {(page: Page, server: Server) => Promise<void>} story
 */
const visit =
  ({ flags = [], files = {}, at = '', screen = {} }, story) =>
  async () => {
    const server = await startServer(['--speed', '100', ...flags], files);
    try {
      const { page, problems } = await openPage(browser, server.url + at, screen);
      await story(page, server).finally(() => page.close());
      assert.deepEqual(problems, []);
    } finally {
      await server.close();
    }
  };

/**
 * Says whether the whole of an element is on the screen, with nothing over it.
 * @param {Locator} part
 */
const inSight = (part) =>
  part.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [x, top + 3, x, bottom - 3, left + 3, y, right - 3, y];
    return [0, 2, 4, 6].every((at) => element.contains(document.elementFromPoint(edges[at], edges[at + 1])));
  });

const leftOf = async (/** @type {Locator} */ part) => (await part.boundingBox())?.x ?? NaN;

describe('tokens', () => {
  it(
    'keeps a good token when an old link is opened, and says so',
    visit({ flags: ['--tokens'] }, async (page, server) => {
      await page.goto(`${server.url}#token=out-of-date-token`);
      await page.getByText('wrong or out of date, so you are only watching').waitFor();
      await page.goto(`${server.url}#token=${server.operator_token}`);
      await page.getByRole('button', { name: 'Run' }).waitFor();
      await page.goto(`${server.url}#token=out-of-date-token`);
      await page.getByText('You are still signed in').waitFor();
      await page.reload();
      await playTurn(page);
      assert.match((await server.state()).table ?? '', /O/);
    }),
  );

  it(
    "keeps a pupil's token when a wrong one is typed",
    visit({ flags: ['--tokens'] }, async (page, server) => {
      await page.goto(`${server.url}#token=${server.pupil_token}`);
      await page.getByText('Write a strategy').waitFor();
      await page.getByRole('link', { name: 'Operator' }).click();
      await page.getByLabel('Token').fill('a güess');
      await page.keyboard.press('Enter');
      await page.getByText('That token does not open this view').waitFor();
      await page.getByRole('link', { name: 'Workshop' }).click();
      await page.getByText('Write a strategy').waitFor();
    }),
  );

  it(
    'says that the token has lapsed when the program restarts',
    visit({ flags: ['--tokens'] }, async (page, server) => {
      await page.goto(`${server.url}#token=${server.operator_token}`);
      await page.getByRole('button', { name: 'Run' }).waitFor();
      await server.close();
      const next = await startServer(['--tokens', '--listen', new URL(server.url).host]);
      await page.getByText('Your token no longer works').waitFor().finally(next.close);
    }),
  );
});

describe('a phone', () => {
  it(
    'tells a viewer that they are watching, and asks for no tap',
    visit({ flags: ['--tokens'], screen: { viewport: PHONE } }, async (page) => {
      assert.ok(await inSight(page.locator('.watching').getByText('You are watching')));
      assert.doesNotMatch(await page.locator('.play').innerText(), /tap a square|press Run/i);
    }),
  );

  it(
    'shows the words, the whole table, Run and Stop at once, either way up',
    visit({}, async (page) => {
      // A browser's own bars take some of a phone's height.
      for (const size of [PHONE, { ...PHONE, height: 664 }, SIDEWAYS, { width: 667, height: 331 }]) {
        await page.setViewportSize(size);
        for (const part of ['.bubble', '.table > svg', '.brick-run', '.brick-stop'])
          assert.ok(await inSight(page.locator(part)), `${part} at ${size.width}×${size.height}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
      }
    }),
  );
});

it(
  'takes capital R and N, and Enter after a click on New game',
  visit({}, async (page, server) => {
    await playTurn(page, () => page.keyboard.press('Shift+R'));
    await page.keyboard.press('Shift+N');
    await page.getByRole('button', { name: 'Square 5: empty' }).waitFor();
    await page.getByRole('button', { name: 'New game' }).click();
    await page.keyboard.press('1');
    await playTurn(page, () => page.keyboard.press('Enter'));
    assert.equal((await server.state()).table, 'X...O....');
  }),
);

describe('the kiosk', () => {
  const ADDRESS = 'http://robot.example:8080/';
  it(
    'has no tabs, fits the screen, and shows a code that a scanner reads',
    visit({ flags: ['--watch-url', ADDRESS], at: '?kiosk#operator' }, async (page, server) => {
      await page.locator('.qr').waitFor();
      assert.equal(await page.getByRole('link').count(), 0);
      for (const size of [
        { width: 1920, height: 1080 },
        { width: 1024, height: 768 },
      ]) {
        await page.setViewportSize(size);
        assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), size.height);
      }
      const path = join(server.folder, 'screen.png');
      await page.screenshot({ path });
      assert.equal(
        execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', path], { encoding: 'utf8' }).trim(),
        ADDRESS,
      );
    }),
  );

  it(
    'goes back to its own language and volume for the next visitor',
    visit(
      { flags: ['--config', 'c.toml'], files: { 'c.toml': 'exhibition.idle_s = 2' }, at: '?kiosk&lang=it&volume=20' },
      async (page) => {
        await page.locator('[data-situation="invite"]').waitFor();
        await page.getByRole('slider').fill('90');
        await page.getByRole('button', { name: 'Deutsch' }).click();
        await page.getByRole('button', { name: 'Neues Spiel' }).click();
        await page.getByRole('button', { name: 'Nuova partita' }).waitFor();
        assert.equal(await page.getByRole('slider').inputValue(), '20');
        assert.equal(await page.locator('.qr').count(), 0, 'No phone can reach a loopback address.');

        await page.clock.install();
        await page.getByRole('button', { name: 'Deutsch' }).click();
        await page.getByRole('button', { name: 'Neues Spiel' }).waitFor();
        await page.clock.fastForward('01:01');
        await page.getByRole('button', { name: 'Nuova partita' }).waitFor();
      },
    ),
  );

  it(
    'plays as loud as is set, and remembers that outside a kiosk',
    visit({}, async (page) => {
      await page.addInitScript(() => {
        const usual = AudioParam.prototype.setValueAtTime;
        AudioParam.prototype.setValueAtTime = function (/** @type {number} */ value, /** @type {number} */ time) {
          document.body.dataset.gain = String(value);
          return usual.call(this, value, time);
        };
      });
      await page.getByRole('slider', { name: 'Volume' }).fill('100');
      await page.reload();
      await tap(page, 1);
      await page.getByRole('button', { name: 'Sound' }).dblclick();
      await page.locator('[data-gain="1"]').waitFor();
      await page.getByRole('slider', { name: 'Volume' }).fill('50');
      await page.locator('[data-gain="0.25"]').waitFor();
    }),
  );
});

describe('languages', () => {
  it(
    'lets a visitor switch, marks the translation, and keeps the choice for the card',
    visit({ screen: { viewport: PHONE } }, async (page, server) => {
      await page.getByRole('link', { name: 'Workshop' }).click();
      await page.getByRole('button', { name: 'Lua' }).click();
      await page.getByRole('button', { name: 'Lua', pressed: true }).waitFor();
      await page.getByRole('combobox', { name: 'Language' }).selectOption({ label: 'Español' });
      await page.getByText('Tu estrategia', { exact: true }).waitFor();
      await page.getByRole('button', { name: 'Lua', pressed: true }).waitFor();
      await page.getByRole('link', { name: 'Jugar' }).click();
      await page.getByRole('button', { name: 'Nueva partida' }).waitFor();
      assert.equal(await page.locator('html').getAttribute('lang'), 'es');
      assert.match(await page.locator('.translation').innerText(), /modelo de lenguaje/);
      await page.goto(`${server.url}card.html`);
      await page.getByText('¿Puedes ganar al robot?').waitFor();
    }),
  );

  const files = { 'he.json': '{"language": "he", "say.welcome": "שלום!"}' };
  it(
    'lays Hebrew out from right to left, and leaves the board as it is',
    visit({ flags: ['--texts', 'he.json'], files }, async (page) => {
      const sideIsLeft = async () => (await leftOf(page.locator('.bubble'))) < (await leftOf(page.locator('.table')));
      await page.getByText('שלום!').waitFor();
      assert.ok(await sideIsLeft());
      await tap(page, 1);
      await playTurn(page);
      await page.getByRole('link', { name: 'Replay' }).click();
      const cells = page.locator('.turns .board > *');
      assert.ok((await leftOf(cells.nth(0))) < (await leftOf(cells.nth(2))));

      await page.getByRole('link', { name: 'Play' }).first().click();
      await page.getByRole('combobox', { name: 'Language' }).selectOption('en');
      await page.locator('html[dir="ltr"] .bubble').waitFor();
      assert.ok(!(await sideIsLeft()));
    }),
  );
});
