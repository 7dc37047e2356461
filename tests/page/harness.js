// Starts the built program and a headless Chromium.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

export const PROGRAM = resolve(process.env.TTT_PROGRAM ?? 'build/ttt');
/** Only a failure waits this long. */
const PATIENCE_MS = 90_000;

export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

export function launchBrowser() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('There is no chromium on the PATH. Install it, or name a browser in CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * `ttt serve` on a free loopback port, in a folder of its own.
 * @param {string[]} flags
 * @param {Record<string, string>} files To write in that folder first.
 * @param {{program?: string, env?: Record<string, string>}} options
 */
export async function startServer(flags = [], files = {}, { program = PROGRAM, env = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ttt-page-'));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  const listen = flags.includes('--listen') ? [] : ['--listen', '127.0.0.1:0'];
  const child = spawn(program, ['serve', '--json', ...listen, '--seed', '1', ...flags], {
    cwd: folder,
    env: { ...process.env, XDG_STATE_HOME: folder, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  if (typeof line !== 'string') throw new Error(`ttt serve ended with status ${line}.`);
  /** @type {{url: string, operator_token?: string, pupil_token?: string}} */
  const greeting = JSON.parse(line);

  return {
    ...greeting,
    folder,
    pid: child.pid,
    /** @returns {Promise<import('../../exhibition/web/plotter/types.js').PlotterState>} */
    state: async () => (await fetch(`${greeting.url}api/state`)).json(),
    async close() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/**
 * A page that keeps a list of its errors, and of whatever it asks of any other server.
 * @param {import('playwright-core').Browser | import('playwright-core').BrowserContext} browser
 * @param {string} url
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: 'reduce', ...options });
  /** @type {string[]} */
  const problems = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && problems.push(message.text()));
  page.on('dialog', (dialog) => {
    problems.push(`a dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on(
    'request',
    (request) => new URL(request.url()).origin !== new URL(url).origin && problems.push(request.url()),
  );
  await page.goto(url);
  return { page, problems };
}

/**
 * Presses Run and waits until the page shows the robot at rest again.
 * @param {import('playwright-core').Page} page
 * @param {() => Promise<unknown>} press
 */
export async function playTurn(page, press = () => page.getByRole('button', { name: 'Run' }).click()) {
  const before = Number(await page.locator('.play').getAttribute('data-turns'));
  await press();
  await page.locator(`.play[data-turns="${before + 1}"] .brick-run[aria-disabled="false"]`).waitFor();
}

/**
 * Taps a cell of the simulated table and waits until it holds `piece`.
 * @param {import('playwright-core').Page} page
 * @param {number} cell
 */
export async function tap(page, cell, piece = 'X') {
  await page.locator(`[data-cell="${cell}"]`).click();
  await page.getByRole('button', { name: `Square ${cell}: ${piece}` }).waitFor();
}

/**
 * The config that `ttt setup --rehearse` writes for a robot.
 * @param {string} plant The text of its plant file.
 */
export function rehearsedConfig(plant) {
  const folder = mkdtempSync(join(tmpdir(), 'ttt-page-'));
  writeFileSync(join(folder, 'plant.toml'), plant);
  execFileSync(PROGRAM, ['setup', '--rehearse', '--plant', 'plant.toml', '--seed', '1'], { cwd: folder });
  const config = readFileSync(join(folder, 'robot.toml'), 'utf8');
  rmSync(folder, { recursive: true });
  return config;
}

/** The board's corners in the virtual camera's picture. */
export function virtualCorners() {
  const folder = mkdtempSync(join(tmpdir(), 'ttt-page-'));
  const said = execFileSync(PROGRAM, ['snap', '--json', '--out', join(folder, 'table.jpg')], { encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  const numbers = JSON.parse(said).corners.split(' ').map(Number);
  return [0, 2, 4, 6].map((at) => numbers.slice(at, at + 2));
}
