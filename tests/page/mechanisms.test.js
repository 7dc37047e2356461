// The page draws each mechanism with the parts that it has.

import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { after, it } from 'node:test';
import { launchBrowser, openPage, playTurn, startServer, tap } from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

for (const { name, ratchets, pneumatics, pegs } of [
  { name: 'steppers', ratchets: 2, pneumatics: 0, pegs: 0 },
  { name: 'pneumatic', ratchets: 0, pneumatics: 1, pegs: 9 },
]) {
  it(`draws and plays the robot of config/${name}.toml`, async () => {
    const server = await startServer(['--speed', '100', '--config', resolve(`config/${name}.toml`)]);
    try {
      const { page, problems } = await openPage(browser, server.url);
      await tap(page, 1);
      await playTurn(page);
      assert.match((await server.state()).table ?? '', /O/);
      assert.equal(await page.locator('[data-ratchet]').count(), ratchets);
      assert.equal(await page.locator('[data-pneumatics]').count(), pneumatics);
      assert.equal(await page.locator('.trolley .peg').count(), pegs);
      assert.deepEqual(problems, []);
      await page.close();
    } finally {
      await server.close();
    }
  });
}
