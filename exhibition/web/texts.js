// Every word on the page comes from the files in texts/, which `ttt serve --texts FILE` can replace.

/** @type {Record<string, string>} */
let table = {};

export async function loadTexts() {
  table = await (await fetch('texts.json')).json();
  document.documentElement.lang = table.language;
  document.title = table.title;
}

/** @param {string} key */
export const hasText = (key) => Object.hasOwn(table, key);

/**
 * @param {string} key
 * @param {Record<string, string | number>} values For the places marked `{name}`.
 */
export function text(key, values = {}) {
  if (!hasText(key)) throw new Error(`texts.json has no ${key}`);
  return table[key].replace(/\{(\w+)\}/g, (place, name) => String(values[name] ?? place));
}

/**
 * Returns a key's text, or `otherwise`. It serves names from the server, which may know more than texts.json does.
 * @param {string} key
 * @param {string} otherwise
 * @param {Record<string, string | number>} [values]
 */
export const textOr = (key, otherwise, values) => (hasText(key) ? text(key, values) : otherwise);

/**
 * Returns words such as "square 3" or "squares 3 and 5".
 * @param {number[]} cells
 */
export function cellsInWords(cells) {
  if (cells.length < 2) return text('cells.one', { cell: cells[0] ?? '' });
  return text('cells.many', { cells: cells.slice(0, -1).join(', '), last: cells[cells.length - 1] });
}

/**
 * Returns the robot's reason for a move. A script's own reason is shown as the script wrote it.
 * @param {string | null} rule
 * @param {number} cell
 */
export const reasonFor = (rule, cell) =>
  textOr(`rule.${rule}`, rule ? text('move.because', { cell, rule }) : text('move.plain', { cell }), { cell });

/** @param {string} name A strategy's. */
export const levelName = (name) => textOr(`level.${name}`, name);
