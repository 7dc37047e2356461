// The page's texts: the shipped languages, and what the program makes of a user's own file.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { PROGRAM, startServer } from './harness.js';

const WEB = 'exhibition/web';

/** @type {(folder: string, ending: string) => string[]} */
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

/** @type {(language: string) => [key: string, text: string][]} */
const entriesOf = (language) =>
  filesIn(`${WEB}/texts/${language}`, '.json').flatMap((file) =>
    Object.entries(JSON.parse(readFileSync(file, 'utf8'))),
  );

const english = new Map(entriesOf('en'));
const languages = readdirSync(`${WEB}/texts`).filter((name) => !name.endsWith('.json'));
const places = (/** @type {string} */ text) => [...new Set(text.match(/\{[^}]*\}?/g))].sort();

/**
 * Returns what `ttt serve` says as it refuses these flags.
 * @param {string[]} flags
 * @param {string} texts Is saved as own.json.
 */
function refusal(flags, texts = '') {
  const cwd = mkdtempSync(join(tmpdir(), 'ttt-page-'));
  writeFileSync(join(cwd, 'own.json'), texts);
  const call = ['serve', '--listen', '127.0.0.1:0', '--state', cwd, '--no-record', ...flags];
  const { status, stderr } = spawnSync(PROGRAM, call, { cwd, input: 'q\n', encoding: 'utf8' });
  rmSync(cwd, { recursive: true });
  assert.equal(status, 2, stderr);
  return stderr;
}

it('ships English, German, Italian and Spanish', () => {
  for (const language of ['de', 'en', 'es', 'it']) assert.ok(languages.includes(language), language);
});

for (const language of languages) {
  it(`has every text in ${language} once, with the same places`, () => {
    const entries = entriesOf(language);
    const texts = new Map(entries);
    assert.equal(texts.size, entries.length, 'A key is in two files.');
    const missing = [...english.keys()].filter((key) => !texts.has(key));
    const unknown = [...texts.keys()].filter((key) => !english.has(key));
    assert.deepEqual({ missing, unknown }, { missing: [], unknown: [] });
    for (const [key, text] of texts) {
      assert.deepEqual(places(text), places(english.get(key) ?? ''), key);
      assert.equal(text === '', language === 'en' && key === 'translation', key);
    }
    assert.equal(texts.get('language'), language);
  });
}

it('has every text that the page names', () => {
  const source = filesIn(WEB, '.js').map((file) => readFileSync(file, 'utf8'));
  const named = [...source.join('').matchAll(/\b(?:text|card|button)\(\s*'([^']+)'/g)].map((match) => match[1]);
  assert.ok(named.length > 200);
  assert.deepEqual(
    named.filter((key) => !english.has(key)),
    [],
  );
});

it('refuses a misspelt place, and names the right one', () => {
  const said = (/** @type {object} */ texts) => refusal(['--texts', 'own.json'], JSON.stringify(texts));
  assert.match(said({ 'cells.one': 'Feld {cel}' }), /cells\.one.*\{cel\}.*Did you mean \{cell\}/s);
  assert.match(said({ 'cells.one': 'Feld {Cell}' }), /Did you mean \{cell\}/);
  assert.match(said({ 'cells.one': 'Feld {cell' }), /Did you mean \{cell\}/);
  assert.match(said({ 'code.jammed': 'Sieh dir {cels} an' }), /Did you mean \{cells\}/);
  assert.match(said({ run: 'Los {cell}' }), /It takes no places/);
});

it("takes the texts of release 1.0.0, and fills a regional language's gaps from the shipped one", async () => {
  const released = readFileSync('tests/samples/release-1.0.0/texts.json', 'utf8');
  for (const [own, stop] of [
    [released, 'Stop'],
    ['{"language": " DE-ch ", "run": "Los"}', 'Stopp'],
  ]) {
    const server = await startServer(['--texts', 'own.json'], { 'own.json': own });
    const texts = await (await fetch(`${server.url}texts.json`)).json();
    await server.close();
    assert.deepEqual([texts.run, texts.stop], [JSON.parse(own).run, stop]);
  }
});

it('refuses an address for the QR code that holds a token, or is none', () => {
  assert.match(refusal(['--watch-url', 'http://robot.example/#token=abc']), /no token/);
  assert.match(refusal(['--watch-url', 'robot.example']), /such as http/);
});
