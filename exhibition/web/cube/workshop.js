// This is the cube's Workshop, where a pupil edits a game and tries it on a cube of their own.

import { get, post } from '../api.js';
import { button, card, finding, hint } from '../desk.js';
import { fill, html } from '../dom.js';
import { complain, instruct } from '../notices.js';
import { text } from '../texts.js';
import { editor } from '../workshop/editor.js';
import { gameName } from './controls.js';
import { trialCube } from './trial.js';

/** Tells the teacher which address the pupils open. */
function invitation() {
  const element = html('p', { class: 'invitation' });
  get('class').then(
    ({ pupils_link: link }) =>
      fill(element, link ? [text('class.link'), ' ', html('code', {}, link)] : text('class.alone')),
    complain,
  );
  return element;
}

/** @type {import('../types.js').ViewMaker} */
export function cubeWorkshopView(_state, role) {
  const closing = new AbortController();
  /** @type {Record<string, string>} */
  let examples = {};
  let tried = false;
  const sent = html('div', { role: 'status' });

  function edited() {
    fill(sent);
    if (!tried && writing.draft().text) run();
  }
  const writing = editor(edited, closing.signal, {
    prefix: 'cube.',
    languages: ['lua'],
    starters: async () => ({ lua: (examples = await post('workshop/cube/examples')).starter }),
  });
  const cube = trialCube(writing.markLine);

  function run() {
    tried = true;
    cube.start(writing.draft());
  }

  /** @param {string} game */
  function copy(game) {
    const harmless = Object.values(examples).includes(writing.draft().text);
    if (!examples[game] || !(harmless || window.confirm(text('editor.restart.sure')))) return;
    writing.replace('lua', examples[game]);
    run();
  }

  async function send() {
    const { name, text: script } = writing.draft();
    fill(sent, (await instruct('play', { name, text: script })) && finding(true, text('cube.sent', { name })));
  }

  const copies = ['pipes', 'ladybird'].map((game) =>
    html('button', { class: 'quiet', onclick: () => copy(game) }, text('cube.copy', { game: gameName(game) })),
  );
  const actions = [button('cube.try', run, 'primary'), role === 'operator' && button('cube.send', send)];
  return {
    element: html(
      'div',
      { class: 'desk workshop' },
      role === 'operator' && invitation(),
      html(
        'div',
        { class: 'columns cube-workshop' },
        card('cube.editor', writing.element, html('div', { class: 'row' }, copies)),
        card('cube.trial', html('div', { class: 'row' }, actions), sent, cube.element, hint(text('cube.how'))),
      ),
    ),
    // The editor is no field of a form, so its keys come here too.
    onKey: (key) => writing.element.contains(document.activeElement) || cube.onKey(key),
    onClose: () => closing.abort(),
  };
}
