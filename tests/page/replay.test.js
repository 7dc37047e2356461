// These tests meet the Replay view as its users do, on a long day made of the turns that the first release recorded.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { PHONE, launchBrowser, openPage, startServer } from './harness.js';

/** @import { Browser, Page } from 'playwright-core' */

const SAMPLE = 'tests/samples/release-1.0.0';
const OPENING = '{"format"';
const TURNS = 200;

/** @type {Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;
let folder = '';

/** Repeats the sample's turns, one every ten minutes from noon, so that the last ones fall on the next day. */
function writeLongDay() {
  folder = mkdtempSync(join(tmpdir(), 'ttt-replays-'));
  cpSync(SAMPLE, folder, { recursive: true });
  const turns = readFileSync(join(SAMPLE, 'log.jsonl'), 'utf8').split(OPENING).slice(1);
  const day = Array.from({ length: TURNS }, (_, index) => {
    const at = new Date(Date.UTC(2026, 2, 14, 12, 10 * index)).toISOString().slice(0, 19);
    return OPENING + turns[index % turns.length].replace(/"at":"[^"]*"/, `"at":"${at}+01:00"`);
  });
  writeFileSync(join(folder, 'log.jsonl'), day.join(''));
}

/**
 * @param {(page: Page) => Promise<void>} story
 * @param {{width: number, height: number}} viewport
 */
const visit =
  (story, viewport = { width: 1280, height: 800 }) =>
  async () => {
    const { page, problems } = await openPage(browser, `${server.url}#replay`, { viewport, locale: 'en-GB' });
    try {
      await page.locator('.summary').waitFor();
      await story(page);
    } finally {
      await page.close();
      assert.deepEqual(problems, []);
    }
  };

/**
 * Opens the turn that began at a time of the first day, and waits until it is shown.
 * @param {Page} page
 * @param {string} time
 */
async function openTurn(page, time) {
  await page.locator(`.turns time[datetime^="2026-03-14T${time}"]`).click();
  await page.locator('.summary').getByText(`14 Mar 2026, ${time}`).waitFor();
}

/** @type {(page: Page, selector: string) => Promise<number>} */
const count = (page, selector) => page.locator(selector).count();

describe('the Replay view', () => {
  before(async () => {
    writeLongDay();
    [browser, server] = await Promise.all([launchBrowser(), startServer(['--replays', folder])]);
  });
  after(async () => {
    await Promise.all([browser.close(), server.close()]);
    rmSync(folder, { recursive: true });
  });

  for (const screen of [PHONE, { width: 1280, height: 800 }, { width: 1920, height: 1080 }]) {
    it(
      `lists a long day under its dates, with no row spilling over, at ${screen.width}×${screen.height}`,
      visit(async (page) => {
        const spills = await page
          .locator('.turns button')
          .evaluateAll((rows) => rows.map((row) => row.scrollHeight > row.clientHeight + 1));
        assert.deepEqual(spills, Array(TURNS).fill(false));
        assert.deepEqual(await page.locator('.turns h3').allTextContents(), ['15 Mar 2026', '14 Mar 2026']);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
      }, screen),
    );
  }

  it(
    'filters the list, and keeps the filter and the turn through a reload',
    visit(async (page) => {
      await page.getByLabel('Show').selectOption('no_piece');
      assert.equal(await count(page, '.turns button'), 9);
      await openTurn(page, '12:30');
      await page.reload();
      await page.locator('.summary').getByText('14 Mar 2026, 12:30').waitFor();
      assert.equal(await count(page, '.turns button'), 9);
    }),
  );

  it(
    'shows the reading that failed, and neither a tick nor a piece that never landed',
    visit(async (page) => {
      await openTurn(page, '13:10');
      await page.getByText('After the drop the square read').waitFor();
      assert.equal(await count(page, '[data-piece="O"]'), 1);
      assert.equal(await count(page, '[data-questioned="6"]'), 1);
      assert.ok((await count(page, '[data-place="drop"][data-failed]')) > 0);
      assert.equal(await count(page, '.finding.good'), 0);

      await openTurn(page, '12:30');
      assert.equal(await count(page, '[data-place="platform"][data-failed]'), 1);
      assert.equal(await count(page, '.finding.good'), 0);
    }),
  );

  it(
    'shows references that were alike, and marks the squares that were not read',
    visit(async (page) => {
      await openTurn(page, '12:40');
      await page.getByText('were 9 apart, and 15 is needed').waitFor();
      assert.equal(await count(page, '.point'), 9);
      assert.equal(await count(page, '[data-questioned]'), 9);

      await openTurn(page, '14:30');
      assert.equal(await count(page, '[data-questioned]'), 6);
      assert.equal(await count(page, '.finding.good'), 0);
    }),
  );

  it(
    'shows each scan with its own values',
    visit(async (page) => {
      await openTurn(page, '12:50');
      const centres = () => page.locator('[data-place="c5"] title').allTextContents();
      const [second, first] = await centres();
      assert.notEqual(first, second);
      await page.locator('main').getByRole('slider').fill('8000');
      assert.deepEqual(await centres(), [first]);
    }),
  );

  it(
    "shows a camera turn's picture",
    visit(async (page) => {
      await openTurn(page, '15:10');
      const picture = page.getByAltText('The picture that the board was read from');
      await picture.waitFor();
      assert.equal(await picture.evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth), 190);
    }),
  );

  it('keeps recorded pictures from those who may not see the camera', async () => {
    const guarded = await startServer(['--replays', folder, '--tokens']);
    try {
      const { turns } = await (await fetch(`${guarded.url}api/turns`)).json();
      assert.equal((await fetch(`${guarded.url}api/turn/picture?id=${turns[0].id}`)).status, 401);
    } finally {
      await guarded.close();
    }
  });

  it(
    'says that a square far outside its band was far outside',
    visit(async (page) => {
      const said = await page.evaluate(async (path) => {
        const { headroomFinding } = await import(path);
        return headroomFinding(-1, '?........').textContent;
      }, '/plotter/readings.js');
      assert.match(said, /-100%/);
    }),
  );
});
