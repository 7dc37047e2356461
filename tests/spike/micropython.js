// Serves as the interpreter of an emulated hub, with real MicroPython behind the prompt. It speaks the lines that
// sim/spike/hub_firmware.py describes, and takes LEGO's modules from that file.
import { readFileSync, readSync, writeSync } from 'node:fs';

const PACKAGE = '@micropython/micropython-webassembly-pyscript/micropython.mjs';
/** The hub has about this much memory free. */
const HEAP_BYTES = 200 * 1024;

/** @type {number[]} */
const printed = [];
const block = Buffer.alloc(4096);

/** @param {string} line */
function exchange(line) {
  // A hub ends its lines as a terminal needs them.
  const text = Buffer.from(printed.splice(0)).toString('latin1').replace(/\r?\n/g, '\r\n');
  writeSync(1, `${line} .${Buffer.from(text, 'latin1').toString('hex')}\n`);
  const length = readSync(0, block);
  if (length === 0) process.exit();
  return block.toString('latin1', 0, length);
}

const { loadMicroPython } = await import(PACKAGE);
const python = await loadMicroPython({
  heapsize: HEAP_BYTES,
  linebuffer: false,
  stdout: (/** @type {Uint8Array} */ bytes) => printed.push(...bytes),
  stderr: (/** @type {Uint8Array} */ bytes) => printed.push(...bytes),
});
python.FS.writeFile('hub_firmware.py', readFileSync(new URL('../../sim/spike/hub_firmware.py', import.meta.url)));
python.registerJsModule('wire', { exchange });
python.runPython('import hub_firmware, wire\nemulated = hub_firmware.Hub(wire.exchange)\nemulated.install_modules()');
const emulated = python.globals.get('emulated');

python.replInit();
printed.length = 0;
for (;;) {
  for (const key of Buffer.from(emulated.wait(-1), 'hex')) python.replProcessChar(key);
}
