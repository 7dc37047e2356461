// The twisting cube on the page, with its eight modules at ports that were free.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { after, before, it } from 'node:test';
import { PHONE, PROGRAM, launchBrowser, openPage, startServer } from './harness.js';

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */
/** @typedef {Omit<Awaited<ReturnType<typeof startServer>>, 'state'> & {state: () => Promise<any>}} Server */

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * @param {{keys?: string, modulePort?: number, flags?: string[], files?: Record<string, string>, screen?: BrowserContextOptions}} setting
 * @param {(page: Page, server: Server) => Promise<void>} story
 */
const at =
  ({ keys = '', modulePort = 0, flags = [], files = {}, screen = {} }, story) =>
  async () => {
    const config = `table = "cube"\n[cube]\nport = 0\nmodule_port = ${modulePort}\n${keys}`;
    const server = await startServer(['--config', 'table/cube.toml', ...flags], {
      'table/cube.toml': config,
      ...files,
    });
    try {
      const { page, problems } = await openPage(browser, server.url, screen);
      await page.locator('[data-attach]').waitFor({ state: 'attached' });
      await story(page, server);
      await page.close();
      assert.deepEqual(problems, []);
    } finally {
      await server.close();
    }
  };

/** @type {(page: Page, words: string) => Promise<void>} */
const hears = (page, words) => page.locator('.bubble').getByText(words).waitFor();
/** @type {(page: Page, name: string, value: number) => Promise<void>} */
const counts = (page, name, value) => page.locator(`[data-count=${name}]:text-is("${value}")`).waitFor();

/** @type {(page: Page, twists: string[]) => Promise<void>} */
function showsCubeAfter(page, twists) {
  const attach = execFileSync(PROGRAM, ['cube', 'twist', ...twists], { encoding: 'utf8' }).trim();
  return page.locator(`[data-attach="${attach}"]`).waitFor({ state: 'attached' });
}

/**
 * Waits until a canvas has a colour at a point, which is given in shares of its width and height.
 * @type {(page: Page, canvas: string, point: number[], colour: string) => Promise<unknown>}
 */
const showsColour = (page, canvas, point, colour) =>
  page.waitForFunction(
    ({ selector, point: [x, y], wanted }) => {
      const found = /** @type {HTMLCanvasElement} */ (document.querySelector(selector));
      const pixel = found.getContext('2d')?.getImageData(x * found.width, y * found.height, 1, 1).data ?? [];
      return [...'rgb'].filter((_, part) => pixel[part] > 150).join('') === wanted;
    },
    { selector: canvas, point, wanted: colour },
  );

/** @type {(page: Page, from: number[], to: number[]) => Promise<void>} */
async function swipe(page, from, to) {
  const box = /** @type {DOMRect} */ (await page.locator('.solid').boundingBox());
  const finger = await page.context().newCDPSession(page);
  const point = (/** @type {number} */ share) => ({
    x: box.x + box.width * (from[0] + share * (to[0] - from[0])),
    y: box.y + box.height * (from[1] + share * (to[1] - from[1])),
  });
  await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [point(0)] });
  for (const share of [0.5, 1]) {
    await finger.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point(share)] });
  }
  await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

it(
  'plays Pipes to its end by hints, counts the win and replays it',
  at({ keys: 'level = 2' }, async (page, server) => {
    await hears(page, 'Twist until no pipe leaks');
    for (const twists of [1, 2]) {
      await page.getByRole('button', { name: 'Hint' }).click();
      await hears(page, `Twists to the solved cube: ${3 - twists}`);
      await page.locator('[data-hint]').click();
      await counts(page, 'twists', twists);
    }
    await hears(page, 'You did it, with a little help');
    await showsCubeAfter(page, []);
    await page.locator('[data-score=draw]:text-is("1")').waitFor();
    await page.getByRole('button', { name: 'Next level' }).click();
    await counts(page, 'level', 3);

    await page.getByRole('link', { name: 'Replay' }).click();
    await page.getByRole('heading', { name: 'Pipes, level 2: Won with hints' }).waitFor();
    await page.getByText('The recorded twists are in order').waitFor();
    for (const twists of [0, 1, 2]) {
      await page.getByRole('button', { name: 'One step on' }).click();
      await counts(page, 'twists', twists);
    }
    await counts(page, 'leaks', 0);
    await showsCubeAfter(page, []);
    const [player, slider] = await Promise.all(
      ['.cube-film', '.cube-film input'].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(player && slider && slider.width > player.width / 2, 'The slider fills its row.');

    await page.goto(`${server.url}card.html`);
    await page.getByText('Pipes: stop every leak').waitFor();
  }),
);

it(
  'plays Ladybird to its end by the keys',
  at({ flags: ['--speed', '25'] }, async (page, server) => {
    await page.getByRole('button', { name: 'Ladybird' }).click();
    await counts(page, 'berries', 3);
    await page.keyboard.press('e');
    await showsCubeAfter(page, ['y-']);
    await hears(page, 'Not this time');
    assert.equal((await server.state()).score.robot, 1);
  }),
);

// Module 0 begins at the front, top left. Its front display is red, with a blue quarter at its own top left.
const MARKED = `local quarter = cube.picture { width = 120, height = 120, background = "#0000ff" }
  function on_start() if cube.module == 0 then cube.fill(0, "#ff0000") cube.draw(0, quarter) end end`;

it(
  'draws a display the right way up, and twists under a finger',
  at(
    { keys: 'game = "marked.lua"', files: { 'table/marked.lua': MARKED }, screen: { viewport: PHONE, hasTouch: true } },
    async (page, server) => {
      await showsColour(page, '.net', [2.25 / 8, 2.25 / 6], 'r');
      await showsColour(page, '.net', [2.75 / 8, 2.75 / 6], 'b');
      await showsColour(page, '.solid', [0.2, 0.375], 'r');
      await showsColour(page, '.solid', [0.3, 0.52], 'b');
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

      await swipe(page, [0.25, 0.45], [0.4, 0.49]);
      await showsCubeAfter(page, ['y+']);
      await showsColour(page, '.net', [4.75 / 8, 2.75 / 6], 'b');
      // The lower half holds module 6, so the upper half turns the other way, and on the screen stays where it is.
      await showsColour(page, '.solid', [0.665, 0.555], 'b');
      await swipe(page, [0.25, 0.67], [0.4, 0.71]);
      await showsCubeAfter(page, []);
      await showsColour(page, '.solid', [0.665, 0.555], 'b');

      await swipe(page, [0.05, 0.9], [0.6, 0.9]);
      await showsColour(page, '.solid', [0.665, 0.555], '');
      const { twists, game } = await server.state();
      assert.deepEqual([twists, game], [2, 'marked.lua']);
    },
  ),
);

it(
  'lets a pupil try and mend a game, which leaves the exhibition alone',
  at({ flags: ['--tokens'] }, async (page, server) => {
    await page.goto(`${server.url}#token=${server.pupil_token}`);
    await page.locator('.cube-workshop [data-attach]').waitFor();
    for (const twist of ['z+', 'y+']) await page.locator(`[data-twist="${twist}"]`).click();
    await page.getByText('You did it!').waitFor();
    await page.getByText('module 7: Module 0 asks: Any cheese?').waitFor();

    const field = page.getByRole('textbox', { name: "The game's text" });
    await field.fill('function on_start()\n  cube.fill(0, "<b>")\nend');
    await page.getByRole('button', { name: 'Try it' }).click();
    await page.getByText('My game.lua, line 2: "<b>" is not a colour').getByText('black, blue, brown').waitFor();
    await field.fill(MARKED);
    await page.getByRole('button', { name: 'Try it' }).click();
    await showsColour(page, '.net', [2.75 / 8, 2.75 / 6], 'b');

    assert.equal(await page.getByRole('button', { name: 'Put on the cube' }).count(), 0);
    assert.doesNotMatch(await page.locator('.workshop').innerText(), /Pupils open/);
    const { twists, game } = await server.state();
    assert.deepEqual([twists, game], [0, 'pipes']);

    await page.goto(`${server.url}#token=${server.operator_token}`);
    await page.getByRole('link', { name: 'Workshop' }).click();
    await page.locator('.cube-workshop [data-attach]').waitFor();
    await page.getByText(`#token=${server.pupil_token}`).waitFor();
    await page.getByRole('button', { name: 'Put on the cube' }).click();
    await page.getByText("My game was put on the exhibition's cube").waitFor();
    assert.equal((await server.state()).game, 'My game.lua');
  }),
);

/** @type {(script: string) => {keys: string, files: Record<string, string>}} */
const playing = (script) => ({ keys: 'game = "mine.lua"', files: { 'table/mine.lua': script } });

it(
  'speaks of no robot and no draw, and has no Class view',
  at(playing('function on_twist() cube.lose() end'), async (page, server) => {
    await page.keyboard.press('w');
    await page.locator('[data-score=robot]:text-is("1")').waitFor();
    await page.getByRole('link', { name: 'Operator' }).click();
    await page.locator('.figures').waitFor();
    const figures = await page.locator('.figures :is(th, td)').allTextContents();
    const words = execFileSync(PROGRAM, ['stats', '--state', `${server.folder}/ttt`], { encoding: 'utf8' });
    assert.deepEqual(
      {
        titles: [await page.title(), await page.locator('h1').textContent()],
        tabs: await page.locator('nav a').allTextContents(),
        figures: figures.join('|'),
        stats: words.split('\n')[1].trim(),
      },
      {
        titles: ['Twisting Cube', 'Twisting Cube'],
        tabs: ['Play', 'Operator', 'Replay', 'Workshop'],
        figures: '|Won|Won with hints|Lost|mine.lua|0|0|1|All games|0|0|1',
        stats: 'At mine.lua: lost 1, won 0, won with hints 0',
      },
    );
  }),
);

it(
  "keeps an exhibitor's own title",
  at({ flags: ['--texts', 'own.json'], files: { 'own.json': '{"title": "Hall 3"}' } }, async (page) => {
    assert.equal(await page.locator('h1').textContent(), 'Hall 3');
  }),
);

it(
  "counts no game that ends with nobody there, and shows a pupil's counter by its own name",
  at(playing('function on_tick() cube.count("seconds", 7) cube.lose() end'), async (page, server) => {
    await hears(page, 'Not this time');
    assert.deepEqual(
      [(await server.state()).score.robot, await page.locator('.counters dt').allTextContents()],
      [0, ['Level', 'Twists', 'seconds']],
    );
  }),
);

/** Opens eight loopback ports in a row, as the kit's modules do. */
async function moduleSockets() {
  /** @type {import('node:dgram').Socket[]} */
  const sockets = [];
  while (sockets.length < 8) {
    const socket = createSocket('udp4').unref();
    socket.bind(sockets.length === 0 ? 0 : sockets[0].address().port + sockets.length, '127.0.0.1');
    await once(socket, 'listening').then(
      () => sockets.push(socket),
      () => [socket, ...sockets.splice(0)].forEach((each) => each.close()),
    );
  }
  return sockets;
}

it('tells the owner of external modules why nothing is drawn, and promises them no level or score', async () => {
  const modules = await moduleSockets();
  const modulePort = modules[0].address().port;
  await at({ keys: 'modules = "external"', modulePort }, async (page, server) => {
    await hears(page, `No packet has come from UDP ports ${modulePort} to ${modulePort + 7}`);
    assert.equal((await fetch(`${server.url}api/health`)).status, 503);
    const { port } = await server.state();
    for (const hex of ['0200ff0000000000', '0301630000000000'])
      modules[0].send(Buffer.from(hex, 'hex'), port, '127.0.0.1');
    await showsColour(page, '.net', [2.5 / 8, 2.5 / 6], 'r');
    await hears(page, 'An outside game');
    assert.doesNotMatch(await page.locator('main').innerText(), /Level|Won/);
    await page.getByRole('link', { name: 'Operator' }).click();
    await page.getByText('Packets dropped: 1 × picture.').waitFor();
    await page.goto(`${server.url}card.html`);
    assert.doesNotMatch(await page.locator('article').innerText(), /Pipes|level/);
  })();
});
