// The page as its users meet it, against the built program and its simulated robot. The tests judge the simulated
// table through the server, and never wait for a fixed time.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { PHONE, launchBrowser, openPage, playTurn, rehearsedConfig, startServer, tap } from './harness.js';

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
    const server = await startServer(flags.includes('--speed') ? flags : ['--speed', '100', ...flags], files);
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

/** @type {(page: Page, name: string) => Promise<void>} */
const openView = (page, name) => page.getByRole('link', { name, exact: true }).click();

/**
 * Types a strategy over the one that is there, and audits it.
 * @param {Page} page
 * @param {string} text
 */
async function writeStrategy(page, text) {
  await page.locator('.choices [value][aria-pressed="true"]').waitFor();
  await page.getByLabel("The strategy's text").fill(text);
  await press(page, 'Audit');
}

describe('the page', () => {
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  it(
    "draws a polar arm whose head is where the plant's is, and plays on it",
    visit({ flags: ['--config', 'arm.toml'], files: { 'arm.toml': 'mechanism = "polar"' } }, async (page, server) => {
      await tap(page, 1);
      await playTurn(page);
      assert.match((await server.state()).table ?? '', /O/);
      // The grip point is the head's origin, and parks at (144, 16).
      await page.waitForFunction(() => {
        const [table, head] = ['.plotter', '[data-arm] .head'].map((name) =>
          /** @type {SVGGraphicsElement} */ (document.querySelector(name)).getScreenCTM(),
        );
        const grip = head && table?.inverse().multiply(head);
        return grip && Math.hypot(grip.e - 144, grip.f - 16) < 4;
      });
      assert.equal(await page.locator('[data-guide-tile]').count(), 12);
    }),
  );

  it('draws a robot with uneven pegs and scattered references, and plays on it', () => {
    const pegs = [16, 48, 80, 112, 144, 176, 240];
    const plant = `[plant]\nempty_reference_mm = [240, 48]\n[plant.x]\npegs_mm = [${pegs}]\n`;
    const files = { 'plant.toml': plant, 'robot.toml': rehearsedConfig(plant) };
    return visit({ flags: ['--plant', 'plant.toml', '--config', 'robot.toml'], files }, async (page, server) => {
      await tap(page, 1);
      await playTurn(page);
      assert.match((await server.state()).table ?? '', /O/);
      const drawn = await page.locator('.trolley .peg').evaluateAll((all) => all.map((peg) => peg.getAttribute('cx')));
      assert.equal(drawn.length, pegs.length);
      pegs.forEach((mm, index) => assert.ok(Math.abs(Number(drawn[index]) - mm) < 5, `${drawn}`));
      assert.equal(await page.locator('.fence').count(), 3);
    })();
  });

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
    'stops the robot with Escape',
    visit({ flags: ['--speed', '0.1'] }, async (page, server) => {
      await playTurn(page, async () => {
        await press(page, 'Run');
        await page.locator('.steps [aria-current]').waitFor();
        await page.keyboard.press('Escape');
      });
      assert.match(await speech(page), /My motors are off/);
      assert.equal((await server.state()).table, '.........');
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

  it(
    'shows a fault with its remedy, and carries on once it is mended',
    visit({ at: '#operator' }, async (page, server) => {
      await page.getByRole('combobox', { name: 'Fault' }).selectOption('link-drop');
      await press(page, 'Break it');
      await openView(page, 'Play');
      await tap(page, 1);
      await playTurn(page);
      assert.match(await speech(page), /I need help/);
      assert.equal((await server.state()).table, 'X........');

      await openView(page, 'Operator');
      assert.match(await page.locator('.card', { hasText: 'Health' }).first().innerText(), /Check its cable/);
      await press(page, 'Mend it');
      await page.getByText('Connected to the simulated robot').waitFor();
      await press(page, 'One peg right');
      await page.getByText('At pegs 1, 0').waitFor();
      await openView(page, 'Play');
      await playTurn(page);
      assert.equal((await server.state()).table, 'X...O....');
    }),
  );

  it(
    'replays a turn, with a timeline and the readings',
    visit({}, async (page) => {
      await tap(page, 1);
      await playTurn(page);
      await openView(page, 'Replay');
      await page.locator('[data-place="drop"]').waitFor();
      const robotsPiece = () => page.locator('[data-piece="O"]').getAttribute('transform');
      assert.equal(await robotsPiece(), 'translate(176 176)');

      await page.locator('main').getByRole('slider').fill('0');
      assert.equal(await robotsPiece(), 'translate(48 48)');
      assert.equal(await page.locator('.point').count(), 0);
    }),
  );

  it(
    "audits a pupil's strategy, steps through its loss, and passes it once mended",
    visit({ flags: ['--tokens'], at: '#workshop' }, async (page, server) => {
      await page.getByLabel('Token').fill(server.pupil_token ?? '');
      await press(page, 'Open');
      await press(page, 'Rule list');
      await writeStrategy(page, 'rules = ["centre", "blok"]');
      await page.getByText(/Did you mean.*block/).waitFor();

      const buffer = Buffer.from('rules = [\x93win\x94] # Zo\xe9', 'latin1');
      await page.getByLabel("The strategy's text").clear();
      await page.locator('input[type=file]').setInputFiles({ name: 'saved.toml', mimeType: 'text/plain', buffer });
      await page.getByText('rules = [“win”] # Zoé').waitFor();
      await press(page, 'Audit');
      await page.getByText('line 1: Curly quotes').waitFor();
      await page.getByLabel('Its name').fill('');

      await writeStrategy(page, 'rules = ["win", "block"]');
      await page.getByText('My strategy can be beaten').waitFor();
      const heading = page.getByText('The lost game');
      const atMistake = await heading.innerText();
      await press(page, 'One move on');
      assert.notEqual(await heading.innerText(), atMistake);

      await writeStrategy(
        page,
        'rules = ["win", "block", "fork", "set-up", "stop-fork", "centre", "opposite-corner", "corner"]',
      );
      await page.getByText('My strategy never loses').waitFor();
      await press(page, 'Square 1: empty');
      await page.getByRole('button', { name: 'Square 5: O' }).waitFor();

      await press(page, 'Watch MENACE learn');
      await press(page, '+10');
      await page.getByText('Move 1: 1 of 1 boxes have changed').waitFor();

      await openView(page, 'Operator');
      await page.getByText("needs the operator's token").waitFor();
    }),
  );

  const SCRIPT = '<script>alert(1)';
  const IMAGE = '<img src=x onerror=alert(2)>';
  it(
    'keeps a strategy named <script> as text',
    visit({ flags: ['--strategies', '.'], files: { '<script>.toml': 'rules = []' }, at: '#workshop' }, async (page) => {
      const injected = () => page.locator('body script, main img').count();
      await page.getByLabel('Its name').fill(SCRIPT);
      await press(page, 'Lua');
      await page.getByRole('button', { name: 'Lua', pressed: true }).waitFor();
      await writeStrategy(
        page,
        `function choose(board) print("${IMAGE}") return empty_cells(board)[1], "${IMAGE}" end`,
      );
      await page.getByText(`${SCRIPT} can be beaten`).waitFor();
      assert.equal(await injected(), 0);

      await press(page, 'Put on the robot');
      await openView(page, 'Play');
      await playTurn(page);
      assert.ok((await speech(page)).includes(IMAGE));
      assert.deepEqual(await page.locator('option', { hasText: '<script>' }).allTextContents(), [
        '<script>.toml',
        SCRIPT,
      ]);
      assert.equal(await injected(), 0);

      await openView(page, 'Replay');
      await page.getByText(`with the strategy ${SCRIPT}`).waitFor();
      assert.equal(await injected(), 0);
    }),
  );
});
