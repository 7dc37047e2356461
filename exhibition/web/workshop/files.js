// Strategies as files on the user's own computer.

import { Failure, post } from '../api.js';
import { html } from '../dom.js';
import { text } from '../texts.js';

export const EXTENSIONS = /** @type {Record<string, string>} */ ({ python: '.py', rules: '.toml', lua: '.lua' });

/** Notepad adds ".txt" unless it is told otherwise. */
const ENDINGS = /(\.(py|toml|lua|txt))+$/i;
const LARGEST_FILE_KIB = 64;

/**
 * Returns a name with its language's ending, and without the characters that Windows forbids.
 * @param {{name: string, language: string}} draft
 */
export const fileName = ({ name, language }) =>
  (name
    .replace(ENDINGS, '')
    .replace(/[\\/:*?"<>|]/g, '-')
    .replace(/^[._]+/, '') || 'strategy') + EXTENSIONS[language];

/**
 * The server turns the file's bytes into text, since it knows every encoding that Notepad saves.
 * @param {File} file
 * @returns {Promise<{language: string | undefined, name: string, text: string}>}
 */
export async function readFile(file) {
  if (file.size > 1024 * LARGEST_FILE_KIB) {
    throw new Failure('file_too_large', text('editor.too_large', { file: file.name, limit: LARGEST_FILE_KIB }));
  }
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const contents = (await post('workshop/text', { base64: btoa(bytes.join('')) })).text;
  if (contents.includes('\0')) throw new Failure('not_text', text('editor.not_text', { file: file.name }));
  const ending = file.name.toLowerCase().replace(/\.txt$/, '');
  const language = Object.keys(EXTENSIONS).find((each) => ending.endsWith(EXTENSIONS[each]));
  return { language, name: file.name.replace(ENDINGS, ''), text: contents.replace(/\r\n?/g, '\n') };
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const KEPT_MS = 60_000; // A tablet asks first, and fetches the file only afterwards.
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
