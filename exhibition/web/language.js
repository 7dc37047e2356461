// Chooses the page's language, and lets the visitor change it.

import { Failure, settings } from './api.js';
import { html } from './dom.js';
import { complain } from './notices.js';
import { KIOSK, asked } from './screen.js';
import { localeOf, text, useTexts } from './texts.js';

/**
 * The exhibitor's own language comes first.
 * @type {string[]}
 */
let languages = [];
let current = '';

const fetchJson = async (/** @type {string} */ path) => (await fetch(path)).json();

/** @param {string} tag */
async function use(tag) {
  useTexts(await fetchJson(tag === languages[0] ? 'texts.json' : `texts/${tag}.json`));
  current = tag;
}

/** Returns the language in the address, or else the one that this browser last chose. A kiosk remembers none. */
function usualLanguage() {
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const wanted = asked.get('lang') ?? (KIOSK ? '' : (settings.page_language ?? ''));
  return languages.find((tag) => base(tag) === base(wanted)) ?? languages[0];
}

export async function loadLanguage() {
  ({ languages } = await fetchJson('languages.json'));
  await use(usualLanguage());
}

/**
 * @param {string} tag
 * @param {() => void} redraw
 */
async function change(tag, redraw) {
  if (tag === current) return;
  await use(tag).catch(() => complain(new Failure('offline', text('offline'))));
  redraw();
}

/**
 * Undoes the last visitor's choice.
 * @param {() => void} redraw
 */
export const restoreLanguage = (redraw) => change(usualLanguage(), redraw);

/**
 * Returns a language's name in that language.
 * @param {string} tag
 */
function ownName(tag) {
  const language = localeOf(tag)?.language;
  const name = language && new Intl.DisplayNames([language], { type: 'language' }).of(language);
  return name ? name[0].toLocaleUpperCase(language) + name.slice(1) : tag;
}

/**
 * A list of the languages. A kiosk also gets a button for each, which its style sheet shows where there is room.
 * @param {() => void} redraw Is called once the texts have changed.
 */
export function languageSwitch(redraw) {
  /** @param {string} tag */
  async function pick(tag) {
    if (!KIOSK) settings.page_language = tag;
    await change(tag, redraw);
  }
  /** @type {HTMLSelectElement} */
  const list = html(
    'select',
    { 'aria-label': text('language.switch'), onchange: () => pick(list.value) },
    languages.map((tag) => html('option', { value: tag, lang: tag, selected: tag === current }, ownName(tag))),
  );
  const choice = (/** @type {string} */ tag) =>
    html('button', { lang: tag, 'aria-pressed': String(tag === current), onclick: () => pick(tag) }, ownName(tag));
  return html('div', { class: 'languages' }, list, KIOSK && languages.map(choice));
}

/** Says who made the translation, if its texts do. */
export const translationNote = () =>
  text('translation') !== '' && html('p', { class: 'translation' }, text('translation'));
