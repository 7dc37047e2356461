// The build bundles what this file names, and `ttt serve` serves that bundle in its place.

export { indentWithTab } from '@codemirror/commands';
export { python } from '@codemirror/lang-python';
export { StreamLanguage, indentUnit } from '@codemirror/language';
export { lua } from '@codemirror/legacy-modes/mode/lua';
export { toml } from '@codemirror/legacy-modes/mode/toml';
export { EditorState, StateEffect, StateField } from '@codemirror/state';
export { oneDark } from '@codemirror/theme-one-dark';
export { Decoration, EditorView, keymap } from '@codemirror/view';
export { basicSetup } from 'codemirror';
