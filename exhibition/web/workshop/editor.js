// This is the editor in which a pupil writes a strategy. The text stays in this browser, and goes to the server only to
// be tried.

import { get, post, settings } from '../api.js';
import { button } from '../desk.js';
import { html, set, write } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';

/** @typedef {{language: string, name: string, text: string}} Draft */

const EXTENSIONS = /** @type {Record<string, string>} */ ({ rules: '.toml', lua: '.lua' });

/**
 * The server turns the file's bytes into text, since it knows every encoding that Notepad saves.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return (await post('workshop/text', { base64: btoa(bytes.join('')) })).text;
}

/** @param {() => void} onEdit */
export function editor(onEdit) {
  let language = settings.language in EXTENSIONS ? settings.language : 'rules';
  const name = html('input', { 'aria-label': text('editor.name'), placeholder: text('editor.name'), maxlength: 30 });
  const numbers = html('pre', { 'aria-hidden': 'true' });
  const code = html('textarea', {
    'aria-label': text('editor.text'),
    spellcheck: 'false',
    autocapitalize: 'off',
    wrap: 'off',
  });
  const tabs = Object.keys(EXTENSIONS).map((each) =>
    set(
      button(`editor.${each}`, () => open(each)),
      { value: each },
    ),
  );
  const chooser = html('input', { type: 'file', accept: '.toml,.lua', hidden: true, onchange: openFile });

  function edited() {
    Object.assign(settings, { language, name: name.value, [`draft.${language}`]: code.value });
    write(
      numbers,
      code.value
        .split('\n')
        .map((_, line) => line + 1)
        .join('\n'),
    );
    onEdit();
  }

  /**
   * @param {string} wanted
   * @param {string} [contents] By default the kept draft, or else the starter.
   */
  async function open(wanted, contents = settings[`draft.${wanted}`]) {
    const shown = contents || (await get('workshop/starters').catch(complain))?.[wanted];
    if (!shown) return;
    language = wanted;
    code.value = shown;
    code.scrollTop = code.scrollHeight; // A strategy begins with its explanations, and ends with what is to be changed.
    for (const tab of tabs) set(tab, { 'aria-pressed': String(tab.value === language) });
    edited();
  }

  async function openFile() {
    const file = chooser.files?.[0];
    if (!file) return;
    const contents = await textOf(file).catch(complain);
    chooser.value = '';
    if (typeof contents !== 'string') return;
    name.value = file.name.replace(/\.\w+$/, '');
    open(/\.lua$/i.test(file.name) ? 'lua' : 'rules', contents);
  }

  /** @returns {Draft} */
  const draft = () => ({ language, name: name.value.trim() || text('editor.unnamed'), text: code.value });

  function save() {
    const href = URL.createObjectURL(new Blob([code.value]));
    html('a', { href, download: draft().name + EXTENSIONS[language] }).click();
    URL.revokeObjectURL(href);
  }

  const restart = () => window.confirm(text('editor.restart.sure')) && open(language, '');
  set(code, { oninput: edited, onscroll: () => (numbers.scrollTop = code.scrollTop) });
  set(name, { oninput: edited, value: settings.name ?? '' });
  queueMicrotask(() => open(language));

  const element = html(
    'div',
    { class: 'stack' },
    html('div', { class: 'row' }, html('div', { class: 'choices' }, tabs), name),
    html('div', { class: 'code' }, numbers, code),
    html(
      'div',
      { class: 'row' },
      [button('editor.open', () => chooser.click(), 'quiet'), button('editor.save', save, 'quiet')],
      [button('editor.restart', restart, 'quiet'), chooser],
    ),
  );
  return { element, draft };
}
