// This is what the page's address asks of one screen, and the QR code with which others can watch.

import { get } from './api.js';
import { card, hint } from './desk.js';
import { fill, html, svg, whenChanged } from './dom.js';
import { text } from './texts.js';

export const asked = new URLSearchParams(location.search);
/** A kiosk shows only the Play view, to one visitor after another. */
export const KIOSK = asked.has('kiosk');

/** A scanner needs this many light squares around the code. */
const QUIET_ZONE = 4;
/** The network may come up after the page, or give the computer another address. */
const ASK_EVERY_MS = 30_000;

/** @typedef {{url: string, qr: string[]} | {url: null, qr: null}} Watch */

/** @param {string[]} rows */
function qrPicture(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === '#' ? `M${x} ${y}h1v1h-1z` : '')));
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg('svg', { class: 'qr', viewBox, 'aria-hidden': 'true' }, svg('path', { d: squares.join('') }));
}

/**
 * The QR code and its address. They follow the server for as long as they are on the page.
 * @param {string} [otherwise] Is shown while no other device can open the page.
 */
export function watchPanel(otherwise) {
  const element = html('div', { class: 'watch' });
  const show = whenChanged((/** @type {Watch} */ { url, qr }) => {
    if (url === null) return void fill(element, otherwise && hint(otherwise));
    fill(element, qrPicture(qr), html('p', {}, html('b', {}, text('watch')), html('bdi', {}, url)));
  });
  async function follow() {
    await get('watch').then(show, () => {}); // The page's banner tells of a lost connection.
    window.setTimeout(() => element.isConnected && follow(), ASK_EVERY_MS);
  }
  follow();
  return element;
}

/** The Operator view's card for what the public sees. */
export const publicCard = () =>
  card(
    'public',
    html('a', { href: 'card.html', target: '_blank' }, text('card.open')),
    html('a', { href: '?kiosk', target: '_blank' }, text('public.kiosk')),
    watchPanel(text('public.alone')),
  );
