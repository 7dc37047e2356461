// This makes a visitor's card from a table's texts alone.

import { hasText, text, textOr } from '../texts.js';

/**
 * Reads `card.KIND.title`, `card.KIND.step1` with its `.detail`, as many further steps as there are, and
 * `card.KIND.footer`.
 * @param {{kind: string}} state
 * @returns {import('../types.js').Card}
 */
export function cardFromTexts({ kind }) {
  const steps = [];
  for (let number = 1; hasText(`card.${kind}.step${number}`); number++) {
    const key = `card.${kind}.step${number}`;
    steps.push({ heading: text(key), detail: textOr(`${key}.detail`, '') });
  }
  return { title: textOr(`card.${kind}.title`, text('title')), steps, footer: textOr(`card.${kind}.footer`, '') };
}
