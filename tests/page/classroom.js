// What the tests of the Workshop and the class share.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from './harness.js';

/** @import { Page } from 'playwright-core' */
/** @import { TestContext } from 'node:test' */

/** @param {TestContext} test */
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), 'ttt-class-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts a server that is closed after the test, unless the test closes it first.
 * @param {TestContext} test
 * @param {Parameters<typeof startServer>} setting
 */
export async function serve(test, ...[flags = [], files, options]) {
  const server = await startServer(['--speed', '100', ...flags], files, options);
  /** @type {Promise<void> | undefined} */
  let closed;
  const close = () => (closed ??= server.close());
  test.after(close);

  /**
   * Sends a POST if there are fields, and otherwise a GET.
   * @param {string} path
   * @param {object} [fields]
   * @param {{token?: string, signal?: AbortSignal}} how
   * @returns {Promise<any>} The reply's fields, and its status as `http`.
   */
  async function ask(path, fields, { token = server.operator_token, signal } = {}) {
    const request = { headers: { Authorization: `Bearer ${token}` }, signal };
    const body = fields && { method: 'POST', body: JSON.stringify(fields) };
    const reply = await fetch(`${server.url}api/${path}`, { ...request, ...body });
    return { ...(await reply.json()), http: reply.status };
  }
  return { ...server, ask, close };
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const openView = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** @param {Page} page */
export const editorOf = (page) => page.getByLabel("The strategy's text");

/**
 * Types a strategy over the one that is there.
 * @param {Page} page
 * @param {string} language As its button has it.
 * @param {string} text
 */
export async function write(page, language, text) {
  await page.locator('.choices [value][aria-pressed="true"]').waitFor();
  await press(page, language);
  await page.getByRole('button', { name: language, pressed: true }).waitFor();
  await editorOf(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

/**
 * Presses a button, and returns the name and the bytes of the file that it saves.
 * @param {Page} page
 * @param {string} name
 */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

/**
 * Answers the page's next question, and returns what it asked.
 * @param {Page} page
 * @param {boolean} agree
 * @param {() => Promise<unknown>} act
 */
export async function answerQuestion(page, agree, act) {
  page.removeAllListeners('dialog');
  const answered = page.waitForEvent('dialog').then(async (dialog) => {
    await (agree ? dialog.accept() : dialog.dismiss());
    return dialog.message();
  });
  return (await Promise.all([answered, act()]))[0];
}
