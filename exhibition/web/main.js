// The frame of the page: its tabs, who may open which, and the news that it passes to the open view.

import { get, settings, watch } from './api.js';
import { classView } from './class/class.js';
import { fill, html, icon, set } from './dom.js';
import { noticeArea, instruct } from './notices.js';
import { soundButton } from './sound.js';
import { TABLES } from './tables.js';
import { loadTexts, text } from './texts.js';
import { tokenView } from './token.js';
import { workshopView } from './workshop/workshop.js';

/** @import { Role, State, View, ViewMaker } from './types.js' */

/** @type {Record<string, Role[]>} */
const OPEN_TO = {
  play: ['viewer', 'pupil', 'operator'],
  operator: ['operator'],
  replay: ['viewer', 'pupil', 'operator'],
  workshop: ['pupil', 'operator'],
  class: ['operator'],
};

/** @type {State | undefined} */
let state;
/** @type {object | undefined} */
let motion;
/** @type {Role} */
let role = 'viewer';
/** @type {View | undefined} */
let view;

await loadTexts();
const tabs = html('nav', { 'aria-label': text('views') });
const main = html('main');
const offline = html('p', { class: 'banner', role: 'status', hidden: true }, icon('warning'), text('offline'));
const stop = html(
  'button',
  { class: 'bar-stop', hidden: true, onclick: () => instruct('stop') },
  icon('stop'),
  text('stop'),
);
const brand = html('h1', {}, html('img', { src: 'icon.svg', alt: '' }), html('span', {}, text('title')));
fill(document.body, html('header', {}, brand, tabs, stop, soundButton()), offline, main, noticeArea);

function openView() {
  if (!state) return;
  /** @type {Record<string, ViewMaker | undefined>} */
  const makers = { ...TABLES[state.kind], workshop: workshopView, class: classView };
  const names = Object.keys(OPEN_TO).filter((name) => makers[name]);
  const current = names.find((name) => `#${name}` === location.hash.split('/')[0]) ?? names[0];
  const tabsHadFocus = tabs.contains(document.activeElement);
  const tab = (/** @type {string} */ name) =>
    html(
      'a',
      { href: `#${name}`, 'aria-current': name === current && 'page' },
      !OPEN_TO[name].includes(role) && icon('lock'),
      text(`view.${name}`),
    );
  fill(tabs, names.map(tab));
  if (tabsHadFocus) tabs.querySelectorAll('a')[names.indexOf(current)].focus();

  view?.onClose?.();
  view = OPEN_TO[current].includes(role) ? makers[current]?.(state, role) : tokenView(current, admit);
  fill(main, view?.element);
  document.body.dataset.view = current;
  showState(state);
  if (motion) view?.onMotion?.(motion);
}

/** @param {State} news */
function showState(news) {
  const sameTable = state?.kind === news.kind;
  state = news;
  if (!sameTable) return openView();
  stop.hidden = !news.busy || role !== 'operator';
  view?.onState?.(news);
}

/** Asks the server which role the token gives, because that changes when the program restarts. */
async function admit() {
  const before = role;
  role = (await get('access').catch(() => ({ role }))).role;
  if (role !== before) openView();
}

async function followAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) {
    settings.token = token;
    history.replaceState(null, '', '#'); // The audience may be looking at the address bar.
    await admit();
    if (role === 'pupil') history.replaceState(null, '', '#workshop');
  }
  openView();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === 'Escape' && role === 'operator' && state?.busy) instruct('stop');
  const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  const activates = event.key === 'Enter' || event.key === ' ';
  if (within('input:not([type=radio]), textarea, select') || (activates && within('a, button, summary'))) return;
  view?.onKey?.(event.key);
}

window.addEventListener('hashchange', followAddress);
window.addEventListener('keydown', onKey);
await admit();
await followAddress();
watch({
  onState: showState,
  onMotion(news) {
    motion = news;
    view?.onMotion?.(news);
  },
  onLink(online) {
    if (online && !offline.hidden) admit();
    set(offline, { hidden: online });
  },
});
