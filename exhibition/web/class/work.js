// The list of work that was handed in, and the piece that the teacher is reading. No pupil's Python runs here: its audit
// and its moves come from the answers that were handed in with it.

import { Failure, get, post } from '../api.js';
import { button, finding, hint, keepingFocus } from '../desk.js';
import { fill, html, icon, whenChanged } from '../dom.js';
import { complain } from '../notices.js';
import { text } from '../texts.js';
import { attempts, postInQueue } from '../workshop/attempt.js';
import { download, fileName } from '../workshop/files.js';
import { robotButton } from '../workshop/robot.js';
import { auditReport } from '../workshop/trials.js';

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {string} language
 * @property {number} unix_s
 * @property {string} fingerprint
 * @property {string | null} problem
 * @property {number} [mistakes]
 * @property {boolean} [can_lose]
 */
/** @typedef {Summary & {text: string, answers?: string}} Work */
/** @typedef {{work: Summary[], limit: number, unreadable: string[], pupils_link: string | null}} Listing */

const REFRESH_MS = 2000;

/** @type {(id: string) => Promise<Work>} */
const fetchWork = (id) => get('class/work', { id });

/**
 * Saves a ZIP file of everybody's text. Its folder answers/ has each Python file's table, which is safe to run.
 * @param {Summary[]} listed
 */
async function downloadAll(listed) {
  const { strToU8, zipSync } = await import('../libraries/fflate.js').catch(() => {
    throw new Failure('no_library', text('class.no_zip'));
  });
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  const taken = new Set();
  for (const { id } of listed) {
    const work = await fetchWork(id);
    let name = fileName(work);
    for (let number = 2; taken.has(name.toLowerCase()); ++number) {
      name = fileName({ ...work, name: `${work.name} ${number}` });
    }
    taken.add(name.toLowerCase());
    files[name] = strToU8(work.text);
    if (work.answers) files[`answers/${name.replace(/\.py$/, '.json')}`] = strToU8(work.answers);
  }
  download('class.zip', zipSync(files));
}

/** @param {Summary} work */
function verdict({ problem, can_lose: canLose }) {
  if (problem) return html('span', { class: 'tag bad', title: problem }, icon('warning'), text('class.fails'));
  if (canLose) return html('span', { class: 'tag' }, text('class.can_lose'));
  return html('span', { class: 'tag good' }, icon('good'), text('class.never_loses'));
}

/** @param {number} unixS */
function when(unixS) {
  const date = new Date(1000 * unixS);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

/**
 * @param {Work} work
 * @param {() => void} remove
 * @param {AbortSignal} closed
 */
function reader(work, remove, closed) {
  const report = html('div', { class: 'stack' });
  const robot = robotButton(async () => work, closed);
  attempts(
    report,
    closed,
  )((tell, signal) => postInQueue('workshop/audit', work, tell, signal)).then(
    (found) => found && fill(report, auditReport(found)),
  );
  const lines = work.text.replace(/\n$/, '').split('\n');
  const buttons = [button('class.download', () => download(fileName(work), work.text)), button('class.remove', remove)];
  return {
    parts: [
      html('h2', {}, work.name),
      html('div', { class: 'row' }, robot.element, buttons),
      robot.report,
      html(
        'ol',
        { class: 'listing', tabindex: 0 },
        lines.map((line) => html('li', {}, line)),
      ),
      report,
    ],
    onState: robot.onState,
  };
}

/**
 * @param {HTMLElement} tabs
 * @param {AbortSignal} closed
 * @returns {import('../types.js').View}
 */
export function workBench(tabs, closed) {
  const [invitation, list] = [html('p', { class: 'invitation' }), html('section', { class: 'card' })];
  const page = html('section', { class: 'card reader' }, hint(text('class.pick')));
  /** @type {Listing | undefined} */
  let listing;
  /** @type {import('../workshop/robot.js').TableState} */
  let state;
  /** @type {Summary | undefined} */
  let picked;
  /** @type {ReturnType<typeof reader> | undefined} */
  let reading;
  let leaving = new AbortController();
  closed.addEventListener('abort', () => leaving.abort());

  /** @param {Summary | undefined} wanted */
  async function read(wanted) {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    [picked, reading] = [wanted, undefined];
    draw();
    const work = wanted && (await fetchWork(wanted.id).catch(complain));
    if (signal.aborted) return;
    if (work) reading = reader(work, () => remove([work], text('class.remove.sure', { name: work.name })), signal);
    fill(page, reading?.parts ?? hint(text('class.pick')));
    reading?.onState(state);
  }

  /**
   * @param {Summary[]} unwanted
   * @param {string} question
   */
  async function remove(unwanted, question) {
    if (!window.confirm(question)) return;
    for (const { id } of unwanted) await post('class/remove', { id }).then(show, complain);
  }

  /** @param {Summary} work */
  function row(work) {
    const onclick = () => read(work).then(() => page.scrollIntoView({ block: 'nearest' }));
    const playing = work.fingerprint === state.draft && state.uses_strategy !== false;
    const cells = [
      [
        html('button', { onclick, 'aria-pressed': String(work.id === picked?.id) }, work.name),
        playing && html('span', { class: 'tag playing' }, text('class.playing')),
      ],
      text(`editor.${work.language}`),
      when(work.unix_s),
      verdict(work),
      work.mistakes,
    ];
    return html(
      'tr',
      {},
      cells.map((cell) => html('td', {}, cell)),
    );
  }

  const drawList = whenChanged((/** @type {[Listing, ...unknown[]]} */ [{ work, limit, unreadable }]) => {
    const heads = ['name', 'language', 'time', 'audit', 'mistakes'].map((key) => html('th', {}, text(`class.${key}`)));
    const table = html('table', { class: 'work' }, html('tr', {}, heads), work.map(row));
    const buttons = html(
      'div',
      { class: 'row' },
      button('class.download_all', () => downloadAll(work).catch(complain)),
      button('class.remove_all', () => remove(work, text('class.remove_all.sure', { count: work.length })), 'quiet'),
    );
    const title = html('h2', {}, text('class.count', { count: work.length, limit }));
    const troubles = unreadable.map((message) => finding(false, message));
    keepingFocus(list, () =>
      fill(list, title, troubles, work.length > 0 ? [table, buttons] : hint(text('class.nobody'))),
    );
  });
  const draw = () => listing && drawList([listing, picked?.id, state.draft]);
  const invite = whenChanged((/** @type {string | null} */ link) =>
    fill(invitation, link ? [text('class.link'), ' ', html('code', {}, link)] : text('class.alone')),
  );

  /** @param {Listing} news */
  function show(news) {
    listing = news;
    news.work.sort((one, other) => one.name.localeCompare(other.name));
    invite(news.pupils_link);
    const current = news.work.find((work) => work.id === picked?.id);
    if (current?.fingerprint === picked?.fingerprint) draw();
    else read(current);
  }

  async function refresh() {
    if (closed.aborted) return;
    // The banner says so when the server is away.
    if (!document.hidden) await get('class').then(show, () => {});
    window.setTimeout(refresh, REFRESH_MS);
  }

  refresh();
  return {
    element: html(
      'div',
      { class: 'stack' },
      html('div', { class: 'row toolbar' }, tabs, invitation),
      html('div', { class: 'columns' }, list, page),
    ),
    onState(news) {
      state = news;
      draw();
      reading?.onState(state);
    },
  };
}
