// This is the editor in which a pupil writes a strategy. The browser keeps one draft for each language, which all its
// tabs share.

import { Failure, get, settings } from '../api.js';
import { button, finding } from '../desk.js';
import { fill, html, set } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';
import { EXTENSIONS, download, fileName, readFile } from './files.js';
import { textField } from './text-field.js';

/** @typedef {{language: string, name: string, text: string}} Draft */
/** @typedef {ReturnType<typeof editor>} Editor */

/**
 * This says what is written in an editor.
 * @typedef {object} Subject
 * @property {string} prefix It begins the keys of the stored draft, and of the texts `editor.text` and `editor.unnamed`.
 * @property {string[]} languages
 * @property {() => Promise<Record<string, string>>} starters
 */

const LONGEST_NAME = 30;
/** @type {Subject} */
const STRATEGIES = { prefix: '', languages: Object.keys(EXTENSIONS), starters: () => get('workshop/starters') };

/**
 * @param {() => void} onEdit
 * @param {AbortSignal} closed
 * @param {Subject} subject
 */
export function editor(onEdit, closed, subject = STRATEGIES) {
  const { prefix, languages } = subject;
  let language = languages.find((each) => each === settings[`${prefix}language`]) ?? languages[0];
  /** This is the stored draft as this tab last saw it. If the store holds another, a second tab has written since. */
  let seen = '';
  /** @type {Record<string, string>} */
  let starters = {};
  /** @type {import('./text-field.js').TextField | undefined} */
  let field;

  const label = text('editor.name');
  const name = html('input', { 'aria-label': label, placeholder: label, maxlength: LONGEST_NAME, oninput: renamed });
  const code = html('div', { class: 'code' });
  const unsaved = html('div', { role: 'alert' });
  const tabs = languages.map((each) =>
    html('button', { value: each, onclick: () => open(each) }, text(`editor.${each}`)),
  );
  const chooser = html('input', { type: 'file', accept: '.py,.toml,.lua,.txt', hidden: true, onchange: openFile });

  /** @type {(which: string) => string} */
  const stored = (which) => settings[`${prefix}draft.${which}`] ?? '';

  /** @param {Record<string, string>} values */
  function store(values) {
    try {
      for (const [key, value] of Object.entries(values)) settings[prefix + key] = value;
      fill(unsaved);
    } catch {
      fill(unsaved, finding(false, text('editor.unsaved')));
    }
  }

  function renamed() {
    store({ name: name.value });
    onEdit();
  }

  function edited() {
    if (stored(language) !== seen) return queueMicrotask(followOtherTabs);
    store({ [`draft.${language}`]: field?.read() ?? '' });
    seen = stored(language);
    onEdit();
  }

  function followOtherTabs() {
    name.value = settings[`${prefix}name`] ?? '';
    if (stored(language) !== seen) show();
  }

  /** @param {string} [contents] */
  function show(contents = stored(language)) {
    if (!field) return;
    seen = stored(language);
    field.show(contents || (starters[language] ?? ''), language);
    for (const tab of tabs) set(tab, { 'aria-pressed': String(tab.value === language) });
    onEdit();
  }

  /** @param {string} wanted */
  function open(wanted) {
    store({ language: (language = wanted) });
    show();
  }

  /**
   * @param {string} wanted
   * @param {string} contents
   */
  function replace(wanted, contents) {
    store({ language: (language = wanted), [`draft.${wanted}`]: contents });
    show(contents);
  }

  /** @returns {Promise<void>} */
  async function openFile() {
    const chosen = chooser.files?.[0];
    const file = chosen && (await readFile(chosen).catch(complain));
    chooser.value = '';
    if (!chosen || !file) return;
    if (!file.text.trim()) return complain(new Failure('empty_file', text('editor.empty', { file: chosen.name })));
    const wanted = languages.find((each) => each === file.language) ?? language;
    const harmless = ['', starters[wanted], file.text].includes(stored(wanted));
    const question = text('editor.open.sure', { file: chosen.name, language: text(`editor.${wanted}`) });
    if (!harmless && !window.confirm(question)) return;
    name.value = file.name.slice(0, LONGEST_NAME);
    store({ name: name.value });
    replace(wanted, file.text);
  }

  /** @returns {Draft} */
  const draft = () => ({
    language,
    name: name.value.trim() || text(`${prefix}editor.unnamed`),
    text: field?.read() ?? '',
  });

  async function start() {
    const [made, texts] = await Promise.all([
      textField(edited, text(`${prefix}editor.text`)),
      subject.starters().catch(complain),
    ]);
    [field, starters] = [made, texts ?? {}];
    fill(code, field.element);
    show();
  }

  name.value = settings[`${prefix}name`] ?? '';
  // A tab that was asleep may have missed the news of a change.
  for (const event of ['storage', 'focus', 'pageshow'])
    window.addEventListener(event, followOtherTabs, { signal: closed });
  start();

  const element = html(
    'div',
    { class: 'stack' },
    html('div', { class: 'row' }, html('div', { class: 'choices' }, tabs), name),
    code,
    html(
      'div',
      { class: 'row' },
      button('editor.open', () => chooser.click(), 'quiet'),
      button('editor.save', () => download(fileName(draft()), draft().text), 'quiet'),
      button('editor.restart', () => window.confirm(text('editor.restart.sure')) && replace(language, ''), 'quiet'),
      chooser,
    ),
    unsaved,
  );

  return {
    element,
    draft,
    replace,
    /**
     * Marks the line of an error, unless the text has changed since it was tried.
     * @param {Draft} tried
     * @param {number | null} [line] Without one, the mark is removed.
     */
    markLine: (tried, line) => tried.text === field?.read() && field.markLine(line ?? 0),
  };
}
