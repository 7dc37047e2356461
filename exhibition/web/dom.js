// Builds elements. Strings only ever become text nodes, so nothing that a user wrote can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Sets attributes. One that is false or null is removed, and a function becomes a listener: `{onclick: run}`.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(set(document.createElement(tag), attributes), ...children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);

/**
 * Leaves unchanged text alone, so that a screen reader does not read it again.
 * @param {Element} element
 * @param {string | number} words
 */
export function write(element, words) {
  if (element.textContent !== String(words)) element.textContent = String(words);
}

/**
 * Wraps `draw` so that it only runs when its argument differs from the last time.
 * @template T
 * @param {(value: T) => void} draw
 * @returns {(value: T) => void}
 */
export function whenChanged(draw) {
  let drawn = '';
  return (value) => {
    const wanted = JSON.stringify(value);
    if (wanted !== drawn) draw(value);
    drawn = wanted;
  };
}

const ICONS = {
  run: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  stop: 'M7 7h10v10H7z',
  sound: 'M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 010 6M18.5 6.5a8 8 0 010 11',
  mute: 'M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5m0-5l-5 5',
  again: 'M5 12a7 7 0 102.5-5.4M7 2.5V7h4.5',
  good: 'M5 12.5l4.5 4.5L19 7.5',
  warning: 'M12 4l9 16H3zM12 10v4.5M12 17.2v.1',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3',
  up: 'M6 15l6-6 6 6',
  down: 'M6 9l6 6 6-6',
  left: 'M15 6l-6 6 6 6',
  right: 'M9 6l6 6-6 6',
  home: 'M4 11.5L12 5l8 6.5M6.5 10v9h11v-9',
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg(
    'svg',
    { class: `icon icon-${name}`, viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: ICONS[name] }),
  );

/**
 * Draws the X or the O of a piece, centred on the origin.
 * @param {string} piece
 * @param {number} radius
 */
export function mark(piece, radius) {
  if (piece === 'O') return svg('circle', { class: 'mark mark-o', r: radius });
  const r = 0.9 * radius;
  return svg('path', { class: 'mark mark-x', d: `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}` });
}

export const CELLS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const EMPTY_BOARD = '.........';
