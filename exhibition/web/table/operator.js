// This is the Operator view of any table that brings none of its own.

import { checkCard } from '../day/check.js';
import { figuresCard } from '../day/figures.js';
import { healthCard } from '../day/health.js';
import { card, finding, hint } from '../desk.js';
import { fill, html, whenChanged } from '../dom.js';
import { publicCard } from '../screen.js';
import { text } from '../texts.js';

/** @import { Table, TableState, ViewMaker } from '../types.js' */

/** Says whether the score is being saved, and what the last fault was once it is over. */
function troubleNotes() {
  const element = html('div', { class: 'stack' });
  const show = whenChanged((/** @type {{saving: boolean, past: TableState['last_fault']}} */ { saving, past }) =>
    fill(
      element,
      finding(saving, text(saving ? 'table.saving' : 'health.not_saving')),
      past &&
        hint(text('table.last_fault', { message: past.message, at: new Date(1000 * past.unix_s).toLocaleString() })),
    ),
  );
  return {
    element,
    onState: (/** @type {TableState} */ state) =>
      show({ saving: state.saving, past: state.fault ? null : state.last_fault }),
  };
}

/**
 * @param {Table} table
 * @returns {ViewMaker}
 */
export const tableOperatorView = (table) => (first) => {
  const [health, notes, check, figures] = [healthCard(), troubleNotes(), checkCard(), figuresCard(table.figures)];
  const picture = table.picture?.(first);
  health.element.append(notes.element);
  const columns = [
    [health.element, check.element, publicCard()],
    [figures.element],
    [picture && card('table.now', html('div', { class: 'table' }, picture.element))],
  ];
  const stacks = columns.map((cards) => html('div', { class: 'stack' }, cards));
  return {
    element: html('div', { class: 'desk operator' }, stacks),
    onState(state) {
      for (const part of [health, notes, check, figures, picture]) part?.onState?.(state);
    },
    onMotion: picture?.onMotion,
    onClose: picture?.onClose,
  };
};
