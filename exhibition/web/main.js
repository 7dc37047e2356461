// The frame of the page: its tabs, who may open which, and the news that it passes to the open view.

import { roleOf, settings, watch } from './api.js';
import { classView } from './class/class.js';
import { fill, html, icon, set } from './dom.js';
import { languageSwitch, loadLanguage, restoreLanguage, translationNote } from './language.js';
import { complain, instruct, noticeArea, notify } from './notices.js';
import { KIOSK, watchPanel } from './screen.js';
import { restoreVolume, soundControls } from './sound.js';
import { viewsOf } from './tables.js';
import { text, titleOf } from './texts.js';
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

const READING_MS = 60_000;

/** @type {State | undefined} */
let state;
/** @type {object | undefined} */
let motion;
/** @type {Role} */
let role = 'viewer';
/** @type {View | undefined} */
let view;
let leavingTimer = 0;

const title = html('span');
const tabs = html('nav');
const main = html('main');
const offline = html('p', { class: 'banner', role: 'status', hidden: true });
const stop = html('button', { class: 'bar-stop', hidden: true, onclick: () => instruct('stop') });

/** Draws the whole page in the language that is in use. */
function drawFrame() {
  const switchHadFocus = document.activeElement?.matches('.languages select');
  set(tabs, { 'aria-label': text('views') });
  fill(offline, icon('warning'), text('offline'));
  fill(stop, icon('stop'), text('stop'));
  const brand = html('h1', {}, html('img', { src: 'icon.svg', alt: '' }), title);
  const languages = languageSwitch(drawFrame);
  const header = html('header', {}, brand, !KIOSK && tabs, stop, languages, soundControls());
  fill(set(document.body, { 'data-kiosk': KIOSK }), header, offline, main, translationNote(), noticeArea);
  if (switchHadFocus) languages.querySelector('select')?.focus();
  openView();
}

function openView() {
  if (!state) return;
  document.title = title.textContent = titleOf(state.kind);
  const { play, operator, replay, workshop } = viewsOf(state.kind);
  // The Class view collects strategies, so it goes with their Workshop.
  /** @type {Record<string, ViewMaker>} */
  const school = workshop ? { workshop } : { workshop: workshopView, class: classView };
  /** @type {Record<string, ViewMaker>} */
  const makers = KIOSK ? { play } : { play, operator, replay, ...school };
  const names = Object.keys(makers);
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
  view = OPEN_TO[current].includes(role) ? makers[current](state, role) : tokenView(current, signIn);
  fill(main, view.element);
  if (KIOSK) (main.querySelector('.side') ?? main).append(watchPanel());
  set(document.body, { 'data-view': current, 'data-kind': state.kind });
  showState(state);
  if (motion) view.onMotion?.(motion);
}

/** @param {State} news */
function showState(news) {
  const sameTable = state?.kind === news.kind;
  const visitorLeft = news.idle && state?.idle === false;
  state = news;
  if (!sameTable) return openView();
  stop.hidden = !news.busy || role !== 'operator';
  view?.onState?.(news);
  if (KIOSK && visitorLeft) readyKiosk();
}

/** Undoes what the last visitor has chosen on a kiosk. */
function readyKiosk() {
  restoreVolume();
  drawFrame();
  restoreLanguage(drawFrame);
}

/** The table stays idle while a visitor only changes the language and reads, so the kiosk times that itself. */
function awaitLeaving() {
  clearTimeout(leavingTimer);
  leavingTimer = window.setTimeout(() => state?.idle && readyKiosk(), READING_MS);
}

/** @param {Role} given */
function takeRole(given) {
  if (given === role) return;
  role = given;
  openView();
}

/** Asks the server which role the stored token gives, because that changes when the program restarts. */
async function admit() {
  const token = settings.token;
  const given = await roleOf().catch(() => role);
  if (token !== settings.token) return;
  if (given === 'viewer' && role !== 'viewer') notify(text('token.expired'));
  takeRole(given);
}

/**
 * Stores a token if the server knows it, and otherwise keeps the one that is stored.
 * @param {string} token
 * @returns {Promise<boolean>} Whether the server knows it.
 */
async function signIn(token) {
  const given = await roleOf(token);
  // An empty token signs out.
  if (given === 'viewer' && token !== '') return false;
  settings.token = token;
  takeRole(given);
  return true;
}

async function followAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) {
    history.replaceState(null, '', '#'); // The audience may be looking at the address bar.
    const known = await signIn(token.trim()).catch(complain);
    if (known === false) notify(text(role === 'viewer' ? 'token.old_link' : 'token.old_link.kept'));
    if (known && role === 'pupil') history.replaceState(null, '', '#workshop');
  } else if (!state && settings.token && role === 'viewer') {
    notify(text('token.expired'));
  }
  openView();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === 'Escape' && role === 'operator' && state?.busy) instruct('stop');
  const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  const activates = event.key === 'Enter' || event.key === ' ';
  if (within('input:not([type=radio], header *), textarea, select')) return;
  if (activates && within('a, button, summary')) return;
  view?.onKey?.(event.key.length === 1 ? event.key.toLowerCase() : event.key);
}

/**
 * A clicked button or tab would keep the focus unseen, and Enter would then press it again in place of Run.
 * @param {MouseEvent} event
 */
function dropFocusAfterClick(event) {
  const control = event.target instanceof Element ? event.target.closest('a, button') : null;
  const atPlay = document.body.dataset.view === 'play' || control?.matches('[href="#play"]');
  if (event.detail > 0 && atPlay && control instanceof HTMLElement) control.blur();
}

window.addEventListener('keydown', onKey);
window.addEventListener('click', dropFocusAfterClick);
if (KIOSK) window.addEventListener('pointerdown', awaitLeaving);
await Promise.all([loadLanguage(), admit()]);
drawFrame();
window.addEventListener('hashchange', followAddress);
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
  onStream: admit,
});
