// Every word on the page comes from the files in texts/, which `ttt serve --texts FILE` can replace.

/** @type {Record<string, string>} */
let table = {};
let rightToLeft = false;

const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Nkoo', 'Rohg', 'Syrc', 'Thaa'];
const RIGHT_TO_LEFT_LETTER = new RegExp(RIGHT_TO_LEFT_SCRIPTS.map((name) => `\\p{Script=${name}}`).join('|'), 'u');

/**
 * Returns null for a name that is no language tag.
 * @param {string} tag
 */
export function localeOf(tag) {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch {
    return null;
  }
}

/**
 * Puts a table of texts to use, and lays the page out in the direction of its language.
 * @param {Record<string, string>} texts
 */
export function useTexts(texts) {
  table = texts;
  // A translator may have left out the key `language`, and then the Play tab shows the script.
  const script = localeOf(table.language)?.maximize().script ?? '';
  rightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(script) || RIGHT_TO_LEFT_LETTER.test(table['view.play']);
  document.documentElement.lang = table.language;
  document.documentElement.dir = rightToLeft ? 'rtl' : 'ltr';
}

/**
 * Keeps the punctuation of an untranslated sentence at its end, on a page that runs from right to left.
 * @param {string} words
 */
function isolated(words) {
  const atRisk = rightToLeft && /^\P{L}|\p{P}$/u.test(words) && !RIGHT_TO_LEFT_LETTER.test(words);
  return atRisk ? `\u2066${words}\u2069` : words;
}

/** @param {string} key */
export const hasText = (key) => Object.hasOwn(table, key);

/**
 * @param {string} key
 * @param {Record<string, string | number>} values For the places marked `{name}`.
 */
export function text(key, values = {}) {
  if (!hasText(key)) throw new Error(`texts.json has no ${key}`);
  return isolated(table[key].replace(/\{(\w+)\}/g, (place, name) => String(values[name] ?? place)));
}

/**
 * Returns a key's text, or `otherwise`. It serves names from the server, which may know more than texts.json does.
 * @param {string} key
 * @param {string} otherwise
 * @param {Record<string, string | number>} [values]
 */
export const textOr = (key, otherwise, values) => (hasText(key) ? text(key, values) : isolated(otherwise));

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

/** @param {string} kind The state's. */
export const titleOf = (kind) => textOr(`title.${kind}`, table.title);

/** @param {string} name A strategy's. */
export const levelName = (name) => textOr(`level.${name}`, name);
