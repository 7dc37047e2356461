// Two ways to try a draft: the audit, with the game that it loses, and a game against it.

import { Failure, post } from '../api.js';
import { button, card, finding, hint, iconButton, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { EMPTY_BOARD, fill, html } from '../dom.js';
import { cellsInWords, reasonFor, text } from '../texts.js';
import { attempts, failureReport, postInQueue, printed } from './attempt.js';
import { withAnswers } from './python.js';

/** @import { Editor } from './editor.js' */
/** @typedef {{board: string, side: string, move: number, rule: string | null, better: number[]}} Move */

/**
 * Steps through moves, and starts at the first mistake.
 * @param {Move[]} moves
 * @param {string} key The title's.
 */
function stepper(moves, key) {
  const element = html('div', { class: 'beside stepper' });

  /** @param {number} index */
  function show(index) {
    const { board, side, move, rule, better } = moves[index];
    const go = (/** @type {number} */ by) =>
      keepingFocus(element, () => show((index + by + moves.length) % moves.length));
    const words = html(
      'div',
      { class: 'stack' },
      html('h3', {}, text(key, { number: index + 1, count: moves.length })),
      html(
        'p',
        {},
        side === 'X'
          ? text('audit.x_plays', { cell: move })
          : text(rule ? 'audit.o_plays' : 'audit.o_plays.plain', { cell: move, rule: rule ?? '' }),
      ),
      better.length > 0 && finding(false, text('audit.better', { cells: cellsInWords(better) })),
      html(
        'div',
        { class: 'row' },
        iconButton('left', 'audit.back', () => go(-1)),
        iconButton('right', 'audit.on', () => go(1)),
      ),
    );
    fill(element, smallBoard(withPiece(board, move, side), { latest: move, better }), words);
  }

  show(
    Math.max(
      moves.findIndex(({ better }) => better.length > 0),
      0,
    ),
  );
  return element;
}

/** @param {any} found The reply to an audit, or its Failure. */
export function auditReport(found) {
  if (found instanceof Failure) return failureReport(found);
  const facts = { name: found.strategy, mistakes: found.mistakes, positions: found.positions };
  return [
    finding(!found.can_lose, text(found.can_lose ? 'audit.can_lose' : 'audit.never_loses', facts)),
    hint(text('audit.mistakes', facts)),
    found.sampled && hint(text('audit.sampled')),
    found.losing_game
      ? stepper(found.losing_game, 'audit.losing_game')
      : found.mistakes > 0 && stepper(found.first_mistakes, 'audit.first_mistakes'),
    printed(found.printed),
  ];
}

/**
 * @param {Editor} writing
 * @param {AbortSignal} closed
 */
export function auditCard(writing, closed) {
  const report = html('div', { class: 'stack', role: 'status' }, hint(text('audit.hint')));
  const attempt = attempts(report, closed);
  let edits = 0;

  async function audit() {
    const [editsBefore, draft] = [edits, writing.draft()];
    report.classList.remove('stale');
    const found = await attempt(async (tell, signal) => {
      tell(text('audit.working'));
      return postInQueue('workshop/audit', await withAnswers(draft, tell, signal), tell, signal);
    });
    if (!found) return;
    fill(report, auditReport(found));
    writing.markLine(draft, found.details?.line);
    report.classList.toggle('stale', edits !== editsBefore);
  }

  const element = card('audit', report);
  element.firstElementChild?.after(button('audit.start', audit, 'primary corner'));
  return {
    element,
    onEdit() {
      edits += 1;
      report.classList.toggle('stale', report.querySelector('.finding') !== null);
    },
  };
}

/**
 * @param {Editor} writing
 * @param {AbortSignal} closed
 */
export function gameCard(writing, closed) {
  const [squares, words] = [html('div'), html('div', { class: 'stack', role: 'status' })];
  const attempt = attempts(words, closed);
  let board = EMPTY_BOARD;
  let open = true;
  let games = 0;

  /** @param {number} [latest] */
  const showBoard = (latest) => keepingFocus(squares, () => fill(squares, smallBoard(board, { latest, onTap })));

  /** @param {string} seen The board with the pupil's move. It is taken back if the strategy fails. */
  async function answer(seen) {
    const [before, game, draft] = [board, games, writing.draft()];
    [board, open] = [seen, false];
    showBoard();
    const turn = await attempt(async (tell, signal) =>
      post('workshop/move', { ...(await withAnswers(draft, tell, signal, seen)), board: seen }, signal),
    );
    if (game !== games) return;
    if (!turn) {
      [board, open] = [before, true];
      showBoard();
      return;
    }
    const details = turn.details ?? turn;
    writing.markLine(draft, details.line);
    board = turn.message ? before : turn.move ? withPiece(board, turn.move, 'O') : board;
    open = !turn.outcome;
    showBoard(turn.move);
    fill(
      words,
      turn.message && finding(false, turn.message),
      turn.move && html('p', {}, reasonFor(turn.rule, turn.move)),
      turn.outcome && html('strong', {}, text(`say.${turn.outcome}`)),
      printed(details.printed),
    );
  }

  /** @param {number} cell */
  function onTap(cell) {
    if (open && board[cell - 1] === '.') answer(withPiece(board, cell, 'X'));
  }

  /** @param {boolean} strategyStarts */
  function restart(strategyStarts) {
    [board, open, games] = [EMPTY_BOARD, true, games + 1];
    attempt(async () => {}); // This abandons the last game's move.
    showBoard();
    fill(words, hint(text('game.hint')));
    if (strategyStarts) answer(board);
  }

  restart(false);
  const buttons = html(
    'div',
    { class: 'row' },
    button('new_game', () => restart(false)),
    button('game.it_starts', () => restart(true)),
  );
  return card(
    'game',
    html('div', { class: 'beside stepper game' }, squares, html('div', { class: 'stack' }, words, buttons)),
  );
}
