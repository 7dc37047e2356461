// Two ways to try a draft: the audit, with the game that it loses, and a game against it.

import { Failure, post } from '../api.js';
import { button, card, finding, hint, iconButton, keepingFocus, smallBoard, withPiece } from '../desk.js';
import { EMPTY_BOARD, fill, html } from '../dom.js';
import { cellsInWords, reasonFor, text } from '../texts.js';

/** @import { Draft } from './editor.js' */
/** @typedef {{board: string, side: string, move: number, rule: string | null, better: number[]}} Move */

/** @param {string[]} lines What a script printed. */
const printed = (lines) => lines.length > 0 && html('pre', { class: 'printed' }, lines.join('\n'));

/** @param {unknown} error */
function messageOf(error) {
  if (error instanceof Failure) return error.message;
  throw error;
}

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
        side === 'X' ? text('audit.x_plays', { cell: move }) : text('audit.o_plays', { cell: move, rule: rule ?? '–' }),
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

/** @param {() => Draft} draft */
export function auditCard(draft) {
  const report = html('div', { class: 'stack', role: 'status' }, hint(text('audit.hint')));
  let edits = 0;

  async function audit() {
    const editsBefore = edits;
    fill(report, hint(text('audit.working')));
    try {
      const found = await post('workshop/audit', draft());
      const facts = { name: found.strategy, mistakes: found.mistakes, positions: found.positions };
      fill(
        report,
        finding(!found.can_lose, text(found.can_lose ? 'audit.can_lose' : 'audit.never_loses', facts)),
        hint(text('audit.mistakes', facts)),
        found.losing_game
          ? stepper(found.losing_game, 'audit.losing_game')
          : found.mistakes > 0 && stepper(found.first_mistakes, 'audit.first_mistakes'),
        printed(found.printed),
      );
    } catch (error) {
      fill(report, finding(false, messageOf(error)));
    }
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

/** @param {() => Draft} draft */
export function gameCard(draft) {
  const [squares, words] = [html('div'), html('div', { class: 'stack', role: 'status' })];
  let board = EMPTY_BOARD;
  let open = true;
  let games = 0;

  /** @param {number} [latest] */
  const showBoard = (latest) => keepingFocus(squares, () => fill(squares, smallBoard(board, { latest, onTap })));

  /** @param {string} seen The board with the pupil's move. It is taken back if the strategy fails. */
  async function answer(seen) {
    const [before, game] = [board, games];
    [board, open] = [seen, false];
    showBoard();
    const turn = await post('workshop/move', { ...draft(), board }).catch((error) => ({ message: messageOf(error) }));
    if (game !== games) return;
    board = turn.message ? before : turn.move ? withPiece(board, turn.move, 'O') : board;
    open = !turn.outcome;
    showBoard(turn.move);
    fill(
      words,
      turn.message && finding(false, turn.message),
      turn.move && html('p', {}, reasonFor(turn.rule, turn.move)),
      turn.outcome && html('strong', {}, text(`say.${turn.outcome}`)),
      printed(turn.printed ?? []),
    );
  }

  /** @param {number} cell */
  function onTap(cell) {
    if (open && board[cell - 1] === '.') answer(withPiece(board, cell, 'X'));
  }

  /** @param {boolean} strategyStarts */
  function restart(strategyStarts) {
    [board, open, games] = [EMPTY_BOARD, true, games + 1];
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
