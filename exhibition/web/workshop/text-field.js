// The field in which a strategy is typed: CodeMirror, or a plain text area if the program was built without it.

import { html } from '../dom.js';

/**
 * @typedef {object} TextField
 * @property {HTMLElement} element
 * @property {() => string} read
 * @property {(contents: string, language: string) => void} show It is no edit, and cannot be undone.
 * @property {(line: number) => void} markLine The mark stays until the next edit. Line 0 removes it.
 */

/**
 * @param {typeof import('../libraries/codemirror.js')} library
 * @param {() => void} onEdit
 * @param {string} label
 * @returns {TextField}
 */
function codeMirror(library, onEdit, label) {
  const { Decoration, EditorState, EditorView, StateEffect, StateField, StreamLanguage } = library;
  /** @type {Record<string, import('@codemirror/state').Extension>} */
  const syntaxes = {
    python: [library.python(), library.indentUnit.of('    ')],
    lua: StreamLanguage.define(library.lua),
    rules: StreamLanguage.define(library.toml),
  };
  /** @type {import('@codemirror/state').StateEffectType<number>} */
  const blame = StateEffect.define();
  const wrongLine = StateField.define({
    create: () => Decoration.none,
    update(marks, change) {
      const line = change.effects.find((effect) => effect.is(blame))?.value;
      if (line) return Decoration.set(Decoration.line({ class: 'wrong-line' }).range(change.newDoc.line(line).from));
      return change.docChanged || line === 0 ? Decoration.none : marks;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  const common = [
    library.basicSetup,
    library.oneDark,
    library.keymap.of([library.indentWithTab]),
    wrongLine,
    EditorView.contentAttributes.of({ 'aria-label': label }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ];
  const view = new EditorView();

  return {
    element: view.dom,
    read: () => view.state.doc.toString(),
    show(contents, language) {
      view.setState(EditorState.create({ doc: contents, extensions: [common, syntaxes[language]] }));
      // A strategy begins with its explanations, and ends with what is to be changed.
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.length) });
    },
    markLine(wanted) {
      const line = Math.min(wanted, view.state.doc.lines);
      const scroll = line > 0 ? [EditorView.scrollIntoView(view.state.doc.line(line).from, { yMargin: 40 })] : [];
      view.dispatch({ effects: [blame.of(line), ...scroll] });
    },
  };
}

/**
 * @param {() => void} onEdit
 * @param {string} label
 * @returns {TextField}
 */
function plainField(onEdit, label) {
  const plain = { spellcheck: 'false', autocapitalize: 'off', wrap: 'off' };
  const element = html('textarea', { ...plain, 'aria-label': label, oninput: onEdit });
  return { element, read: () => element.value, show: (contents) => (element.value = contents), markLine() {} };
}

/** @type {(onEdit: () => void, label: string) => Promise<TextField>} */
export const textField = (onEdit, label) =>
  import('../libraries/codemirror.js').then(
    (library) => codeMirror(library, onEdit, label),
    () => plainField(onEdit, label),
  );
